; Stage 3: inside the reef. Walls of cells grow back behind the ship; then a race for the shutters.

RACE_START      equ 4200    ; the frame on which the scroll speeds up, and the scroll then
RACE_SPEED      equ 3
BRAIN_ROOM_X    equ 364 * TILE_SIZE
LAST_DOOR       equ 358     ; its column

; As `at_column`, for the race.
    macro at_race_column column
    at RACE_START + ((column) * TILE_SIZE + ENTRY_SCROLL - RACE_START) / RACE_SPEED
    endm

    section banked, bank 1
stage_nerve:
    begin_stage 3, "THE DEEP NERVE", scenery_flesh
    scroll 1
    perform stage_title
    strays 26, 70
    at 120 : lane 70 : school 5, path_sine
    at_column 39 : lane 112 : spawn polyp, on_floor
    at 330 : lane 150 : school 5, path_loop
    at_column 47 : lane 112 : spawn polyp, on_ceiling
    at 480 : lane 112 : trickle jelly, 4, 30, in_air
    at_column 61 : lane 112 : spawn turret, on_floor : spawn turret, on_ceiling
    at_column 73 : spawn polyp, on_floor
    at 860 : lane 90 : school 4, path_straight
    at_column 86 : lane 112 : spawn hatch, on_floor
    at_column 91 : spawn polyp, on_ceiling
    at 1180 : lane 150 : spawn eel, in_air
    at 1300 : lane 60 : spawn urchin, in_air
    at_column 110 : lane 112 : spawn crab, on_ceiling
    at_column 113 : spawn polyp, on_floor
    at 1640 : lane 60 : spawn puffer, in_air
    at 1720 : lane 160 : spawn ray, in_air
    at 1780 : perform warn_of_ambush
    at 1850 : lane 36 : wave minnow, 6, path_ambush : lane 188 : wave minnow, 6, path_ambush

    at 2048 : checkpoint
    strays 24, 65
    at 2070 : lane 80 : school 4, path_straight
    at 2140 : lane 140 : school 4, path_straight
    at_column 168 : lane 112 : spawn turret, on_floor
    at_column 173 : spawn hatch, on_ceiling
    at 2500 : lane 112 : school 4, path_straight
    at_column 190 : lane 112 : spawn polyp, on_floor : spawn turret, on_ceiling
    at 2780 : lane 140 : trickle jelly, 3, 30, in_air
    at_column 203 : lane 112 : spawn crab, on_floor
    at 2980 : lane 112 : spawn eel, in_air
    at_column 216 : lane 112 : spawn polyp, on_floor : spawn polyp, on_ceiling
    at 3300 : lane 80 : spawn urchin, in_air
    at_column 237 : lane 112 : spawn hatch, on_floor
    at 3520 : lane 112 : spawn angler, in_air
    at 3700 : lane 50 : trickle dart, 3, 30, in_air
    at 3820 : lane 170 : trickle dart, 3, 30, in_air

    at 3968 : checkpoint
    at 3990 : lane 80 : school 3, path_straight
    at 4050 : lane 140 : school 3, path_straight
    at 4090 : lane 112 : wave minnow, 6, path_sine
    at RACE_START - 60
    sound sfx_alarm
    headline INK_RED, "DOORS CLOSING!"
    centred SUBTITLE_ROW, INK_WHITE, "FLY FORWARD >>"
    at RACE_START : scroll RACE_SPEED : spawn alarm_light, in_air
    wait 50
    call headline_clear
    lane 80 : wave minnow, 5, path_straight
    at_race_column 300 : door .slowly
    at_race_column 310 : lane 140 : trickle urchin, 3, 30, in_air
    at_race_column 322 : lane 112 : school 5, path_straight
    at_race_column 328 : door .briskly
    at_race_column 340 : lane 112 : spawn polyp, on_floor
    at_race_column 343 : spawn turret, on_ceiling
    at_race_column LAST_DOOR : door .last
    sound sfx_alarm
    scroll 2
    wait (BRAIN_ROOM_X - (LAST_DOOR * TILE_SIZE + ENTRY_SCROLL)) / 2
    scroll_stop

    checkpoint
    lane 80 : spawn capsule, in_air
    lane 144 : spawn capsule, in_air
    fight brain

.slowly:
    shut_in 130
.briskly:
    shut_in 105
.last:
    shut_in 100

; The whole screen throbs red for as long as the race lasts.
alarm_light:
    actor TURN_EFFECT, 0
.throb:
    call fade_busy          ; an explosion's flash comes first
    jr nz, .rest
    fade_colour $ff1030
    set_byte VIDEO_FADE, 56
    xor a
    ld b, 1
    call fade_to
.rest:
    wait 1
    ld a, (terrain.speed + 1)
    or a
    jr nz, .throb
    vanish
