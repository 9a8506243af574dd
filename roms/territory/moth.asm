; The moth
;
; It flutters about, and shakes a ring of dust from its wings.

    section banked, bank 1
moth:
    boss_body 30
    each_frame .bank
    stop
.bank:                                      ; it leans into its flight
    ld hl, (ix + Actor.velocity_x)
    .3 add hl, hl
    ld a, h
    ld b, 1
    jp actor_swing

flutter:
    repeat 3
    turn 0.7
    wait_random 30, 60
    turn -0.7
    wait_random 30, 60
    again
    done

moth_drowsy:
    animate anim_moth
.round:
    stray 0.8
    perform flutter
    wind_up
    aim
    ring mote, 5, 0.8
    sound sfx_volley
    wait 30
    jp .round

moth_furious:
    animate anim_death_moth
.round:
    stray 1.1
    perform flutter
    wind_up
    aim
    ring mote, 7, 0.9
    sound sfx_volley
    brood midge
    stray 1.1
    wait 120
    wind_up
    charge 3
    sound sfx_dash
    accelerate 0.8, 0.03
    wait 70
    jp .round
