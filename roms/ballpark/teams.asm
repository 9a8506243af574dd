; The teams, their players' builds, and sending them out onto the field.

TEAM_COUNT      equ 4       ; these three are powers of two
BUILD_COUNT     equ 4
SKIN_COUNT      equ 8
FIELDER_PACE    equ round(7.6 * 256)

    struct Team
name        word
shirt       byte
trim        byte
park        word
rival       word
to_beat     byte
haste       byte            ; frames that the rival's pitcher takes off each pitch
    ends

    struct Build
pace        word            ; 8.8 units a frame, on the bases
power       byte
forms       block 3 * Form
    ends

    macro build figure, pace, power
    dw round(pace * 256)
    db power
    detail_forms figure, matchbox
    endm

    section ram
team_number:    ds 1
team:           Team
rival:          Team

    section home
teams:
herons: Team name_herons, ramp_teal,  ramp_navy,  riverside, otters, 3, 0
owls:   Team name_owls,   ramp_gold,  ramp_blue,  stadium,   foxes,  4, 2
otters: Team name_otters, ramp_plum,  ramp_gold,  riverside, owls,   6, 5
foxes:  Team name_foxes,  ramp_red,   ramp_white, stadium,   herons, 8, 8

name_herons:    dz "HERONS"
name_owls:      dz "OWLS"
name_otters:    dz "OTTERS"
name_foxes:     dz "FOXES"

; In batting order.
builds:
    build thin,  14.4, 0
    build heavy, 13.4, 2
    build broad, 13.0, 3
    build stout, 12.2, 4

skins:
    db ramp_fair, ramp_brown, ramp_tan, ramp_fair, ramp_tan, ramp_fair, ramp_brown, ramp_tan

; Make `team_number` the player's team, and go to its park with nobody on base.
; uses: bc, de, hl, ix, iy
teams_load:
    ld a, (team_number)
    ld hl, teams
    ld de, Team
    call record_numbered
    ld de, team
    ld bc, Team
    ldir
    ld hl, (team.rival)
    ld de, rival
    ld bc, Team
    ldir
    ld hl, (team.park)
    call scenery_load

    clear people, Person * PEOPLE
    set_byte ball.state, BALL_HIDDEN
    for_each people, FIELDERS, .fielder
    for_each umpires, UMPIRES, .umpire
    call bases_empty
    jp teams_take_posts

.fielder:
    ld a, b
    add a, a
    add a, b                ; so that neighbours differ
    ld de, (rival.shirt)
    ld c, ramp_grey
    call person_dress
    ld hl, FIELDER_PACE
    ld (ix + Person.pace), hl
    ld (ix + Person.carries), CARRIES_GLOVE
    ret
.umpire:
    ld a, b
    ld de, ramp_black << 8 | ramp_black
    ld c, ramp_grey
    call person_dress
    ld (ix + Detail.weight), WEIGHT_LOW
    ret

; Dress the person at ix as the player's batter number a.
; uses: bc, de, hl
teams_dress_batter:
    ld de, (team.shirt)
    ld c, ramp_white
    ; falls through

; Give a person a build, a skin and a uniform.
; in:  ix = person, a = any number, e = shirt, d = trim, c = trousers
; uses: de, hl
person_dress:
    ld (ix + Instance.ramp_1), e
    ld (ix + Instance.ramp_2), d
    ld (ix + Instance.ramp_4), c
    ld (ix + Detail.weight), WEIGHT_NORMAL
    and SKIN_COUNT - 1
    ld e, a
    ld hl, skins
    call add_hl_a
    set_byte ix + Instance.ramp_3, (hl)
    ld a, e
    and BUILD_COUNT - 1
    ld hl, builds
    ld de, Build
    call record_numbered
    ldi de, (hl)
    ld (ix + Person.pace), de
    ldi a, (hl)
    ld (ix + Person.power), a
    ld (ix + Detail.forms), hl
    ret

; Put the fielders and umpires where they wait for a pitch.
; uses: bc, de, hl, ix, iy
teams_take_posts:
    ld iy, posts
    for_each people, FIELDERS, .fielder
    for_each umpires, UMPIRES, .umpire
    ld ix, pitcher
    act motion_set
    ld (ix + Instance.blend), 0
    ld ix, catcher
    act motion_squat
    ld (ix + Instance.blend), 0
    ld (ix + Detail.weight), WEIGHT_HIGH
    ld ix, umpires
    act motion_ready
    ret
.fielder:
    ld (ix + Detail.weight), WEIGHT_NORMAL
    ld (ix + Person.settled), 0
    load_address motion_ready
    jr .place
.umpire:
    load_address motion_stand
.place:
    call person_place
    ld de, Point
    add iy, de
    ret
