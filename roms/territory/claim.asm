; A claim, from the closing of the line to its rewards

GOAL            equ 750     ; tenths of a percent
LARGE_CLAIM     equ FIELD_CELLS / 10        ; scores double
HUGE_CLAIM      equ FIELD_CELLS / 4         ; and double again
CATCH_GAP       equ 10      ; frames

    section ram
boss:           ds 2        ; its actor
catch_points:   ds 2        ; for the next enemy that this claim traps
catch_delay:    ds 1        ; frames until it goes off

    section home
; Claim the side of the closed line that has no boss. It may take several frames.
; uses: bc, de, hl, ix, iy
claim:
    call work_begin
    sound sfx_close
    call field_cells
    push hl
    ld ix, line_finish
    call walker_place
    call boss_cell
    call ring_split
    call sweep
    call claim_redraw_edge
    call field_measure

    ld ix, line_start
    set_word line_start.at, (player_at)
    call walker_place
    call line_forget

    set_word catch_points, FIRST_CATCH
    set_byte catch_delay, CATCH_GAP / 2
    ld hl, claim_actor
    call actors_each
    spend BULLET_LIMIT * 1000
    call claim_bullets
    call work_rest                          ; the rewards share a frame with the world's next move
    set_byte player_state, ON_EDGE
    call field_cells
    pop de
    sub hl, de
    jp claim_score

; out: de = the cell that the middle of the boss is in
; uses: hl, ix
boss_cell:
    ld ix, (boss)
    ld hl, (ix + Actor.x)
    srl hl
    ld e, l
    ld d, (ix + Actor.y)
    srl d
    ret

; Erase the claimed part's outline, and put back the line as edge.
; uses: bc, de, hl
claim_redraw_edge:
    ld hl, (taken_part.first)
    ld de, (taken_part.end)
    xor a
    call threads_draw
    ld hl, line
    ld de, (line_end)
    .(Point) dec de
    ld a, THREAD_EDGE
    jp threads_draw

; Take an actor if the claim has, and find a spark that is left its place on the new ring.
; in:  ix = actor
claim_actor:
    spend 1000
    ld a, (ix + Actor.box.groups)
    cp GROUP_SPARK
    jr z, .spark
    cp GROUP_PREY
    ret nz
    call field_claimed_at
    ret z
.take:
    ld a, 1
    call actor_damage
    ret nc
    set_field Actor.mover, stay_put
    each_frame 0
    ld (ix + Actor.depth), DEPTH_CAUGHT
    ld hl, catch_delay                      ; they go off one after another
    ld a, (hl)
    ld (ix + Actor.script.wait), a
    add a, CATCH_GAP
    ret c
    ld (hl), a
    ret
.spark:
    ld de, (ix + Spark.place.at)
    call thread_at
    or a
    jr z, .take
    ld de, Spark.place
    add ix, de
    jp walker_place

; uses: bc, de, hl, ix
claim_bullets:
    ld hl, .bullet
    jp bullets_each
.bullet:
    call field_claimed_at
    ret z
    jp bullet_remove

; Score a point a cell, and more for a large claim.
; in:  hl = cells
; uses: bc, de, hl, ix, iy
claim_score:
    ld ix, (player_actor)
    ld de, LARGE_CLAIM
    call compare_signed
    jr c, .award
    ld de, HUGE_CLAIM
    call compare_signed
    jr c, .large
    add hl, hl
.large:
    add hl, hl
    jr nc, .cheer
    ld hl, $ffff
.cheer:
    push hl
    sound sfx_large
    shake 2
    ld b, 6
    call scatter_glints
    pop hl
.award:
    ex de, hl
    jp award
