; Stage 2's boss, the Nautilus. Its shell is the whole middle layer, turned and zoomed to follow an
; actor. Shots and the ship meet the shell's own pixels. Hits on it only chip away;
; a shot down one of its three channels reaches the core.

NAUTILUS_HEALTH equ 110
NAUTILUS_X      equ 236
SHELL_CHIPS     equ 8       ; hits on the shell for each point of damage

    struct Nautilus, Enemy
spin        byte            ; steps a frame
zoom        word            ; the scale that it is heading for
    ends

; Change size, gradually.
    macro zoom_to factor
    set_field Nautilus.zoom, round((factor) * SCALE_ONE)
    endm

; Turn by some steps a frame, for some frames.
    macro spin_for time, rate
    ld (ix + Nautilus.spin), rate
    wait time
    ld (ix + Nautilus.spin), 0
    endm

    section banked, bank 1
; nz if the actor is on a solid part of the shell.
; uses: hl
shell_at:
    ld a, (boss.shell)
    and SHELL_SOLID
    ret z
    ld hl, LAYER1
    jp layer_pixel

; Count a hit on the shell.
; uses: bc, de, hl
shell_chip:
    ld hl, boss.shell_hits
    inc (hl)
    sound sfx_hit
    ret

shell_shatter:
    ld a, (boss.shell)
    or a
    ret z
    set_byte boss.shell, SHELL_SEEN
    set_byte LAYER1_CONTROL, LAYER_KIND_OFF
    ret

nautilus:
    actor TURN_ENEMY, DEPTH_ENEMY + 2
    picture img_rotor       ; the wheel behind the shell, which stops nothing
    set_byte boss.shell, SHELL_SEEN
    show_layer LAYER1, bitmap_nautilus_layer, 0, DEPTH_ENEMY + 1
    place NAUTILUS_X, FIELD_MIDDLE
    scale 0.02
    ld (ix + Actor.angle), ANGLE_LEFT
    each_frame .pose
    attach nautilus_core, 0, 0
    zoom_to 1               ; it spins up out of the deep
    spin_for 128, 4
    set_byte boss.shell, SHELL_SOLID

.fight:
    perform .bombard
    perform .swell
    perform .roll
    jr .fight

.bombard:                   ; each channel in turn faces the ship, and is a gun barrel too
    repeat 3
    wait 40
    aim_at ANGLE_LEFT
    repeat 4
    fire needle, 3
    wait 5
    again
    wait 70
    aim
    fan orb, 5, 16, 1.4
    spin_for 256 / 3, 1
    again
    inc (ix + Actor.angle)  ; three such thirds are one step short of a turn
    done

.swell:                     ; until the ship is pressed against the edge
    zoom_to 1.5
    ld (ix + Nautilus.spin), -1
    repeat 4
    wait 64
    aim
    ring pellet, 16, 1.2
    again
    done

.roll:                      ; small, round the screen, in a spiral of fire
    zoom_to 0.55
    spin_for 128, 2
    move ANGLE_UP, 1.3
    turn -1
    ld (ix + Nautilus.spin), 3
    repeat 32
    aim_by 11
    ring pellet, 3, 1.3
    wait 8
    again
    turn 0
    speed 0
    zoom_to 1
    spin_for 64, 4
    done

.pose:
    ld a, (ix + Actor.angle)
    add a, (ix + Nautilus.spin)
    ld (ix + Actor.angle), a
    ld hl, (ix + Actor.scale_x)
    ld de, (ix + Nautilus.zoom)
    ld bc, 2
    call approach_word
    ld (ix + Actor.scale_x), hl
    ld (ix + Actor.scale_y), hl
    ld hl, LAYER1
    call layer_pose
    ld a, (ix + Actor.ink)              ; a layer has no ink, so it flashes by palette
    or a
    ld a, LAYER_KIND_BITMAP | LAYER_PALETTE_1
    jr z, .palette
    ld a, LAYER_KIND_BITMAP | LAYER_PALETTE_2
.palette:
    ld hl, boss.shell                   ; and is ghostly until it can be hit
    assert SHELL_SOLID == 1 << 1
    bit 1, (hl)
    jr nz, .solid
    or LAYER_BLEND_HALF
.solid:
    ld (LAYER1_CONTROL), a
    ret

nautilus_core:
    actor TURN_ENEMY, DEPTH_ENEMY
    weak_point 28, NAUTILUS_HEALTH, 20000
    animate .throb
    each_frame .feel
    call .feel
    wait 128
    exposed
    stop
.throb:
    cycle img_core, img_core_count, 6
.feel:
    call boss_show_health
    call actor_parent
    ld hl, (iy + Actor.scale_x)
    ld (ix + Actor.scale_x), hl
    ld (ix + Actor.scale_y), hl
    ld hl, boss.shell_hits
    ld a, (hl)
    cp SHELL_CHIPS
    ret c
    ld (hl), 0
    ld a, 1
    jp actor_damage
