; Emberwick: win back the lighthouse's ember. `koma docs adventure` shows how to add to it.
    define ACTOR_LIMIT 40   ; fewer than usual, to leave work RAM for the game
    define BULLET_LIMIT 64
    include "lib.asm"

GROUP_HERO  equ %00001      ; a bit for each group of things that can be touched
GROUP_SWORD equ %00010
GROUP_ENEMY equ %00100
GROUP_SOLID equ %01000
GROUP_TALKS equ %10000      ; A talks to these, instead of swinging the sword
MOST_HEALTH equ 6           ; in half hearts

    struct Thing, Actor.variables   ; it begins with a map object's fields, as in cart.toml
to          word
gate        word
says        word
answer      word            ; the script that it runs when it is talked to
    ends
    struct Progress         ; with the library's `taken`, this is a saved game
gate        byte            ; of the last shrine that the hero rested at
keys        byte
    ends
    section ram
game:           Progress
hearts:         ds 1        ; the hero's health, carried from one map to the next
    section save
saved_game:     ds Progress + SAVE_CHECK_SIZE
saved_taken:    ds TAKEN_SIZE + SAVE_CHECK_SIZE

    section banked, bank 1  ; ---- Scenes. The maps' objects follow in this bank.
main:
    set_byte flash_ink, colour_flash
    dialogue_sound sfx_letter
    show_layer LAYER0, bitmap_night_layer, 0, 200
    tune music_title
    load_block saved_taken, taken, TAKEN_SIZE
    load_block saved_game, game, Progress
    ld hl, .first
    jr c, .open             ; nothing has been saved
    ld hl, .again
.open:
    call menu_open
.frame:
    call frame_wait
    call menu_update
    jr nc, .frame
    jp (hl)
.first: menu 16, 25 : item "NEW GAME", new_game : end_menu
.again: menu 16, 25 : item "CONTINUE", wake : item "NEW GAME", new_game : end_menu

new_game:
    call taken_clear
    clear game, Progress
    set_byte game.gate, 1
wake:                       ; at the last shrine, with full health
    sound sfx_rest
    set_byte hearts, MOST_HEALTH
    set_byte room_gate, (game.gate)
    ld hl, .shrines - 2 : call table_word
    jp scene_change
.shrines: dw isle, crypt    ; the scenes whose shrines have gates 1 and 2

    macro area name, song   ; a scene for a map, which a door's `to` can name
    show_map map_ _ name _ _whole
    use_room map_ _ name _ _things, map_ _ name _ _object_size
    tune song
    jp play
    endm
isle:   area isle, music_isle
crypt:  area crypt, music_crypt

play:
    create hero, 0, 0
.frame:
    call actors_update
    call bullets_update
    call room_flip
    call camera_update
    ld ix, (room.player) : set_byte hearts, (ix + Actor.health)
    ld a, (ix + Actor.depth) : cp 100 : sbc a, a    ; a hero low on the screen is near,
    ld (dialogue.at_top), a                         ; and then dialogue goes at the top
    meter img_heart, 14, 12, (hearts), MOST_HEALTH, 2
    icons img_key, 14, 28, (game.keys)
    call frame_wait
    pressed PAD_START
    jr z, .frame
    ask "Paused. Only a shrine saves the game.", "Go on\nQuit"
    jp z, .frame
    next_scene main

ending:
    show_layer LAYER0, bitmap_dawn_layer, 0, 200
    tune music_title
    ld b, 90 : call frames_hold
    say "The lamp burned all night, and at dawn the last boat came home.\n\nThe End"
    next_scene main

hero:   actor 0, 0          ; ---- The hero, whose turn comes first
    call room_arrive
    box 10, 10, GROUP_HERO
    top_down GROUP_SOLID
    use_facings .walks
    health MOST_HEALTH, .fall
    set_byte ix + Actor.health, (hearts)
    on_touch GROUP_ENEMY, .wounded
    each_frame .watch
.walk:
    wait 1
    ld a, (pad_1.held) : load_fixed de, 1.5 : call actor_drive
    pressed PAD_A
    jr z, .walk
    call actor_stand
    ld a, GROUP_TALKS : call actor_find_ahead
    jr nz, .talk
    attach sword, -56, 15
    wait 10
    jr .walk
.talk:
    ld de, (iy + Thing.answer) : as_other actor_become
    jr .walk
.watch:
    call actor_be_target    ; for whatever hunts or aims
    ld a, GROUP_ENEMY : call bullets_overlap
    ret z
.wounded:                   ; iy = the enemy or the bullet
    hurt 1, 2.5, 75         ; half a heart; how fast it is thrown back; how long it is then safe
    ret z
    shake 3 : sound sfx_ouch
    ret
