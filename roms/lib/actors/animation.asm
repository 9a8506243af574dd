; Pictures and animation
;
; An animation is a run of steps, `db frames : dw image`, ended by `db 0 : dw next`, where next is
; the step to go on from, or 0 to stay on the last image. The build makes them from GIFs and sheets;
; `frames` and `end_frames` make them in source.

FLASH_FRAMES    equ 1       ; and the rest of this one, if the actor has had its turn
FLASH_REST      equ 6       ; frames before the next flash, so that steady fire does not hide a thing
NEXT_IN_BANK    equ 1       ; as the step to go on from: a bank and a step in it follow

    section ram, optional
; The colour that actors flash in. A game sets it from its palette; 0 is no flash.
flash_ink:  ds 1

; Show one image.
    macro picture number
    if isnumber(number)
        assert (number) <= image_count, "picture takes an image's number, such as img_ship"
    endif
    set_field Actor.image, number
    ld (ix + Actor.hold), 0
    endm

; Start an animation. Uses a, de and hl.
    macro animate steps
    _load_steps steps
    call script_animate
    endm

; Start an animation, unless one of its steps is showing: for code that chooses one in every frame.
; Uses a, de and hl.
    macro keep_animating steps
    _load_steps steps
    call actor_keep_playing
    endm

    macro _load_steps steps
    _constant_or steps, "call actor_play or actor_keep_playing"
    assert (steps) > FRAME_VECTOR, "this is no animation: give steps such as anim_ship, not img_ship"
    _reach steps
    _actor_reach steps
    ld hl, steps
    endm

; Set the sprite's SPRITE_ flags: its flips, palette and blend.
    macro style sprite_flags
    ld (ix + Actor.flags), sprite_flags
    endm

; Set the sprite's size; 1 is life size.
    macro scale factor
    _constant_or factor, "use set_field on Actor.scale_x and Actor.scale_y, where SCALE_ONE is life size"
    set_field Actor.scale_x, round((factor) * SCALE_ONE)
    set_field Actor.scale_y, round((factor) * SCALE_ONE)
    endm

; Steps of an animation: `count` images from `first` on, each held for `hold` frames.
    macro frames first, count, hold
    assert (hold) > 0, "each image is held for 1 to 255 frames"
    dup count, frames_step
    db hold
    dw (first) + frames_step
    edup
    endm

; End an animation's steps, and go on at `next`, or stay if that is 0.
    macro end_frames next
    _in_bank next, cpu_bank($)
    db 0
    if $ > BANK_START
        dw next
    else
        dw cpu_bank(next) ? .checked : next
        section home, optional
.checked:
        db 0
        dw NEXT_IN_BANK
        db cpu_bank(next)
        dw next
        endsection
    endif
    endm

    section home, optional
; Make an actor flash in `flash_ink`, unless it has only just done so.
; in:  ix = actor
; out: no carry
actor_flash:
    ld a, (ix + Actor.flash)
    or a
    ret nz
    ld a, (flash_ink)
    ld (ix + Actor.ink), a
    ld (ix + Actor.flash), FLASH_FRAMES + FLASH_REST + 1
    ret

    section home, optional
; A frame of flashing and animation.
actor_animate:
    ld a, (ix + Actor.flash)
    or a
    jr z, .step
    dec (ix + Actor.flash)
    cp FLASH_REST + 1
    jr nz, .step
    ld (ix + Actor.ink), 0
.step:
    ld a, (ix + Actor.hold)
    or a
    ret z
    dec (ix + Actor.hold)
    ret nz
    ld hl, (ix + Actor.animation)
    ; falls through

; Start an animation, and show its first image.
; in:  ix = actor, hl = steps
; out: de = the image
; uses: hl
actor_play:
    ld a, (hl)
    ld (ix + Actor.hold), a
    inc hl
    ld e, (hl)
    inc hl
    ld d, (hl)
    inc hl
    or a
    jr z, .ended
    ld (ix + Actor.image), de
    ld (ix + Actor.animation), hl
    ret
.ended:
    ex de, hl
    ld a, h
    or l
    ret z
    ld a, l
    sub NEXT_IN_BANK
    or h
    jr nz, actor_play
    ex de, hl
    ldi a, (hl)
    call bank_require
    call read_hl
    jr actor_play

    section home, optional
; Start an animation, unless one of its steps is showing.
; in:  ix = actor, hl = steps
; uses: de, hl
actor_keep_playing:
    push hl
    ld de, (ix + Actor.animation)       ; just past the step that was shown last
.step:
    ld a, (hl)
    or a
    jr z, .start
    .3 inc hl
    ld a, l
    cp e
    jr nz, .step
    ld a, h
    cp d
    jr nz, .step
    dec hl                              ; `picture` may have replaced its image
    ld a, (hl)
    cp (ix + Actor.image + 1)
    jr nz, .start
    dec hl
    ld a, (hl)
    cp (ix + Actor.image)
    jr nz, .start
    ld a, (ix + Actor.hold)
    or a
    jr nz, .playing
    ld a, (de)                          ; still, which is right only after the last step
    or a
    jr nz, .start
    ex de, hl
    inc hl
    ld a, (hl)
    inc hl
    or (hl)
    jr nz, .start
.playing:
    pop hl
    ret
.start:
    pop hl
    jp actor_play

    section home, optional
; As `actor_play`, but fail unless hl looks like a step.
script_animate:
    call actor_play
    ld a, (ix + Actor.hold)
    cp 1
    if image_count > 1      ; or there are no images to get wrong
        ld hl, image_count
        jr c, .checked
        sbc hl, de
.checked:
    endif
    ensure nc, "this is no animation: give steps such as anim_ship, not img_ship"
    ret

    section home, optional
; Make an actor's sprite larger or smaller, by the same amount both ways.
; in:  ix = actor, de = what to add to its scale
; uses: hl
actor_grow:
    ld hl, (ix + Actor.scale_x)
    add hl, de
    ld (ix + Actor.scale_x), hl
    ld (ix + Actor.scale_y), hl
    ret

    section home, optional
; Of 16 pictures, each lit for being turned a further 16 steps, show the one for an actor's angle.
; The light then stays on one side of the screen as it turns.
; in:  ix = actor, hl = the first image
; uses: hl
actor_light:
    ld a, (ix + Actor.angle)
    add a, 8
    .4 rrca
    and 15
    call add_hl_a
    ld (ix + Actor.image), hl
    ret
