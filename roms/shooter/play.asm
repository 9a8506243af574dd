; A game, from its first stage to its last life. Each life is a scene that starts at a checkpoint.

STARTING_LIVES  equ 3
MOST_LIVES      equ 9
FIRST_EXTRA     equ 30000   ; points for an extra life, and for each after it
NEXT_EXTRA      equ 60000
STAGE_COUNT     equ 3

HEADLINE_ROWS   equ 4       ; with the small text under it
HEADLINE_SIZE   equ HEADLINE_ROWS * TEXT_COLUMNS * Cell
HEADLINE_CELLS  equ text_cells + HEADLINE_ROW * TEXT_COLUMNS * Cell

; So that no frame is ever late, what matters least gives way as the screen fills. These are the
; loads, counted in actors, at which each thing stops.
ROOM_DECORATION equ 48
ROOM_CHORES     equ 56      ; rewriting the score, and regrowing cells
ROOM_DRONE_FIRE equ 62

; Carry if the load is below this. Four bullets cost about as much as an actor. Uses a.
    macro has_room_for limit
    call present_load
    cp limit
    endm

    struct Stage
timeline    word
tune        word
name        word
map         word            ; three layers
mid         word
far         word
palette     d24
scenery     word            ; moves the background for a frame
    ends

    section ram
lives:          ds 1        ; with the one in play
score:          ds SCORE_SIZE
extra_life_at:  ds SCORE_SIZE
stage_number:   ds 1        ; from 0
stage:          Stage
demonstrating:  ds 1
controls:       Buttons     ; pad 1, or the autopilot

    section home
stages:
    dw stage_reef, stage_foundry, stage_nerve

new_game:
    set_byte demonstrating, 0
    call reset_game
    xor a
; Begin stage a.
enter_stage:
    call choose_stage
    next_scene play

reset_game:
    set_byte lives, STARTING_LIVES
    clear score, SCORE_SIZE
    clear extra_life_at, SCORE_SIZE
    set_word extra_life_at, FIRST_EXTRA - 1
    clear power, Power
    ret

; Make the start of stage a the checkpoint.
choose_stage:
    ld (stage_number), a
    ld hl, stages
    call table_word
    ld de, stage
    ld bc, Stage
    ldir
    ld hl, (stage.timeline)
    jp stage_choose

play:
    call scenery_start
    call hud_start
    call cells_start
    clear boss, Boss
    ld hl, (stage.tune)
    call music_play
    call stage_resume
    create ship, SHIP_START_X, FIELD_MIDDLE
.frame:
    call frame_wait
    ld a, (demonstrating)
    or a
    call z, read_player
    call nz, demonstrate
    call play_frame
    jr .frame

play_frame:
    call terrain_update
    call cells_update
    call actors_update
    call bullets_hit_terrain
    call bullets_update
    call camera_update
    call scenery_update
    call hud_update
    ; falls through

; uses: bc, de, hl
keep_score:
    ld a, (demonstrating)
    or a
    ld hl, score
    jp z, scores_note
    ret

; out: a = the load, in actors
present_load:
    push hl
    ld a, (bullets.count)
    .2 srl a
    ld hl, pool.count
    add a, (hl)
    pop hl
    ret

; Take the controls from pad 1, and pause if asked. Returns z.
read_player:
    pressed PAD_START
    call nz, pause
    ld ix, controls
    ld de, (pad_1.held)
    call pad_feed
    xor a
    ret

    section ram
paused_text: ds HEADLINE_SIZE

    section banked, bank 1
pause:
    call music_pause
    sound sfx_pause
    ld hl, HEADLINE_CELLS
    ld de, paused_text
    call .copy_text
    ld a, (LAYER3_CLIP_BOTTOM)
    push af                 ; whether there was a headline
    call hud_freeze
.show:
    call headline_clear
    headline INK_WHITE, "PAUSED"
    centred SUBTITLE_ROW, INK_CYAN, "START: GO ON   SELECT: QUIT"
.frame:
    call frame_hold
    pressed PAD_SELECT
    jr nz, .ask
    pressed PAD_START
    jr z, .frame
    call music_resume
    pop af
    cp SCREEN_HEIGHT
    call nz, headline_hide
    ld hl, paused_text
    ld de, HEADLINE_CELLS
.copy_text:
    ld bc, HEADLINE_SIZE
    ldir
    ret
.ask:
    call headline_clear
    headline INK_RED, "QUIT THIS GAME?"
    centred SUBTITLE_ROW, INK_CYAN, "A: YES   B: NO"
.answer:
    call frame_hold
    pressed PAD_B | PAD_START
    jp nz, .show
    pressed PAD_A
    jr z, .answer
    next_scene sign_table

    section home
; The ship is lost, and its wreck has burnt out.
life_lost:
    ld a, (demonstrating)
    or a
    jp nz, end_demonstration
    call power_lose
    ld hl, lives
    dec (hl)
    jp z, offer_continue
    next_scene play

; The ship has flown off the screen after a boss.
stage_cleared:
    ld a, (stage_number)
    inc a
    cp STAGE_COUNT
    jp c, enter_stage
    next_scene ending

; Add de to the score, and give any life that it earns.
; uses: bc, de, hl
award:
    ld hl, score
    call score_add
    set_byte hud_stale, 1
    ld de, extra_life_at
    call score_beats
    ret nc
    ex de, hl
    ld de, NEXT_EXTRA
    call score_add
    ld hl, lives
    ld a, (hl)
    cp MOST_LIVES
    adc a, 0
    ld (hl), a
    sound sfx_extra
    ret
