; The six stages
;
; A stage's script belongs to an unseen actor that stands where the boss comes in.

    struct Stage
picture     word            ; the build's layer records
silhouette  word
palette     d24
name        word
music       word
script      word
lure        byte            ; frames that a line may glow before the boss comes for it
title       word
tip         word
    ends

; A row of the table. `art` is the picture's name in cart.toml.
    macro stage number, art, caption, song, patience, advice
    dw bitmap_ _ art _ _layer, bitmap_ _ art _ _silhouette_layer
    d24 palette_ _ art
    dw .name, song, script_ _ art
    db patience
    dw .title, .tip
    section home
.name:
    db caption, 0
.title:
    db "STAGE ", '0' + number, 0
.tip:
    db advice, 0
    endsection
    endm

; Bring in some small enemies.
    macro swarm kind, count
    .(count) spawn kind, in_air
    endm

; The same, in the inward mode only: an island has less shelter than a frame.
    macro swarm_inward kind, count
    ld a, (outward)
    or a
    jr nz, .spared
    swarm kind, count
.spared:
    endm

; After some seconds, bring in a pick-up or a spark.
    macro after delay, kind, path
    wait (delay) * FRAMES_PER_SECOND
    spawn kind, path
    endm

    section ram
stage_number:   ds 1        ; from 0

    section home
stages:
    stage 1, crane,   "THE CRANE",   music_meadow,  90, "CLAIM 75% OF THE NIGHT"
    stage 2, whale,   "THE WHALE",   music_deep,    80, "A LONG LINE LURES THE BOSS"
    stage 3, balloon, "THE BALLOON", music_eclipse, 70, "FENCE IN PICK-UPS TO GATHER THEM"
    stage 4, stag,    "THE STAG",    music_meadow,  70, "TRAP MANY AT ONCE FOR A BIG SCORE"
    stage 5, ship,    "THE CLIPPER", music_deep,    65, "DRAW A LINE TO DODGE A SPARK"
    stage 6, rocket,  "THE ROCKET",  music_eclipse, 60, "SHUT THE BOSS IN TO TAKE IT ALL"
STAGE_COUNT equ ($ - stages) / Stage

; out: iy = the present stage's row
; uses: de, hl
stage_record:
    ld hl, (stage_number)
    ld h, 0
    ld de, Stage
    call multiply
    ex de, hl
    ld iy, stages
    add iy, de
    ret

; Show the present stage's silhouette, or its picture, on layer 0.
; uses: bc, de, hl, iy
stage_show_silhouette:
    call stage_record
    ld hl, (iy + Stage.silhouette)
    jr stage_show_picture.show
stage_show_picture:
    call stage_record
    ld hl, (iy + Stage.picture)
.show:
    ld de, LAYER0
    ld bc, pair(DEPTH_NIGHT, LAYER_PALETTE_1)
    call layer_show
    ld hl, (iy + Stage.palette)
    ld a, (iy + Stage.palette + 2)
    store_address VIDEO_PALETTE_1
    ret

    section banked, bank 1
director:
    actor 0, 0
    place SCREEN_WIDTH / 2, 96
    ld a, (outward)
    or a
    jr z, .placed
    place 64, 72
.placed:
    call stage_record
    ld hl, (iy + Stage.script)
    jp (hl)

script_crane:
    spawn moth, moth_drowsy
    swarm midge, 1
    swarm_inward midge, 1
    after 3, wings, in_air
.more:
    after 8, gem, in_air
    after 10, spark, slow_forward
    after 6, frost, in_air
    after 12, hourglass, in_air
    jp .more

script_whale:
    spawn centipede, centipede_prowling
    swarm midge, 2
    swarm_inward midge, 1
    after 3, wings, in_air
    after 7, heart, in_air
.more:
    after 4, spark, slow_backward
    after 6, frost, in_air
    after 10, gem, in_air
    after 10, hourglass, in_air
    jp .more

script_balloon:
    spawn eclipse, eclipse_waxing
    swarm midge, 2
    swarm hornet, 1
    swarm_inward hornet, 1
    after 3, frost, in_air
.more:
    after 7, spark, slow_forward
    after 3, wings, in_air
    after 10, gem, in_air
    after 10, hourglass, in_air
    jp .more

script_stag:
    spawn moth, moth_furious
    swarm midge, 1
    swarm wisp, 1
    swarm_inward hornet, 1
    after 3, wings, in_air
    after 6, heart, in_air
.more:
    after 2, spark, quick_backward
    after 6, frost, in_air
    after 9, gem, in_air
    after 9, hourglass, in_air
    jp .more

script_ship:
    spawn centipede, centipede_hunting
    swarm hornet, 1
    swarm wisp, 1
    swarm_inward midge, 1
    after 3, wings, in_air
.more:
    after 5, spark, quick_forward
    after 3, frost, in_air
    after 9, gem, in_air
    after 5, spark, slow_backward
    after 5, hourglass, in_air
    jp .more

script_rocket:
    spawn eclipse, eclipse_total
    swarm midge, 1
    swarm hornet, 1
    swarm wisp, 1
    swarm_inward wisp, 1
    swarm_inward midge, 1
    swarm_inward hornet, 1
    after 2, wings, in_air
    after 5, heart, in_air
.more:
    after 2, spark, quick_forward
    after 4, frost, in_air
    after 3, gem, in_air
    after 7, spark, quick_backward
    after 8, hourglass, in_air
    jp .more
