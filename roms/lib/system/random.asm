; Random numbers
;
; A 16-bit xorshift generator, which repeats after 65,535 draws. The same seed gives the same
; numbers, so replays and demonstrations repeat. So does the game itself at each power-on, unless
; something differs. To get new levels each time, stir in the moment at which the player starts:
;
;     ld hl, (frame_count)
;     call random_stir

RANDOM_MULTIPLIER equ $9e37 ; odd, so that multiplying loses nothing
RANDOM_MASK equ $ace1       ; the state is stored xored with this, so that zeroed RAM is a seed

    section ram, optional
random_state:   ds 2

    section home, optional
; Start the sequence afresh. Any seed will do, but close ones begin with like numbers: to make a
; level from its number, give that to `random_stir`.
; in:  hl = seed
random_seed:
    ld (random_state), hl
    ret

    section home, optional
; Mix a number into the generator, so that any difference in it changes all that is drawn next.
; in:  hl = number
; uses: de, hl
random_stir:
    ex de, hl
    call random
    add hl, de
    call .scramble
    call .scramble
    call .fold
    jp random_seed
.scramble:
    call .fold
    ld de, RANDOM_MULTIPLIER
    jp multiply
.fold:
    ld a, l
    xor h
    ld l, a
    ret

    section home, optional
; Draw a random word.
; out: hl = 0 to 65535, a = a random byte
random:
    ld hl, (random_state)
    call .mask
    or l
    jr nz, .shift
    inc l                   ; xorshift would stay at zero for ever
.shift:
    ld a, h                 ; hl ^= hl << 7
    rra
    ld a, l
    rra
    xor h
    ld h, a
    ld a, l                 ; hl ^= hl >> 9
    rra
    ld a, h
    rra
    xor l
    ld l, a
    xor h                   ; hl ^= hl << 8
    ld h, a
    call .mask
    ld (random_state), hl
    ret
.mask:
    ld a, l
    xor low RANDOM_MASK
    ld l, a
    ld a, h
    xor high RANDOM_MASK
    ld h, a
    ret

    section home, optional
; Draw a number below a limit.
; in:  a = limit, 1 to 255
; out: a = 0 to limit - 1
random_below:
    push de
    push hl
    ld e, a
    ld d, 0
    call random
    call multiply           ; the high word of limit * 0.hl
    ld a, e
    pop hl
    pop de
    ret

    section home, optional
; Draw a number on either side of zero.
; in:  a = reach, 0 to 127
; out: a = -reach to reach, hl = the same as a word
random_spread:
    ld l, a
    add a, a
    inc a
    call random_below
    sub l
    jp sign_extend
