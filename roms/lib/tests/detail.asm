    include "harness.inc"

CROWD   equ 17

    section ram
crowd:  ds Detail * CROWD

    section data
; Models that are only a sphere of a metre, and a count of vertices.
billboard_tall: Model 0, 0, 0, 0, 1, 0, 0, 0, 0, 100
figure_boxy:    Model 0, 0, 0, 0, 64, 0, 0, 0, 0, 100
figure_tall:    Model 0, 0, 0, 0, 200, 0, 0, 0, 0, 100
figure_boxy_vertices equ 64
figure_tall_vertices equ 200

    section home
three_forms:
    detail_forms tall, boxy

    macro expect_form number, form
    expect_byte (crowd + number * Detail + Detail.form), form
    endm

; Stand b figures in a file ahead of the camera, from 30 m away, a metre apart.
line_up:
    ld ix, crowd
    ld hl, 3000
.next:
    ld (ix + Instance.z), hl
    ld de, three_forms
    ld (ix + Detail.forms), de
    ld (ix + Detail.weight), WEIGHT_NORMAL
    ld a, 100 : call add_hl_a
    ld de, Detail : add ix, de
    djnz .next
    ret

choose:
    ld ix, crowd : ld de, Detail : ld b, CROWD
    jp detail_choose

test_spare_vertices_make_the_nearest_full:
    ld b, 6 : call line_up : call choose
    expect_form 1, FORM_FULL
    expect_form 2, FORM_MATCHBOX
    expect_form 6, FORM_NONE
    expect_word detail_vertices, 2 * 200 + 4 * 64
    ret

test_a_crowd_ends_in_billboards:
    ld b, CROWD : call line_up : call choose
    expect_form 9, FORM_MATCHBOX
    expect_form 10, FORM_BILLBOARD
    expect_word detail_vertices, 10 * 64 + 7
    ret

test_those_behind_the_camera_do_not_count:
    ld b, 4 : call line_up
    set_word crowd + Instance.z, -3000
    call choose
    expect_form 0, FORM_NONE
    expect_form 3, FORM_FULL
    expect_byte (detail_in_view), 3
    ret

test_weight_outranks_a_little_size:
    ld b, CROWD : call line_up
    set_byte crowd + Detail.weight, WEIGHT_LOW
    set_byte crowd + 16 * Detail + Detail.weight, WEIGHT_HIGH
    call choose
    expect_form 0, FORM_BILLBOARD
    expect_form 16, FORM_MATCHBOX
    ret

test_a_giant_is_full_but_not_by_the_classic_rule:
    ld b, CROWD : call line_up
    set_word crowd + Instance.z, 300
    call choose
    expect_form 0, FORM_FULL
    expect_word detail_vertices, 200 + 7 * 64 + 9
    set_byte detail_classic, 1
    call choose
    expect_form 0, FORM_MATCHBOX
    ret

test_a_better_form_is_waited_for:
    ld b, 4 : call line_up : call choose
    set_byte crowd + Detail.weight, WEIGHT_ABSENT
    dup DETAIL_PATIENCE - 1
    call choose
    edup
    expect_form 3, FORM_MATCHBOX
    call choose
    expect_form 3, FORM_FULL
    ret

test_drawing_costs_what_was_chosen_and_keeps_the_motion:
    ld b, CROWD : call line_up
    set_byte detail_classic, 1
    set_word crowd + 16 * Detail + Instance.motion, $1234
    call choose
    ld ix, crowd : call detail_draw
    ld ix, crowd + 16 * Detail : call detail_draw
    expect_word GEOMETRY_VERTICES, 64 + 1
    expect_word crowd + 16 * Detail + Instance.motion, $1234
    ret

test_each_figure_in_view_can_change_its_model:
    ld b, 2 : call line_up : call choose
    ld hl, .shrink : call detail_each
    expect_word crowd + Detail + Instance.model, figure_boxy & $ffff
    expect_word crowd + 2 * Detail + Instance.model, 0
    ret
.shrink:
    ld a, FORM_MATCHBOX : call detail_wear
    expect_pair de, 64
    or a
    ret
