; Limbs: chains of children that whip about. Something at the root sets its own bend; each link eases
; its bend toward its parent's, so a wave runs out to the tip. When the root dies they fly apart.

    section banked, bank 1
; Bend to and fro.
; in:  ix = a limb's root, de = the most that it bends (8.8 steps), b = steps of the cycle a frame
; out: hl = its bend, de = the bend that it will have a quarter of a cycle on
limb_sway:
    ld a, (ix + Enemy.phase)
    add a, b
    ld (ix + Enemy.phase), a
    call from_polar
    ld (ix + Actor.bend), hl
    ret

; Begin a link: count one fewer than its parent, and be drawn under it.
; out: z if it is the last, iy = its parent
limb_link:
    behind_parent
    ld a, (iy + Enemy.count)
    dec a
    ld (ix + Enemy.count), a
    ret

; A link's frame: go an eighth of the way to its parent's bend.
limb_follow:
    call actor_parent
    ld hl, (iy + Actor.bend)
    ld de, (ix + Actor.bend)
    sub hl, de
    .3 sra hl
    add hl, de
    ld (ix + Actor.bend), hl
    ; falls through

; Break off if the parent, in iy, is dying.
limb_hold_on:
    ld a, (iy + Enemy.broken)
    or a
    ret z
    each_frame 0
    ld (ix + Actor.box.groups), 0
    load_fixed de, 0.75
    call actor_detach
    ld de, .falls
    jp actor_become
.falls:
    wait_random 3, 7
    ld (ix + Enemy.broken), 1
    sound_from_here sfx_pop
    call enemy_slump
    jp burn_out
