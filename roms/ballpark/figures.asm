; Drawing the people, each in the form that the library's `detail_choose` can afford for him.
;
; X changes the rule, and Y tints people by form and shows the count. Shadows, the bat and gloves
; are props, and outside the budget.

UMPIRE_CLEARANCE    equ 260 ; nearer than this, the camera is the plate umpire's own eye
METER_ROW           equ 1

    section ram
figures_tinted:     ds 1
meter_stale:        ds 1    ; not 0 when its words must be written again
shadow:             Instance

    section home
bat:    plain_mesh mesh_bat
glove:  plain_mesh mesh_glove

; After a cut, let everyone take his proper form at once.
; uses: bc, de, hl, ix
figures_forget:
    for_each people, PEOPLE, .forget
    ret
.forget:
    ld (ix + Detail.form), FORM_NONE
    ret

; uses: bc, de, hl, ix, iy
figures_draw:
    ld ix, umpires
    ld iy, GEOMETRY_CAMERA_X_FRACTION
    call way_to
    ld de, -UMPIRE_CLEARANCE
    add hl, de
    sbc a, a
    and WEIGHT_LOW
    ld (ix + Detail.weight), a

    ld ix, people
    ld de, Person
    ld b, PEOPLE
    call detail_choose
    set_address shadow.model, mesh_disc
    set_byte shadow.flags, INSTANCE_SHADOW | INSTANCE_MESH
    ld hl, 0
    ld (shadow.scale), hl
    ld hl, figure_draw
    call detail_each
    jp meter_update

; ix = a person in view. Returns no carry.
figure_draw:
    ld a, (figures_tinted)
    or a
    call nz, .tint
    ld (ix + Instance.tint), a
    call detail_draw
    ld a, (ix + Detail.form)
    cp FORM_FULL
    jr z, .full

    set_word shadow.x, (ix + Instance.x)
    set_word shadow.z, (ix + Instance.z)
    set_word GEOMETRY_INSTANCE, shadow
    geometry GEOMETRY_DRAW
    ld a, (ix + Person.carries)
    cp CARRIES_BAT
    jr z, .bat
    or a
    ret

.full:                      ; his matchbox casts a true shadow
    ld a, FORM_MATCHBOX
    call detail_wear
    ld (ix + Instance.flags), INSTANCE_SHADOW | INSTANCE_MESH
    geometry GEOMETRY_DRAW
    ld (ix + Instance.flags), 0

    ld a, (ix + Person.carries)
    or a
    ret z
    cp CARRIES_BAT
    ld hl, glove
    ld a, joint_person_hand_l
    jr nz, .carry
.bat:
    ld a, (ix + Detail.form)
    sub FORM_BILLBOARD      ; which has no joints
    ret z
    ld hl, bat
    ld a, joint_person_hand_r
.carry:
    ld (GEOMETRY_JOINT), a
    ld (GEOMETRY_INSTANCE), ix
    geometry GEOMETRY_ENTER_JOINT
    ld (GEOMETRY_INSTANCE), hl
    geometry GEOMETRY_DRAW
    geometry GEOMETRY_IDENTITY
    or a
    ret

.tint:
    ld hl, .tints - 1
    ld a, (ix + Detail.form)
    call add_hl_a
    ld a, (hl)
    ret
.tints:
    db ramp_teal, ramp_gold, ramp_red

; Read X and Y, and keep the meter at the top of the screen true.
meter_update:
    ld a, (pad_1.pressed)
    ld c, a
    and PAD_X
    ld hl, detail_classic
    xor (hl)
    ld (hl), a
    ld a, c
    and PAD_Y
    ld hl, figures_tinted
    xor (hl)
    ld (hl), a

    ld a, c
    and PAD_X | PAD_Y
    ld hl, meter_stale
    or (hl)
    ld (hl), 0
    call nz, .words
    ld a, (figures_tinted)
    or a
    ret z
    overlay img_bar, SCREEN_WIDTH - img_bar_width / 2, 16
    pen 10, METER_ROW, INK_WHITE
    ld hl, (detail_vertices)
    ld bc, pair(3, ' ')
    call text_number
    pen 29, METER_ROW, INK_WHITE
    ld a, (detail_in_view)
    ld b, 2
    jp text_byte

.words:
    ld e, METER_ROW
    ld b, 2
    call text_clear_rows
    ld a, (detail_classic)
    or a
    jr z, .steady
    text 1, METER_ROW, INK_RED, "CLASSIC"
.steady:
    ld a, (figures_tinted)
    or a
    ret z
    assert DETAIL_BUDGET == 700
    text 13, METER_ROW, INK_WHITE, "/700 VERTICES"
    text 32, METER_ROW, INK_WHITE, "IN VIEW"
    text 10, METER_ROW + 1, INK_RED, "FULL"
    text 15, METER_ROW + 1, INK_GOLD, "MATCHBOX"
    text 24, METER_ROW + 1, INK_CYAN, "BILLBOARD"
    ret
