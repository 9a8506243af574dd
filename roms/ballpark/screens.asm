; The title, the choice of team, the result, and the records that are saved.

TITLE_YAW       equ 110     ; where the camera starts to circle the plate
TITLE_ORBIT     equ -8      ; 8.8 steps of yaw a frame
TITLE_DISTANCE  equ 820
TITLE_HEIGHT    equ 150
TITLE_SWINGS    equ 3       ; practice swings, before the other park is shown
TEAM_KEYS_ROW   equ 17
PANEL_TOP       equ 152
RESULT_Y        equ 30
UNDER_METER_Y   equ 74
RESULT_LEAST    equ 90      ; frames, so that a last tap of A does not skip it

    struct Best
runs        byte
metres      byte            ; of a home run
    ends

    section ram
best:           Best
orbit_yaw:      ds 2

    section save
saved_best:     ds Best + SAVE_CHECK_SIZE

    section banked, bank 1
shot_title:     point 0, 2, -9      : point 0.3, 1.45, 0
shot_team:      point -21.4, 1.5, 13.2 : point -27.3, 0.62, 16.9
line_up:        point -26.7, 0, 18.1 : point -26.8, 0, 16.6 : point -28.2, 0, 15.9
.count equ ($ - line_up) / Point

best_load:
    load_block saved_best, best, Best
    ret

; in:  a = this game's runs
; uses: bc, de, hl
best_note_runs:
    ld hl, best.runs
    call best_note
    ret nc
    set_byte beaten_best, 1
    ret

; in:  a = the length of a home run
; uses: bc, de, hl
best_note_distance:
    ld hl, best.metres
    ; falls through

; Save a as the record at hl, if it beats it, and return carry if so.
best_note:
    cp (hl)
    ret z
    ccf
    ret nc
    ld (hl), a
    save_block saved_best, best, Best
    scf
    ret

; Begin a scene in the park of `team_number`.
screen_open:
    xor a
    ld (hud_shown), a
    ld (call_left), a
    set_byte meter_stale, METER_ROWS
    call text_clear
    sound sfx_crowd
    jp teams_load

; The bases are loaded, so all seventeen are there as the camera comes down to circle the plate.
title:
    tune music_title
    set_byte team_number, 0
.next_park:
    ld a, (team_number)
    xor 1
    ld (team_number), a
    call screen_open
    call title_load_bases
    cut_to shot_whole
    drift_to shot_title, 0
    set_word orbit_yaw, TITLE_YAW * 256
    text 6, 28, INK_CYAN, "BEST"
    ld a, (best.runs)
    ld b, 3
    call text_byte
    write " RUNS   LONGEST"
    ld a, (best.metres)
    ld b, 4
    call text_byte
    write "M"

    ld b, 80
    call title_ticks
    drift_to shot_title, 4
    ld c, TITLE_SWINGS
.practise:
    ld b, 220
    call title_ticks
    ld ix, (batter)
    act motion_swing_high
    ld b, 50
    call title_ticks
    act motion_stance
    dec c
    jr nz, .practise
    next_scene .next_park

title_load_bases:
    ld b, RUNNERS
.next:
    push bc
    call runners_take_posts
    pop bc
    push bc
    ld a, b
    inc a
    call runners_add_batter
    pop bc
    dec b
    jp z, batter_step_in
    push bc
    call runners_force
    pop bc
    jr .next

; Show the title for b frames, or leave it for good if start is pressed. Keeps c and ix.
title_ticks:
    push bc
    ld hl, (orbit_yaw)
    ld de, TITLE_ORBIT
    add hl, de
    ld (orbit_yaw), hl
    ld de, TITLE_DISTANCE
    ld bc, TITLE_HEIGHT
    ld a, (view_haste)
    or a
    call nz, view_circle
    overlay img_strip, SCREEN_WIDTH / 2, 220
    ld a, (figures_tinted)
    or a
    jr nz, .prompt          ; the logo would hide the outfield
    overlay img_logo, SCREEN_WIDTH / 2, 46
.prompt:
    ld a, (frame_count)
    and 32
    ld a, INK_WHITE
    jr z, .ink
    ld a, INK_GOLD
.ink:
    centred 26, a, "PRESS START"
    call tick
    pop bc
    pressed PAD_START | PAD_A
    jr nz, .start
    djnz title_ticks
    ret
