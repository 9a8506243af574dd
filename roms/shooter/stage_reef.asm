; Stage 1: over the sea at dusk. It is gentle, and rich in capsules.

    section banked, bank 1
stage_reef:
    begin_stage 1, "DUSK REEF", scenery_dusk
    scroll 1
    lane 112 : school 4, path_sine
    perform stage_title
    at 130 : lane 48 : school 6, path_hook
    at 190 : lane 176 : wave minnow, 7, path_hook
    at 250 : lane 112 : school 6, path_sine
    at 380 : lane 36 : wave minnow, 8, path_loop : lane 188 : school 7, path_loop
    at 520 : lane 40 : wave minnow, 6, path_cross : lane 184 : school 5, path_cross
    at 640 : strays 14, 90
    at 680 : lane 70 : spawn dart, in_air
    at 710 : lane 140 : spawn dart, in_air
    at 760 : lane 36 : wave minnow, 8, path_plunge
    at_column 71 : lane 112 : spawn turret, on_floor
    at 860 : lane 90 : spawn ray, in_air
    at_column 84 : lane 112 : spawn turret, on_floor
    at 1060 : lane 50 : trickle jelly, 3, 40, in_air
    at 1170 : lane 44 : wave minnow, 8, path_straight
    at_column 98 : lane 112 : spawn hatch, on_floor
    at 1330 : lane 40 : school 6, path_plunge
    at_column 108 : lane 112 : spawn crab, on_floor
    at 1480 : lane 60 : school 5, path_sine
    at_column 119 : lane 112 : spawn crab, on_floor
    at 1620 : lane 50 : spawn dart, in_air
    at 1645 : lane 100 : spawn dart, in_air
    at 1670 : lane 150 : spawn dart, in_air
    at 1760 : lane 80 : spawn ray, in_air
    at 1900 : lane 150 : wave minnow, 6, path_sine

    at 2048 : checkpoint
    strays 18, 75
    at 2080 : lane 50 : school 4, path_hook
    at_column 157 : lane 112 : spawn turret, on_floor
    at 2200 : lane 150 : school 4, path_loop
    at_column 165 : lane 112 : spawn turret, on_ceiling
    at_column 169 : spawn crab, on_floor
    at 2420 : lane 60 : spawn urchin, in_air
    at_column 182 : lane 80 : spawn turret, on_floor
    at 2600 : lane 60 : school 5, path_straight
    at 2700 : lane 130 : wave minnow, 8, path_sine
    at_column 195 : lane 112 : spawn hatch, on_ceiling
    at_column 200 : spawn crab, on_floor
    at 2900 : lane 150 : trickle jelly, 4, 36, in_air
    at_column 215 : lane 112 : spawn turret, on_ceiling
    at_column 220 : spawn turret, on_floor
    at 3200 : lane 90 : school 6, path_sine
    at_column 227 : lane 112 : spawn hatch, on_floor
    at 3420 : lane 100 : spawn angler, in_air
    at 3700 : lane 30 : wave minnow, 5, path_straight
    at 3860 : lane 190 : wave minnow, 5, path_straight

    at 4096 : checkpoint
    strays 18, 65
    at 4120 : lane 50 : school 5, path_cross
    at 4220 : lane 170 : school 5, path_cross
    at_column 291 : lane 112 : spawn turret, on_floor : spawn turret, on_ceiling
    at 4380 : lane 80 : spawn puffer, in_air
    at_column 303 : lane 112 : spawn crab, on_floor
    at 4560 : lane 100 : school 5, path_straight
    at_column 314 : lane 112 : spawn hatch, on_floor : spawn turret, on_ceiling
    at 4780 : lane 70 : spawn urchin, in_air
    at 4850 : lane 130 : spawn urchin, in_air
    at_column 331 : lane 112 : spawn turret, on_floor : spawn crab, on_ceiling
    at 5050 : lane 60 : spawn ray, in_air
    at 5110 : lane 160 : spawn ray, in_air
    at 5330 : lane 30 : wave minnow, 8, path_plunge : lane 190 : wave minnow, 8, path_plunge

    at 5520 : checkpoint
    at 5540 : lane 60 : school 3, path_sine
    at 5600 : lane 160 : school 3, path_sine
    at 5720 : fight star