.fall:
    call actor_stand : call music_stop : sound sfx_fall
    repeat 12
    ld a, (ix + Actor.facing) : add a, 64 : call actor_face
    wait 6
    again
    ask "All goes dark.", "Wake at the shrine\nQuit"
    jp z, wake
    next_scene main
.walks: facings_sheet img_hero, 4, 7

sword:  actor 0, 0
    picture img_sword : face_forward
    box 18, 18, GROUP_SWORD
    each_frame actor_depth_by_y
    sound sfx_swing
    swing 9, 13
    vanish

    macro enemy size, points        ; ---- Enemies
    box size, size, GROUP_ENEMY
    top_down GROUP_SOLID
    health points, perish
    on_meet GROUP_SWORD, struck     ; once for each swing
    endm
struck:
    hurt 1, 3, 0
.felt:
    freeze 3 : sound sfx_hit
    ret
perish:
    spawn puff, in_air
    ld a, 3 : call random_below : or a
    jp nz, actor_remove
    spawn heart, in_air     ; one time in three
    vanish

puff:   actor 3, 30
    animate anim_puff : sound sfx_puff
    wait anim_puff_frames
    vanish

slime:  actor 1, 0
    enemy 12, 2
    animate anim_slime
    wander 0.6

beetle: actor 1, 0
    enemy 14, 3
    use_facings .walks
.rest:
    call actor_stand
    wait_random 25, 50
    hunt 120, 1             ; it finds its way round walls
    jr .rest
.walks: facings_sheet img_beetle, 2, 5

gloam:  actor 1, 35         ; ---- The boss
    animate anim_gloam
    wait_for_target 100
    create bars, 160, 224   ; behind the hero
    say "So bright, so warm... It is mine now, little spark!"
    tune music_gloam
    box 36, 36, GROUP_ENEMY
    health 12, .beaten
    on_meet GROUP_SWORD, .struck
    each_frame actor_keep_in_view
.fight:
    repeat 3
    wait 50
    aim : fan spark, 3, 24, 1.5 : sound sfx_spit
    again
    wait 40
    call actor_flash : sound sfx_screech
    wait 30
    charge 3.2 : accelerate 0, 0.05
    wait 70
    ring spark, 10, 1.2 : sound sfx_spit
    wait 50
    jp .fight
.struck:
    hurt 1, 0, 20           ; too heavy to be thrown back
    jp nz, struck.felt
    ret
.beaten:
    speed 0 : call bullets_clear : call music_stop
    repeat 14
    shake 3 : call actor_flash
    spawn puff, in_air : ld bc, 20 << 8 | 28 : as_other actor_scatter
    wait 8
    again
    ld a, 255 : ld b, 6 : call fade_flash
    spawn ember, in_air
    vanish

spark:  bullet img_spark, 0, 6, GROUP_ENEMY

    macro pickup on_taking  ; ---- Things to pick up
    box 14, 14, 0
    on_touch GROUP_HERO, on_taking
    vanish_outside
    endm
take:
    sound sfx_pickup
    call actor_take         ; if a map placed it, it never comes back
    vanish

heart:  actor 2, 195
    picture img_heart + 2 : pickup .heal
    stop
.heal:
    ld b, 2 : ld c, MOST_HEALTH : as_other actor_heal
    jp take

key:    actor 2, 195
    picture img_key : pickup .found
    stop
.found:
    ld hl, game.keys : inc (hl)
    jp take

ember:  actor 2, 30
    animate anim_ember
    wait 60
    pickup .won
.drift:
    charge 0.8 : wait 1
    jr .drift
.won:
    sound sfx_rest
    next_scene ending

    macro talker width, height, script      ; ---- Things to talk to, and doors
    box width, height, GROUP_SOLID | GROUP_TALKS
    set_field Thing.answer, script
    jp actor_depth_by_y     ; and there its script ends
    endm
keeper: actor 2, 0 : animate anim_keeper : talker 14, 12, speak
sign:   actor 2, 0 : picture img_sign : talker 14, 10, speak
speak:
    ld hl, (ix + Thing.says) : say hl
    stop

shrine: actor 2, 0
    shift 0, -16            ; its object marks where the hero wakes
    animate anim_shrine : talker 16, 12, .rest
.rest:
    ask "The blue flame is warm. Rest, and save the game?", "Yes\nNo"
    ret nz
    set_byte game.gate, (ix + Thing.gate)
    save_block saved_taken, taken, TAKEN_SIZE
    save_block saved_game, game, Progress
    jp wake

bars:   actor 2, 0
    picture img_bars : talker 32, 32, .try
.try:
    ld a, (game.keys) : sub 1
    jr c, .locked
    ld (game.keys), a
    sound sfx_unlock : call actor_take
    jp perish
.locked:
    say "It is locked."
    stop

door:   actor 2, 0
    box 24, 4, 0 : doorway GROUP_HERO
    stop
