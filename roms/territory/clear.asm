; Clearing a stage: the night falls away, the whole picture shows, and the bonuses are counted

SECOND_POINTS   equ 100
TENTH_POINTS    equ 100     ; for each tenth of a percent past the goal
BURSTS          equ 10
BURST_FRAMES    equ 8
BURST_SPREAD    equ 22      ; pixels from the middle of the beaten boss
ADMIRE_FRAMES   equ 170
BONUS_FRAMES    equ 240
BONUS_ROW       equ 25
BONUS_TOP       equ 172

    section banked, bank 1
stage_clear:
    call music_stop
    call bullets_clear
    set_byte player_state, DOWNED           ; so that nothing can hurt the player now
    set_word frozen, FROST_FRAMES
    set_byte VIDEO_FADE, 0                  ; a frost's tint
    ld ix, (player_actor)
    each_frame 0
    ld b, BURSTS
.burst:
    push bc
    call boss_burst
    ld b, BURST_FRAMES
    call clear_wait
    pop bc
    djnz .burst
    ld a, (demo_running)
    or a
    jp nz, demo_end
    call gallery_add
    call life_gain
    ld hl, show_prize
    jp scene_start

boss_burst:
    ld ix, (boss)
    call actor_flash
    spawn burst, spreading
    shake 3
    sound sfx_burst
    ret

burst:
    actor TURN_EFFECT, DEPTH_EFFECT
    picture img_halo
    style SPRITE_BLEND_ADD
    ld bc, pair(BURST_SPREAD, BURST_SPREAD)
    call actor_scatter
    ld b, 5
    jp scatter_embers

; Let b frames of the world go by.
clear_wait:
    push bc
    call world_update
    call play_frame
    pop bc
    djnz clear_wait
    ret

show_prize:
    call stage_show_picture
    ld a, 255
    ld b, 7
    call fade_flash
    tune music_clear
    create glitter, 0, 0
    ld b, ADMIRE_FRAMES
.admire:
    push bc
    call actors_update
    call frame_wait
    pop bc
    djnz .admire

    text 5, BONUS_ROW, INK_CYAN, "CLAIMED"
    ld hl, (claimed_share)
    call write_share
    ld hl, (claimed_share)
    ld de, -GOAL
    add hl, de
    ld de, TENTH_POINTS
    call write_bonus
    text 5, BONUS_ROW + 2, INK_CYAN, "TIME LEFT"
    ld hl, (seconds)
    ld h, 0
    push hl
    ld bc, pair(6, ' ')
    call text_number
    pop hl
    ld de, SECOND_POINTS
    call write_bonus
    call score_keep_best
    text 5, BONUS_ROW + 4, INK_WHITE, "SCORE                 "
    ld hl, score
    call score_write
    prompt "A: GO ON"
    set_word LAYER3_SCROLL_Y, 3
    sound sfx_large
    ld b, BONUS_FRAMES
.count:
    push bc
    call actors_update
    prompt_strap
    strap BONUS_TOP, SCREEN_HEIGHT - BONUS_TOP
    ld e, BONUS_TOP + 4
    call stage_headline
    call frame_wait
    pop bc
    pressed PAD_A | PAD_START
    jr nz, .next
    djnz .count
.next:
    ld hl, stage_number
    inc (hl)
    ld a, (hl)
    cp STAGE_COUNT
    ld hl, play
    jp c, scene_change
    next_scene ending

; Draw the stage's name for a frame.
; in:  e = top
; uses: bc, de, hl, iy
stage_headline:
    push de
    call stage_record
    pop de
    ld hl, (iy + Stage.name)
    jp headline_draw

; in:  hl = tenths of a percent
; uses: bc, de, hl
write_share:
    call divide_by_ten
    push bc
    ld bc, pair(5, ' ')
    call text_number
    write "."
    pop hl
    ld b, 1
    call text_number
    write "%"
    ret

; Score a bonus, and write it.
; in:  hl = count, de = points for each
; uses: bc, de, hl
write_bonus:
    call multiply
    ex de, hl
    ld hl, score
    call score_add
    ld a, INK_GOLD
    call text_ink
    ex de, hl
    ld bc, pair(15, ' ')
    jp text_number

; Glints all over the screen.
glitter:
    actor 0, 0
.more:
    ld bc, pair(1, 1)
    call place_anywhere
    call shed_glint
    wait 4
    jp .more
