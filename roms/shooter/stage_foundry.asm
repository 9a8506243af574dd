; Stage 2: a drowned factory. The ways are narrow, and the machines still run.

    section banked, bank 1
stage_foundry:
    begin_stage 2, "SUNKEN FOUNDRY", scenery_water
    scroll 1
    perform stage_title
    strays 26, 70
    at 120 : lane 60 : school 5, path_loop
    at_column 38 : lane 112 : spawn turret, on_floor : spawn turret, on_ceiling
    at 300 : lane 90 : spawn eel, in_air
    at_column 46 : lane 80 : spawn turret, on_floor
    at_column 53 : lane 112 : spawn crab, on_floor : spawn crab, on_ceiling
    at_column 60 : lane 140 : spawn turret, on_ceiling
    at 660 : lane 150 : school 5, path_straight
    at_column 68 : lane 112 : spawn hatch, on_floor

    at_column 80 : lane 60 : spawn turret, on_floor             ; the island: over or under
    at_column 83 : lane 170 : spawn turret, on_ceiling
    at 1020 : lane 56 : school 5, path_straight
    at_column 88 : lane 60 : spawn crab, on_floor : lane 170 : spawn hatch, on_floor
    at 1130 : lane 168 : school 5, path_straight
    at_column 92 : lane 60 : spawn turret, on_ceiling
    at 1260 : lane 70 : spawn urchin, in_air
    at 1300 : lane 140 : spawn urchin, in_air
    at_column 110 : lane 70 : spawn turret, on_floor
    at 1480 : lane 60 : spawn puffer, in_air
    at_column 122 : lane 140 : spawn turret, on_ceiling
    at 1700 : lane 140 : spawn eel, in_air
    at 1730 : perform warn_of_ambush
    at 1800 : lane 36 : wave minnow, 6, path_ambush
    at 1860 : lane 188 : wave minnow, 6, path_ambush

    at 2048 : checkpoint
    strays 24, 65
    at 2080 : lane 60 : school 4, path_sine
    at 2160 : lane 130 : school 4, path_sine
    at_column 163 : lane 112 : spawn hatch, on_floor
    at_column 172 : spawn hatch, on_ceiling
    at 2460 : lane 112 : school 4, path_straight

    at_column 184 : lane 0 : spawn piston, in_air               ; the stamping mill
    at_column 192 : lane 224 : spawn piston, in_air
    at_column 196 : lane 112 : spawn turret, on_ceiling
    at_column 200 : lane 0 : spawn piston, in_air
    at 2900 : lane 112 : school 4, path_straight
    at_column 208 : lane 224 : spawn piston, in_air
    at_column 212 : lane 112 : spawn crab, on_floor
    at_column 216 : lane 0 : spawn piston, in_air
    at_column 219 : spawn piston, in_air
    at 3220 : lane 112 : trickle jelly, 3, 40, in_air
    at_column 228 : lane 224 : spawn piston, in_air
    at_column 231 : spawn piston, in_air
    at_column 236 : lane 112 : spawn turret, on_floor : spawn turret, on_ceiling
    at_column 241 : lane 0 : spawn piston, in_air
    at_column 248 : lane 224 : spawn piston, in_air
    at 3700 : lane 112 : spawn angler, in_air

    at 4096 : checkpoint
    strays 24, 55
    at 4120 : lane 112 : school 5, path_sine
    at_column 284 : lane 112 : spawn turret, on_floor : spawn turret, on_ceiling
    at 4260 : lane 150 : school 4, path_straight
    at_column 294 : lane 40 : spawn turret, on_floor : lane 112 : spawn turret, on_ceiling
    at 4420 : lane 60 : spawn ray, in_air
    at_column 306 : lane 100 : spawn hatch, on_floor : lane 190 : spawn crab, on_floor
    at 4640 : lane 60 : spawn eel, in_air
    at 4740 : lane 60 : trickle dart, 3, 24, in_air
    at_column 326 : lane 90 : spawn turret, on_floor
    at 4960 : lane 112 : spawn puffer, in_air
    at_column 338 : lane 140 : spawn turret, on_ceiling
    at 5160 : lane 70 : spawn eel, in_air
    at 5240 : lane 160 : spawn eel, in_air
    at 5400 : lane 40 : wave minnow, 6, path_cross : lane 184 : wave minnow, 6, path_cross

    at 5640 : checkpoint
    at 5650 : lane 60 : school 3, path_hook
    at 5700 : lane 160 : school 3, path_hook
    at 5790 : fight nautilus
