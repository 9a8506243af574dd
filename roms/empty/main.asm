; A sprite that the arrows move. `koma docs library` explains the words.
    include "lib.asm"

    section home
main:
    set_colour VIDEO_BACKDROP, $202848
    create player, SCREEN_WIDTH / 2, SCREEN_HEIGHT / 2
.frame:
    call actors_update      ; every actor takes a turn, and is drawn
    call frame_wait
    jr .frame

player:
    actor 0, 100            ; its turn comes first, and it is drawn at depth 100
    picture img_player      ; from cart.toml
    box 16, 16, 0
    each_frame .steer
    stop
.steer:                     ; ix = the player
    ld a, (pad_1.held)
    load_fixed de, 2        ; pixels a frame
    call actor_drive
    jp actor_keep_in_view
