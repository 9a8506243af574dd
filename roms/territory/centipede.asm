; The centipede
;
; Its jaws are joints of the head. Each link goes where the head was, so the body follows it round
; every bend.

FEELER          equ 28      ; pixels ahead at which the centipede turns from an edge
VEER            equ 6       ; steps of angle a frame
JAW_SWING       equ 9
COIL_LINKS      equ 11
COIL_LAG        equ 4       ; places of the track between one link and the next
TRACK_PLACES    equ 64      ; a power of two
TRACK_GAP       equ 2       ; pixels that the head moves before its place is noted

COIL_JAW        equ 1       ; frames of a centipede's sheet, after the head
COIL_TAIL       equ 2
COIL_LEGS       equ 3       ; the first of four

    struct Track            ; a place where the centipede's head has been
x           word
y           byte
angle       byte
    ends

    struct Link, Actor.variables
lag         byte
    ends

    section ram
track:          ds TRACK_PLACES * Track
track_newest:   ds 1
coil_images:    ds 2        ; this centipede's sheet

    section banked, bank 1
centipede:
    boss_body 16
    ld b, TRACK_PLACES
.fill:
    call track_note
    djnz .fill
    each_frame .crawl
    stop
.crawl:
    call centipede_feel
    call face_heading
    xor a
    call track_place
    ld de, (iy + Track.x)
    ld l, (iy + Track.y)
    ld h, 0
    call actor_angle_to
    ld a, e
    cp TRACK_GAP
    ret c
    ; falls through

; Note where the head is. Uses de, hl and iy.
track_note:
    ld hl, track_newest
    inc (hl)
    xor a
    call track_place
    ld de, (ix + Actor.x)
    ld (iy + Track.x), de
    ld a, (ix + Actor.y)
    ld (iy + Track.y), a
    ld a, (ix + Actor.angle)
    ld (iy + Track.angle), a
    ret

; Veer from an edge that lies ahead, rather than bounce back along its own body.
centipede_feel:
    call frost_lasts
    ret nz
    call trace_begin
    ld a, (ix + Actor.heading + 1)
    ld de, FEELER
    call from_polar
    call trace_extend
    blit BLIT_TRACE
    ld a, (BLIT_HIT_PIXEL)
    or a
    ret z
    and THREAD_LINE                         ; which it is out to cut
    ret nz
    ld a, (ix + Actor.heading + 1)
    add a, VEER
    ld (ix + Actor.heading + 1), a
    jp actor_set_velocity

; iy = the place that was noted a places ago. Uses de.
track_place:
    ld e, a
    ld a, (track_newest)
    sub e
    and TRACK_PLACES - 1
    assert Track == 4
    .2 add a, a
    ld e, a
    ld d, 0
    ld iy, track
    add iy, de
    ret

; Give the head its jaws and body.
; in:  ix = head, hl = the first image of its sheet
; uses: bc, de, hl, iy
coil_grow:
    ld (coil_images), hl
    ld (ix + Actor.image), hl
    attach jaw, 0, 0
    attach jaw, 0, 0
    ld (iy + Actor.flags), SPRITE_FLIP_Y
    ld b, COIL_LINKS
.link:
    push bc
    spawn link, in_air
    pop bc
    ld a, b
    add a, DEPTH_BOSS
    ld (iy + Actor.depth), a
    ld a, b
    assert COIL_LAG == 4
    .2 add a, a
    ld (iy + Link.lag), a
    djnz .link
    ret

jaw:
    actor TURN_BOSS, DEPTH_BOSS + 1
    ld a, COIL_JAW
    call coil_picture
    each_frame .bite
    stop
.bite:
    ld a, (frame_count)
    .3 add a, a
    ld de, JAW_SWING
    call from_polar
    ld a, (ix + Actor.flags)
    and SPRITE_FLIP_Y                       ; the other jaw opens the other way
    call nz, negate_hl
    ld b, l
    call actor_parent
    ld a, (iy + Actor.angle)
    add a, b
    ld (ix + Actor.angle), a
    ret

link:
    actor TURN_LINK, DEPTH_BOSS
    box 12, 12, GROUP_BOSS
    each_frame .follow
    stop
.follow:
    ld a, (ix + Link.lag)
    call track_place
    ld de, (iy + Track.x)
    ld (ix + Actor.x), de
    ld a, (iy + Track.y)
    ld (ix + Actor.y), a
    ld a, (iy + Track.angle)
    ld (ix + Actor.angle), a
    ld a, (ix + Link.lag)
    cp COIL_LINKS * COIL_LAG
    ld a, COIL_TAIL
    jr z, .show
    ld a, (track_newest)                    ; a wave runs down the legs
    sub (ix + Link.lag)
    srl a
    add a, (ix + Actor.depth)
    and 3
    add a, COIL_LEGS
.show:
    call coil_picture
    jp enemy_touch

; Show frame a of this centipede's sheet. Uses hl.
coil_picture:
    ld hl, (coil_images)
    call add_hl_a
    ld (ix + Actor.image), hl
    ret

slither:
    repeat 3
    turn 1.4
    wait_random 25, 60
    turn -1.4
    wait_random 25, 60
    again
    done

centipede_prowling:
    ld hl, img_centipede
    call coil_grow
.round:
    stray 0.85
    perform slither
    wind_up
    sound sfx_dash
    accelerate 1.4, 0.1
    chase 60, 2
    jp .round

centipede_hunting:
    ld hl, img_ice_centipede
    call coil_grow
.round:
    stray 1.1
    perform slither
    wind_up
    aim
    fan mote, 3, 18, 1
    sound sfx_volley
    accelerate 1.6, 0.1
    chase 80, 2
    jp .round
