; Fly with the arrows, gather gems and dodge rocks. `koma docs library` explains the words.
    include "lib.asm"

GROUP_SHIP  equ %00000001   ; a bit for each group of things that can be touched

    section ram
score:      ds 4
lives:      ds 1

    section home
main:
    clear score, 4
    show_layer LAYER0, bitmap_space_layer, LAYER_WRAP_X, 255
    create ship, 60, 120
    create spawner, SCREEN_WIDTH + 20, 0
.frame:
    call actors_update
    set_word LAYER0_SCROLL_X, (frame_count)
    pen 1, 1, INK_GOLD
    ld hl, score
    call score_write
    text 32, 1, INK_WHITE, "LIVES "
    ld a, (lives)
    add a, '0'
    call text_char
    call frame_wait
    jr .frame

ship:
    actor 0, 20             ; its turn comes first, and it is drawn at depth 20
    picture img_ship
    box 24, 14, GROUP_SHIP
    health 3, .wrecked
    each_frame .steer
    stop
.steer:
    set_byte lives, (ix + Actor.health)
    ld a, (pad_1.held)
    load_fixed de, 2.5
    call actor_drive
    call actor_be_target    ; for anything that aims
    jp actor_keep_in_view
.wrecked:
    picture 0
    centred 12, INK_RED, "GAME OVER\n\nPRESS START TO PLAY AGAIN"
    wait_for_press PAD_START
    next_scene main

spawner:
    actor 0, 0
    centred 8, INK_GOLD, "GATHER GEMS, AND DODGE ROCKS\n\nMOVE THE SHIP TO BEGIN"
    wait_for_press PAD_ANY
    call text_clear
.more:
    repeat 3
    spawn rock, drift
    wait_random 10, 30
    again
    spawn gem, drift
    jp .more

drift:                      ; a path: come in at any height, and fly left, faster and faster
    ld a, SCREEN_HEIGHT
    call random_below
    ld (ix + Actor.y), a
    vanish_outside
    move ANGLE_LEFT, 1
    accelerate 3, 0.02
    stop

rock:
    actor 1, 30
    picture img_rock
    box 22, 22, 0
    on_touch GROUP_SHIP, .crash
.spin:
    inc (ix + Actor.angle)
    wait 1
    jp .spin
.crash:                     ; ix = this rock, iy = the ship
    ld a, 1 : call actor_hurt
    spawn blast, in_air
    vanish

gem:
    actor 1, 30
    animate anim_gem
    box 16, 16, 0
    on_touch GROUP_SHIP, .gather
    stop
.gather:
    ld hl, score : ld de, 100 : call score_add
    vanish

blast:
    actor 2, 10
    animate anim_blast
    wait anim_blast_frames
    vanish
