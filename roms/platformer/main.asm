; Foxglove: run, jump and climb to each level's lantern. `koma docs platformer` shows how to add to it.
    define ACTOR_LIMIT 48
    define ACTOR_VARIABLES 10
    include "lib.asm"

GROUP_HERO  equ %001        ; a bit for each group of things that can be touched
GROUP_ENEMY equ %010
GROUP_LIFT  equ %100        ; these can be stood on
HEARTS      equ 3
GRAVITY     equ 0.28        ; pixels a frame, each frame

    struct Thing, Actor.variables   ; a map object's fields, as cart.toml lists them
to          word            ; the scene that a goal leads to
gate        word            ; the number of a place to start from
width       word
height      word
says        word
    ends

    section ram
coins:      ds 2
falls:      ds 2
level:      ds 2            ; the scene that starts again after a fall

    section banked          ; ---- Scenes
main:
    set_byte flash_ink, colour_flash
    dialogue_sound sfx_letter
    use_font font_digits_face
    call vista
    centred 25, INK_WHITE, "PRESS START"
.frame:
    ld bc, img_logo : ld de, SCREEN_WIDTH / 2 : ld hl, 60
    ld a, SPRITE_ON_SCREEN : call sprite_put
    call vista_frame
    jr z, .frame
    sound sfx_flag
    call taken_clear
    clear coins, 4          ; and the falls
    set_byte room_gate, 1
    next_scene meadow

    macro course name, song, objects    ; a scene for a map, which a goal's `to` can name
    set_word level, name
    show_map map_ _ name _ _whole
    use_room objects, map_ _ name _ _object_size
    tune song
    jp play
    endm
meadow: course meadow, music_meadow, map_meadow_things
cavern: course cavern, music_cavern, map_cavern_things

play:
    create hero, 0, 0
.frame:
    call actors_update
    call room_update        ; brings in the objects that the camera has come near
    call camera_update
    ld ix, (room.player)
    meter img_heart, 14, 14, (ix + Actor.health), HEARTS, 1
    icons img_coin, 280, 14, 1
    draw_number 289, 7, (coins)
    call frame_wait
    pressed PAD_START
    jr z, .frame
    ask "Paused", "Go on\nQuit"
    jp z, .frame
    next_scene main

ending:
    call vista
    create goal, 176, 236
    centred 23, INK_GOLD, "THE LANTERNS ARE HOME!"
    text 15, 26, INK_WHITE, "COINS\n\nFALLS"
.frame:
    draw_number 180, 203, (coins)
    draw_number 180, 219, (falls)
    call vista_frame
    jr z, .frame
    next_scene main

vista:                      ; the first level as a backdrop, with the fox standing in it
    show_map map_meadow_whole
    set_word camera.y, 80
    create statue, 136, 245
    tune music_title
    ret
vista_frame:                ; nz once the player wants to go on
    call actors_update
    call camera_update
    ld hl, (frame_count) : .3 srl hl
    ld (LAYER0_SCROLL_X), hl    ; the sky drifts
    call frame_wait
    pressed PAD_START | PAD_A
    ret
statue: actor 0, 40
    animate anim_stand
    stop

hero:   actor 1, 40         ; ---- The hero. Its turn comes after the lifts', and it is drawn at depth 40.
    call room_arrive        ; at the start, or the last flag
    call camera_follow
    box 10, 22, GROUP_HERO
    gravity GRAVITY
    on_foot GROUP_LIFT
    health HEARTS, .fall
    on_touch GROUP_ENEMY, .meet
    each_frame .play
    stop
    ; top speed, acceleration, jump, climb: this jumps three and a half tiles up, and five across
.gait:  gait 2, 0.2, 5.7, 1.25, PAD_A
.poses: dw anim_stand, anim_run, anim_rise, anim_fall, anim_climb, anim_hang
.play:
    control .gait
    push af
    ld hl, .poses : call table_word : call actor_keep_playing
    pop af
    jr nc, .moved
    sound sfx_jump
.moved:
    track 32, 72            ; the camera's dead zone
    call actor_be_target    ; for anything that aims
    ld hl, (terrain.height) : ld de, (ix + Actor.y) : call compare_signed
    ld a, HEARTS
    jp c, actor_damage      ; it has fallen out of the level
    ld hl, 8 : add hl, de : ld de, (ix + Actor.x) : call terrain_at
    ld b, a
    and tile_deadly
    ld a, HEARTS
    jp nz, actor_damage
    ld a, b : and tile_sharp
    ret z
    jump 4
    hurt 1, 0, 90
    jr .hurt
