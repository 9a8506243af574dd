; The unfinished line, and the fuse that burns along it
;
; The line is a list of points: where it left the ring, its corners, and last its tip.

FUSE_PATIENCE   equ 40      ; frames that the player may stand still before the fuse burns
RETRACT_SIDES   equ 16      ; sides of a cut line that go each frame

    section ram
line:           ds CORNER_LIMIT * Point
line_end:       ds 2        ; the address after the tip
line_start:     Walker      ; the player's place on the ring, which stays put while there is a line
line_finish:    Walker
line_age:       ds 1        ; frames since it began, until it lures the boss
fuse_at:        Point
fuse_toward:    ds 2        ; the address of the next point of the line
fuse_idle:      ds 1        ; frames that the player has stood still, up to FUSE_PATIENCE

    section home
; Begin a line of no length at `line_start`.
; in:  c = its direction
; uses: hl
line_begin:
    ld hl, (line_start.at)
    ld (line), hl
    ld (line + Point), hl
    ld (fuse_at), hl
    set_word line_end, line + 2 * Point
    set_word fuse_toward, line + Point
    set_byte player_heading, c
    set_byte player_state, DRAWING
    set_byte line_age, 0
    ret

; Look at the next point. The wall bars the way, and so does the line, which includes turning back.
; in:  c = direction
; out: carry if a line may go there, and then de = the point, a = THREAD_EDGE or 0
line_look:
    ld de, (player_at)
    ld a, c
    call point_step
    call thread_at
    or a
    scf
    ret z
    and THREAD_EDGE
    ret z
    scf
    ret

; Try to take the line a step further. On meeting the edge, `player_state` becomes CLOSED.
; in:  c = direction
; out: carry if it moved
; uses: de, hl
line_step:
    call line_look
    ret nc
    push af
    call line_turn
    pop hl                  ; h = THREAD_EDGE if the step closes the line
    ret nc
    push bc
    ld bc, (player_at)
    ld a, h
    ld hl, (line_end)
    .(Point) dec hl
    ld (hl), de
    ld (player_at), de
    or a
    jr nz, .closed
    ld a, THREAD_LINE
    call thread_draw
    jr .moved
.closed:
    ld (line_finish.at), de
    set_byte player_state, CLOSED
.moved:
    pop bc
    scf
    ret

; Make the tip a corner if the line is turning. The new ring can have no more corners than the old
; one and the line have between them, and a straight cut takes away as many as it adds.
; in:  c = direction
; out: carry if the line may go that way
; uses: hl
line_turn:
    ld a, (player_heading)
    cp c
    scf
    ret z
    push de
    ld hl, (ring_count)
    add hl, hl
    ld de, (line_end)
    add hl, de
    ld de, line + CORNER_LIMIT * Point
    sub hl, de
    pop de
    ret nc
    ld hl, (line_end)
    .(Point) inc hl
    ld (line_end), hl
    scf
    ret

; Erase some of a line that was cut, from its tip back.
; out: z once it has all gone
; uses: bc, de, hl
line_retract:
    ld b, RETRACT_SIDES
.side:
    ld hl, (line_end)
    ld de, -2 * Point
    add hl, de
    ld de, line
    push hl
    sub hl, de
    pop hl
    jr c, .gone
    push bc
    call side_read
    ld (line_end), hl
    xor a
    call thread_draw
    pop bc
    djnz .side
    call .mend
    or 1
    ret
.gone:
    call .mend
    jr line_forget
.mend:                                      ; the edge where it started, and where it closed
    ld hl, (line_start.side)
    call side_read
    ld a, THREAD_EDGE
    call thread_draw
    ld de, (line_finish.at)
    ld bc, de
    ld a, d
    or a
    ld a, THREAD_EDGE
    jp nz, thread_draw
    ret

; Have no line.
; out: z
; uses: hl
line_forget:
    set_word line_end, line
    set_word line_finish.at, 0
    xor a
    ret

; A frame in which the line grew: the fuse stays where it is.
; uses: bc, de, hl
fuse_pause:
    set_byte fuse_idle, 0
    jr fuse_wait.draw

; A frame in which the player stood still. After enough of them, the fuse burns a step in each.
; uses: bc, de, hl
fuse_wait:
    ld hl, fuse_idle
    ld a, (hl)
    cp FUSE_PATIENCE
    jr z, .burn
    inc (hl)
    jr .draw
.burn:
    ld de, (fuse_at)
    ld hl, player_at
    call point_is_at
    jp z, player_hurt
    ld hl, (fuse_toward)
    call point_is_at
    jr nz, .onward
    .(Point) inc hl
    ld (fuse_toward), hl
.onward:
    ld bc, (hl)
    call point_direction
    ld bc, de
    call point_step
    ld (fuse_at), de
    ld a, THREAD_BURNT
    call thread_draw
    ld a, (frame_count)
    and 7
    ld hl, sfx_fuse
    call z, sfx_play
.draw:
    ld de, (fuse_at)
    ld hl, line
    call point_is_at
    ret z                   ; it is not lit
    call point_to_math
    ld de, (MATH_X)
    ld a, (frame_count)
    rrca
    and img_fuse_count - 1
    push hl
    ld hl, img_fuse
    call add_hl_a
    ld bc, hl
    pop hl
    xor a
    jp sprite_put
