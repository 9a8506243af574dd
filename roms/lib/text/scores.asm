; Scores and the high score table
;
; A score is an unsigned 32-bit number. The table's five rows are kept in save RAM, and so is
; `scores_best`, the player's best, even when it is below them. Call `scores_load` once at
; power-on, and end a game like this:
;
;         ld hl, score
;         call scores_insert
;         jr nc, .signed
;         ld e, 8                 ; the table's top row on the screen
;         call initials_open
;     .frame:
;         call frame_wait
;         call initials_update
;         jr nc, .frame
;     .signed:

; The bytes of a score, as in `score: ds SCORE_SIZE`.
SCORE_SIZE      equ 4

SCORE_ROWS      equ 5
SCORE_INITIALS  equ 3
SCORE_DIGITS    equ 8
SCORE_COLUMN    equ 11      ; where the table's rows start, to be in the middle of the screen

; A row of the variable `high_scores`, which is best first.
    struct ScoreRow
points      dword
initials    block SCORE_INITIALS
end_mark    byte            ; 0, so that the initials are a string
    ends

SCORE_TABLE_SIZE equ SCORE_ROWS * ScoreRow

; One of the five rows that a game's table starts with, as in `high_score "ACE", 50000`.
; Fewer than three initials are filled out with spaces.
    macro high_score initials, points
    dd points
.first:
    db initials
.end:
    assert .end - .first <= SCORE_INITIALS, "a high score has at most three initials, in ASCII"
    ds (SCORE_INITIALS - (.end - .first)) >? 0, ' '
    db 0
    endm

    section ram, optional
high_scores:    ds SCORE_TABLE_SIZE     ; best first
scores_best:    ds SCORE_SIZE
scores_running: ds SCORE_SIZE           ; the best that `scores_note` saw since `scores_insert`

SCORE_RECORDS_SIZE equ 2 * SCORE_SIZE   ; of those two, which are saved together

    section save, optional, at_end
saved_score_records: ds SCORE_RECORDS_SIZE + SAVE_CHECK_SIZE
saved_scores:   ds SCORE_TABLE_SIZE + SAVE_CHECK_SIZE

    section home, optional
; Add points to a score.
; in:  hl = the score's address, de = points
score_add:
    push hl
    ld a, (hl)
    add a, e
    ld (hl), a
    inc hl
    ld a, (hl)
    adc a, d
    ld (hl), a
    jr nc, .done
    inc hl
    inc (hl)
    jr nz, .done
    inc hl
    inc (hl)
.done:
    pop hl
    ret

    section home, optional
; Compare two scores.
; in:  hl, de = their addresses
; out: carry if the one at hl is higher
score_beats:
    push bc
    push de
    push hl
    ld b, SCORE_SIZE
    or a
.byte:
    ld a, (de)
    sbc a, (hl)
    inc de
    inc hl
    djnz .byte
    pop hl
    pop de
    pop bc
    ret

    section home, optional
; Write a score at the pen, at the right of SCORE_DIGITS cells.
; in:  hl = the score's address
; uses: bc, de, hl
score_write:
    ld c, (hl)
    inc hl
    ld b, (hl)
    inc hl
    ld e, (hl)
    inc hl
    ld d, (hl)
    ld hl, bc
    ld bc, SCORE_DIGITS << 8 | ' '
    jp text_long

    section home, optional
; Fill `high_scores` from save RAM or, if nothing is saved, from the game's own rows. A score that
; was noted in a game that was never finished takes its place in the table now.
; in:  hl = five `high_score` lines
; out: carry if no table was saved
; uses: bc, de, hl
scores_load:
    push hl
    ld de, high_scores
    ld bc, SCORE_TABLE_SIZE
    ldir
    call scores_records_block
    call save_read
    call scores_block
    call save_read
    pop de
    push af
    call .best_in_table
    ld hl, scores_running
    ld de, high_scores + SCORE_TABLE_SIZE - ScoreRow
    call score_beats
    call c, scores_insert
    pop af
    ret

.best_in_table:                         ; the first row that beats the game's own, at de
    ld hl, high_scores
    ld b, SCORE_ROWS
.row:
    call score_beats
    jr c, .earned
    .(ScoreRow) inc hl
    .(ScoreRow) inc de
    djnz .row
    ret
.earned:
    ld de, scores_best
    jp score_raise

    section home, optional