.start:
    ld hl, (SYSTEM_FRAME)
    call random_seed
    sound sfx_crack
    set_byte team_number, 0
    next_scene choose_team

choose_team:
    call screen_open
    load_address motion_stand
    call screen_line_up
    ld ix, runners + Person
    act motion_stance
    ld (ix + Person.carries), CARRIES_BAT
    centred TEAM_KEYS_ROW, INK_WHITE, "LEFT, RIGHT: TEAM   A: PLAY   B: BACK"
    text 2, 20, INK_GOLD, "< "
    ld hl, (team.name)
    call text_write
    write " >"
    pen 2, 22, INK_CYAN
    ld hl, (park.name)
    call text_write
    text 2, 24, INK_WHITE, "VS "
    ld hl, (rival.name)
    call text_write
    text 2, 26, INK_WHITE, "RUNS TO BEAT:"
    ld a, (team.to_beat)
    ld b, 2
    call text_byte
    text 22, 20, INK_WHITE, "AIM AT THE RING,\n\nHIT AS IT SHUTS"
    text 22, 24, INK_GOLD, "A: SAFE SWING\n\nB: POWER, IF BIG"
    text 22, 28, INK_CYAN, "TAP A: RUN FASTER"
.frame:
    bar_behind TEAM_KEYS_ROW
    overlay img_panel, 0, PANEL_TOP
    overlay img_panel, 160, PANEL_TOP
    call tick
    pressed PAD_START | PAD_A
    jr nz, .chosen
    pressed PAD_B
    jr nz, back_to_title
    pressed PAD_LEFT | PAD_RIGHT
    jr z, .frame
    cp PAD_LEFT
    ld a, (team_number)
    jr nz, .next
    sub 2
.next:
    inc a
    and TEAM_COUNT - 1
    ld (team_number), a
    sound sfx_glove
    ld hl, choose_team
    jp scene_start
.chosen:
    sound sfx_run
    next_scene game

back_to_title:
    next_scene title

; Stand three of the team before the camera.
; in:  a:hl = their motion
; uses: bc, de, hl, ix, iy
screen_line_up:
    ld iy, line_up
    ld ix, runners
    ld b, line_up.count
.next:
    push af, bc, hl
    call person_place
    pop hl, bc
    push bc, hl
    ld a, (team_number)
    add a, b
    call teams_dress_batter
    ld de, Point
    add iy, de
    ld de, Person
    add ix, de
    pop hl, bc, af
    djnz .next
    ld hl, shot_team
    jp view_cut

result:
    call screen_open
    call game_won
    load_address motion_cheer
    ld de, music_victory
    ld bc, CALL_YOU_WIN
    jr c, .show
    load_address motion_slump
    ld de, music_defeat
    ld bc, CALL_YOU_LOSE
.show:
    push de, bc
    call screen_line_up
    pop hl
    call hud_announce
    pop hl
    call music_play
    pen 13, 20, INK_GOLD
    ld hl, (team.name)
    ld a, (runs)
    call .line
    pen 13, 22, INK_WHITE
    ld hl, (rival.name)
    ld a, (team.to_beat)
    call .line
    ld a, (runs)
    ld hl, team.to_beat
    cp (hl)
    jr nz, .record
    centred 24, INK_WHITE, "A TIE WON'T DO"
.record:
    ld a, (beaten_best)
    or a
    jr z, .frame
    centred 26, INK_CYAN, "A NEW BEST!"
.frame:
    set_byte call_left, CALL_FRAMES
    ld a, (figures_tinted)
    ld hl, detail_classic
    or (hl)
    ld a, RESULT_Y
    jr z, .place
    ld a, UNDER_METER_Y
.place:
    ld (call_sprite.y), a
    call game_won
    jr nc, .draw
    excite WILD
.draw:
    overlay img_panel, 80, PANEL_TOP
    call tick
    ld hl, (frame_count)
    ld de, -RESULT_LEAST
    add hl, de
    jr nc, .frame
    centred 28, INK_GOLD, "A: AGAIN  B: TITLE"
    pressed PAD_B
    jp nz, back_to_title
    pressed PAD_START | PAD_A
    jr z, .frame
    tune music_title
    next_scene choose_team
.line:
    push af
    call text_write
    set_byte text_pen.column, 25
    pop af
    ld b, 2
    jp text_byte

; out: carry if the player is ahead
; uses: hl
game_won:
    ld a, (team.to_beat)
    ld hl, runs
    cp (hl)
    ret
