; Fades
;
; `frame_wait` moves the screen's fade toward a target, so a fade runs while the game goes on.

FADE_STEP   equ 16          ; a quarter of a second from clear to covered

    section ram, optional
fade_target:    ds 1
fade_step:      ds 1

; Set the colour that the screen fades toward, as $rrggbb. Uses a and hl.
    macro fade_colour rgb
    set_colour VIDEO_FADE_COLOUR, rgb
    endm

    section home, optional
; Start to cover the screen with the fade colour.
; uses: b
fade_out:
    ld a, 255
    ld b, FADE_STEP
    jr fade_to

; Start to uncover the screen.
; uses: b
fade_in:
    xor a
    ld b, FADE_STEP
    ; falls through

; Start a fade.
; in:  a = target, from 0 (clear) to 255 (covered), b = step a frame
fade_to:
    ld (fade_target), a
    ld a, b
    ld (fade_step), a
    ret

    section home, optional
; Flash the screen white, and let it clear. Later fades are white too, until a `fade_colour`.
; in:  a = strength, b = step a frame
; uses: hl
fade_flash:
    ld (VIDEO_FADE), a
    fade_colour $ffffff
    xor a
    jp fade_to

    section home, optional
; Ask whether a fade is still running.
; out: nz if so
fade_busy:
    ld a, (fade_step)
    or a
    ret

    section home, optional
; One frame of the fade. Once it is over, VIDEO_FADE is the game's to write.
fade_update:
    ld bc, (fade_target)    ; c = target, b = step
    ld a, (VIDEO_FADE)
    call approach
    ld (VIDEO_FADE), a
    sub c
    ret nz
    ld (fade_step), a
    ret