; Save the score of the game in play, so that closing the game cannot lose it. Call it in every frame
; of play: it writes only for a score that is the player's best or would enter the table. End the
; game with `scores_insert`.
; in:  hl = the score's address
; uses: bc, de, hl
scores_note:
    ld de, scores_best
    call score_raise
    push af
    ld de, high_scores + SCORE_TABLE_SIZE - ScoreRow
    call score_beats
    ld de, scores_running
    call c, score_raise
    pop bc
    jr c, scores_records_save
    rr c                                ; the first carry
    ret nc
    ; falls through

scores_records_save:
    call scores_records_block
    jp save_write

    section home, optional
scores_records_block:
    ld hl, saved_score_records
    ld de, scores_best
    ld bc, SCORE_RECORDS_SIZE
    ret

    section home, optional
; Raise one score to another, if that is higher.
; in:  hl = the other's address, de = the one's
; out: carry if it was raised
; uses: bc, de
score_raise:
    call score_beats
    ret nc
    push hl
    ld bc, SCORE_SIZE
    ldir
    pop hl
    ret

    section home, optional
; Write `high_scores` to save RAM.
; uses: bc, de, hl
scores_save:
    call scores_block
    jp save_write

    section home, optional
scores_block:
    ld hl, saved_scores
    ld de, high_scores
    ld bc, SCORE_TABLE_SIZE
    ret

    section home, optional
; Put a score in the table if it belongs there, with the initials "A..", and save the table. Also
; keep it as `scores_best` if it is that.
; in:  hl = the score's address
; out: carry if it went in, and then a = its row, from 0
; uses: bc, de, hl
scores_insert:
    ld de, scores_best
    call score_raise
    call .into_table
    push af
    clear scores_running, SCORE_SIZE
    call scores_records_save
    pop af
    ret

.into_table:
    ld de, high_scores
    ld bc, SCORE_ROWS << 8              ; b = rows left, c = row
.find:
    call score_beats
    jr c, .make_room
    .(ScoreRow) inc de
    inc c
    djnz .find
    ret
.make_room:
    push bc
    push de
    push hl
    ld hl, high_scores + SCORE_TABLE_SIZE - ScoreRow - 1
    ld de, high_scores + SCORE_TABLE_SIZE - 1
    jr .next_row
.move_row:
    push bc
    ld bc, ScoreRow
    lddr
    pop bc
.next_row:
    djnz .move_row
    pop hl
    pop de
    ld bc, ScoreRow.initials
    ldir
    ld hl, .initials
    ld c, SCORE_INITIALS
    ldir
    call scores_save
    pop bc
    ld a, c
    scf
    ret
.initials:
    db "A.."

    section home, optional
; Write the table, on every other row of the screen.
; in:  e = top row, a = the table's row to pick out, or SCORE_ROWS for none
; uses: bc, de, hl
scores_write:
    ld c, a
    ld b, 0                             ; b = row of the table
    ld d, SCORE_COLUMN
    ld hl, high_scores
.row:
    call text_goto
    ld a, b
    cp c
    ld a, INK_GOLD
    jr z, .ink
    ld a, INK_CYAN
.ink:
    call text_ink
    ld a, '1'
    add a, b
    call text_char
    push bc
    push de
    push hl
    write "  "
    pop hl
    push hl
    call score_write
    write "    "
    pop hl
    .(ScoreRow.initials) inc hl
    call text_write                     ; leaves hl at the next row
    pop de
    pop bc
    inc e
    inc e
    inc b
    ld a, b
    cp SCORE_ROWS
    jr nz, .row
    ret

    section home, optional
; Write "YOUR BEST" and `scores_best` in line with the table, once the player has scored.
; in:  e = row of the screen
; uses: bc, de, hl
scores_write_best:
    ld hl, scores_best
    ld a, (hl)
    dup 3
    inc hl
    or (hl)
    edup
    ret z
    ld d, SCORE_COLUMN
    call text_goto
    ld a, INK_GREEN
    call text_ink
    write "YOUR BEST "
    ld hl, scores_best
    jp score_write

    section ram, optional
entry_top:      ds 1        ; the screen's row that the table starts at
entry_row:      ds 1        ; the table's row that is being signed
entry_letter:   ds 1

    section home, optional
