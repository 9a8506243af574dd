; Scenes
;
; A scene is a piece of code that never returns: a title, a stage, an ending. It starts with an
; empty stack, screen and world, and with interrupts off until its first `frame_wait`, so it may
; take as long as it needs to load.

; Fade out, and start another scene. It fades in by itself. If it is in a bank, that is switched in.
    macro next_scene scene
    _visible scene
    ld hl, scene
    ld a, cpu_bank(scene)
    jp scene_change_bank
    endm

    section home, optional
; Switch to bank a, unless a is 0, and change to the scene at hl.
scene_change_bank:
    call bank_switch
    ; falls through

; Fade to black with the picture held, and start a scene. Never returns.
; in:  hl = scene, at home or in the bank that is switched in
scene_change:
    push hl
    fade_colour $000000
    call fade_out
.fading:
    call frame_hold
    call fade_busy
    jr nz, .fading
    pop hl
    jp scene_start

    section ram, optional
scene_running:  ds 2        ; for a reload to start again
scene_bank:     ds 1

    section home, optional
; Start a scene at once. Never returns. Sound, palettes and the game's variables are kept.
; in:  hl = scene, at home or in the bank that is switched in
; flow: starts hl, never returns
scene_start:
    call frame_load
    ld sp, STACK_TOP
    ld (scene_running), hl
    in a, (PORT_BANK)
    ld (scene_bank), a
    push hl
    clear frame_count, 2
    clear pad_1.pressed, Buttons - Buttons.pressed
    clear pad_2.pressed, Buttons - Buttons.pressed
    clear pointer.pressed, PointerState - PointerState.pressed
    clear sprites_drawn, 2
    ld hl, (text_pen.put_away)
    call call_if_set
    clear text_pen, TextPen
    clear pool, Pool
    clear bullets, BoxList
    clear camera, Camera
    clear terrain, Terrain
    clear room, Room
    if linked(objects_use)
    clear objects_next, 2
    endif
    call layers_reset
    call fade_in
    pop hl
    call call_hl
    fail "a scene returned: end it with a loop on frame_wait, or with next_scene"
