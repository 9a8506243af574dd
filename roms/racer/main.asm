; Sundown Karts: three laps of an island, for one player or two.
;
; The race is run as if it were seen from above, by ordinary actors on an ordinary map. Only
; views.asm knows that the island is drawn in perspective.

    define ACTOR_LIMIT 16
    define ACTOR_VARIABLES 28
    define FLOOR_FACINGS 32
    include "lib.asm"

LAPS        equ 3
KART_COUNT  equ 4

    include "karts.asm"
    include "laps.asm"
    include "computer.asm"
    include "effects.asm"
    include "island.asm"
    include "views.asm"
    include "hud.asm"
    include "race.asm"
    include "screens.asm"

    section home
main:
    load_block saved_record, lap_record, 2
    set_byte VIDEO_FADE, 255            ; the title fades in once it is ready
    ld hl, title
    jp scene_start
