; Start-up and the frame loop
;
; At power-on the library points the video registers at the build's images and palettes, and
; starts `main` as the first scene. A game then does a frame's work and calls `frame_wait`, for ever.

STACK_TOP       equ 0       ; the first push wraps to the top of work RAM
FRAME_VECTOR    equ $38     ; where interrupt mode 1 goes

    section ram, optional
; Frames since this scene began.
frame_count:    ds 2

frame_running:  ds 1        ; 0 while loading, when interrupts stay off

    org 0
power_on:
    di
    ld sp, STACK_TOP
    im 1
    jp start_up
    ds FRAME_VECTOR - $     ; kept empty, so that no label can be taken for a small number

; The interrupt only wakes the CPU. It leaves interrupts off until a load's last frame is over.
frame_interrupt:
    push af
    ld a, (frame_running)
    or a
    jr z, .loading
    ei
.loading:
    pop af
    ret

    section home
start_up:
    set_address VIDEO_IMAGES, images
    set_address VIDEO_PALETTE_0, palette_0
    set_address VIDEO_PALETTE_1, palette_1
    set_address VIDEO_PALETTE_2, palette_2
    set_address VIDEO_PALETTE_3, palette_3
    _visible main
    ld a, cpu_bank(main) >? 1
    out (PORT_BANK), a
    ld hl, main
    jp scene_start

    section home, optional
; End the frame: show the sprites drawn in it, and sleep until the next. Then read the pads,
; and step the fade and the sound.
; uses: bc, de, hl
frame_wait:
    ld hl, (terrain.animator)
    call call_if_set
    call sprites_show
    ; falls through

; As `frame_wait`, but leave the last frame's sprites on the screen: for pauses.
; uses: bc, de, hl
frame_hold:
    ld a, (frame_running)
    or a
    jr nz, .sleep
    ei                      ; A load leaves an old interrupt waiting. Spend it, or the first
    halt                    ; frame would start part of the way through, and might overrun.
    inc a
    ld (frame_running), a
.sleep:
    ld hl, (sound_driver)   ; last of all, so that an effect is heard in the frame that started it
    call call_if_set
    ei
    halt

    ld hl, (frame_count)
    inc hl
    ld (frame_count), hl
    call pads_read
    jp fade_update

    section home, optional
; Hold the picture for a while.
; in:  b = frames
; uses: bc, de, hl
frames_hold:
    ld a, b
    or a
    ret z
    push bc
    call frame_hold
    pop bc
    djnz frames_hold
    ret

    section home, optional
; Begin work that may take more than a frame, without it counting as an overrun. The next
; `frame_wait` ends it. Music is not stepped meanwhile.
; uses: af
frame_load:
    di
    xor a
    ld (frame_running), a
    ret
