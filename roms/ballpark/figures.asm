; Drawing the people, each in the form that the library's `detail_choose` can afford for him.
;
; Shadows, the bat and gloves are props, and outside the budget.

UMPIRE_CLEARANCE    equ 260 ; nearer than this, the camera is the plate umpire's own eye

    section ram
figures_tinted:     ds 1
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