; Begin to take initials for a row that `scores_insert` gave.
; in:  a = the table's row, e = top row on the screen
initials_open:
    ld (entry_row), a
    set_byte entry_top, e
    set_byte entry_letter, 0
    jp pointer_forget

    section home, optional
; Show the table and take initials for a frame: up and down change a letter, A or start accepts it,
; and B goes back. Once the mouse or a finger has been on the picture, the alphabet is shown two rows
; under the table, to be clicked. The table is saved as each letter is accepted.
; out: carry once the last is accepted
; uses: bc, de, hl
initials_update:
    _go_far initials_update_far
    call .finished
    ret c
    call .letter_address
    test_buttons pad_1.repeated, PAD_UP | PAD_RIGHT
    ld b, 1
    call nz, .turn
    test_buttons pad_1.repeated, PAD_DOWN | PAD_LEFT
    ld b, .LETTERS - 1
    call nz, .turn
    pressed PAD_B
    call nz, .back
    pressed PAD_A | PAD_START
    call nz, .accept
    ld hl, (pointer.x)                  ; they are 0 until it has been on the picture
    ld a, (pointer.y)
    or h
    or l
    call nz, .offer_keys

    ld de, (entry_top)                  ; e = top, d = the table's row
    ld a, d
    call scores_write
    call .finished
    ret c
    ld de, (entry_top)                  ; blink the letter that is being chosen
    sla d
    add a, SCORE_COLUMN + 3 + SCORE_DIGITS + 4
    ld b, a
    ld a, e
    add a, d
    ld e, a
    ld d, b
    call text_goto
    ld a, (frame_count)
    and %11000
    ld a, '_'
    call z, text_char
    or a
    ret

.finished:                              ; carry if so; a = the letter
    ld a, (entry_letter)
    cp SCORE_INITIALS
    ccf
    ret

.letter_address:
    ld bc, (entry_row)                  ; c = row, b = letter
    ld a, c
    assert ScoreRow == 8
    .3 add a, a
    add a, b
    ld hl, high_scores + ScoreRow.initials
    jp add_hl_a

.LETTERS equ 27                         ; a full stop, then A to Z
.turn:                                  ; the letter at hl, by b places
    ld a, (hl)
    sub 'A' - 1
    jr nc, .numbered
    xor a
.numbered:
    add a, b
    cp .LETTERS
    jr c, .in_range
    sub .LETTERS
.in_range:
    ld (hl), '.'
    or a
    ret z
    add a, 'A' - 1
    ld (hl), a
    ret

.back:
    ld hl, entry_letter
    dec (hl)
    ret p
    inc (hl)
    ret

.accept:
    ld hl, entry_letter
    inc (hl)
    jp scores_save

.offer_keys:                            ; and take them away after the last letter
    call .finished
    call nc, .read_keys
    ld a, INK_WHITE
    call text_ink
    call .keys_row
    ld d, .KEYS_COLUMN
    call text_goto
    call .finished
    ld hl, .keys
    jr nc, .write_keys
    ld hl, .no_keys
.write_keys:
    jp text_write

.read_keys:                             ; a finger can slide to the right one before it lifts
    call .keys_row
    dec e                               ; they reach a row above and below
    ld l, e
    ld h, 0
    .3 add hl, hl
    ex de, hl
    ld hl, .KEYS_COLUMN * GLYPH_SIZE
    ld bc, .KEYS * GLYPH_SIZE
    ld a, 3 * GLYPH_SIZE
    call pointer_stirs_in
    ret nc
    ld a, l
    .3 srl a
    cp .LETTERS
    jr z, .back_key
    ld hl, .keys
    call add_hl_a
    ld e, (hl)
    call .letter_address
    ld (hl), e
    released POINTER_LEFT
    ret z
    jr .accept
.back_key:
    released POINTER_LEFT
    ret z
    jr .back

.keys_row:                              ; e = where a sixth row would be, or else the last on the screen
    ld a, (entry_top)
    add a, 2 * SCORE_ROWS
    ld e, a
    cp TEXT_ROWS
    ret c
    ld e, TEXT_ROWS - 1
    ret

.KEYS equ .LETTERS + 1
.KEYS_COLUMN equ (TEXT_COLUMNS - .KEYS) / 2
.keys:
    dz "ABCDEFGHIJKLMNOPQRSTUVWXYZ.<"
.no_keys:
    ds .KEYS, ' '
    db 0