.meet:                      ; iy = the enemy
    call actor_stomps
    jr nz, .stomp
    hurt 1, 2.5, 90         ; one heart; how fast it is thrown back; how long it is then safe
.hurt:
    ret z
    shake 3 : sound sfx_ouch
    ret
.stomp:
    ld a, 1 : call actor_hurt
    bounce 6
    freeze 3 : sound sfx_stomp
    ret
.fall:
    each_frame 0
    call music_stop : sound sfx_fall
    ld hl, (falls) : inc hl : ld (falls), hl
    animate anim_fall
    follow tumble
    wait 80
    ld hl, (level) : jp scene_change

tumble:                     ; a path: hop, and spin down through everything
    set_field Actor.mover, actor_fly
    gravity GRAVITY
    move ANGLE_UP, 4.5
.spin:
    .7 inc (ix + Actor.angle)
    wait 1
    jr .spin

beetle: actor 2, 50         ; ---- Enemies. Each kind's label is the class of an object in the maps.
    animate anim_beetle
    box 14, 12, GROUP_ENEMY
    health 1, squashed
    gravity GRAVITY
    on_foot 0
    patrol -0.5

wasp:   actor 2, 50
    animate anim_wasp
    box 12, 12, GROUP_ENEMY
    health 1, squashed
    jp sway

squashed:
    spawn puff, in_air
    follow tumble
    wait 90
    vanish

sway:                       ; glide to and fro for ever, across the object's rectangle in Tiled
    stay_outside
.step:
    inc (ix + Actor.aim)
    ld de, (ix + Thing.height) : call .speed
    ld (ix + Actor.velocity_y), de
    ld de, (ix + Thing.width) : call .speed
    call actor_walk         ; which also turns it to face that way
    wait 1
    jr .step
.speed:                     ; a round trip of de pixels takes 256 frames, at up to about 3 * de / 256
    ld hl, de : .2 add hl, de : ex de, hl
    ld a, (ix + Actor.aim) : jp from_polar

lift:   actor 0, 60         ; ---- Things
    picture img_lift
    box 44, 8, GROUP_LIFT
    jp sway

coin:   actor 3, 60
    animate anim_coin
    box 12, 14, 0
    on_touch GROUP_HERO, .take
    stop
.take:
    ld hl, (coins) : inc hl : ld (coins), hl
    call actor_take         ; so it does not come back
    spawn sparkle, in_air
    sound sfx_coin
    vanish

spring: actor 3, 60
    picture img_spring
    box 20, 12, 0
    on_meet GROUP_HERO, .throw
    stop
.throw:
    animate anim_spring
    sound sfx_spring
    ld ix, iy : bounce 8.4
    ret

sign:   actor 3, 70
    picture img_sign
    box 24, 16, 0
    on_touch GROUP_HERO, .read
    stop
.read:
    ld hl, (ix + Actor.y) : ld de, -32 : add hl, de : ld de, (ix + Actor.x)
    ld bc, img_arrow : xor a : call sprite_put
    pressed PAD_UP
    ret z
    ld hl, (ix + Thing.says) : say hl
    ret

start:  actor 3, 70         ; it only marks the place of gate 1
    stop

flag:   actor 3, 70         ; a checkpoint
    picture img_furled
    box 8, 160, 0
    on_touch GROUP_HERO, .raise
    stop
.raise:
    on_touch 0, 0
    animate anim_flag
    ld a, (room_gate) : cp (ix + Thing.gate)
    ret nc                  ; the hero has been this far before
    set_byte room_gate, (ix + Thing.gate)
    ld (iy + Actor.health), HEARTS
    spawn sparkle, in_air
    sound sfx_flag
    ret

goal:   actor 3, 30
    animate anim_goal
    box 16, 20, 0
.unclaimed:
    wait 1
    ld a, GROUP_HERO : call actor_overlap
    jr z, .unclaimed
    ld de, .cheer : as_other actor_become
    tune music_clear
    move ANGLE_UP, 0.4
    repeat 16
    spawn sparkle, .scatter
    wait 9
    again
    jp door_enter
.scatter:
    ld bc, 28 << 8 | 28 : jp actor_scatter
.cheer:                     ; the hero's last script in a level
    each_frame 0
    on_touch 0, 0
    ld de, 0 : call actor_walk
    animate anim_rise
.hop:
    wait 1
    call actor_on_ground
    jr z, .hop
    jump 3
    jr .hop

sparkle: actor 4, 20
    animate anim_sparkle
    wait anim_sparkle_frames
    vanish

puff:   actor 4, 20
    animate anim_puff
    wait anim_puff_frames
    vanish
