; What the bosses share. Each has a weak point, which holds its health; the rest of it is armour.

    struct Boss
health      byte            ; as the bar shows it
full_health byte
last_hit    byte            ; the low byte of the frame
dead        byte
shell       byte            ; SHELL_SEEN or SHELL_SOLID while the middle layer is a boss
shell_hits  byte            ; that its weak point has yet to feel
    ends

CLEAR_BONUS equ 10000
SHELL_SEEN  equ 1
SHELL_SOLID equ 2
BAR_STEP    equ 3       ; points of health a frame

    section ram
boss:   Boss

; Make this actor a boss's weak point. It starts covered.
    macro weak_point size, hits, score
    box size, size, 0
    health hits, boss_beaten
    ld c, (hits) / 4        ; little enough that a drone still shortens the fight
    call enemy_toughen
    set_byte boss.full_health, (ix + Actor.health)
    set_field Enemy.points, score
    each_frame boss_show_health
    endm

; Let a weak point be hurt, or not.
    macro exposed
    ld (ix + Actor.box.groups), GROUP_ENEMY | GROUP_BOSS
    endm

    macro covered
    ld (ix + Actor.box.groups), 0
    endm

; In a timeline: sound the alarm, fight a boss, and end the stage.
    macro fight kind
    perform boss_warning
    spawn kind, in_air
    jp boss_aftermath
    endm

    section banked, bank 1
boss_show_health:
    ld c, (ix + Actor.health)
    ld a, (boss.health)
    ld b, BAR_STEP
    call approach
    ld (boss.health), a
    ret

boss_warning:
    ld a, 4
    call music_fade_out
    repeat 3
    sound sfx_alarm
    headline INK_RED, "WARNING!"
    fade_colour $ff2040
    set_byte VIDEO_FADE, 72
    xor a
    ld b, 2
    call fade_to
    wait 36
    call headline_clear
    wait 14
    again
    tune music_boss
    lane FIELD_MIDDLE
    done

; The weak point's last script. Its parent is the boss's body.
boss_beaten:
    call enemy_beaten
    set_byte boss.health, 0
    set_byte boss.dead, 1
    call music_stop
    call bullets_clear
    call actor_parent
    ld de, boss_explodes
    as_other actor_become
    jp burn_out

boss_explodes:
    ld (ix + Actor.box.groups), 0
    ld (ix + Actor.path.wait), 0
    ld (ix + Enemy.broken), 1
    speed 0
    repeat 18
    shake 3
    call actor_flash
    spawn fireball, far_and_wide
    decorate debris, far_and_wide
    sound_from_here sfx_boom
    wait 6
    again
    ld a, 255
    ld b, 8
    call fade_flash
    shake 8
    sound sfx_die
    call shell_shatter
    picture 0
    each_frame 0
    repeat 12               ; these outlast the flash
    spawn fireball, .large_and_wide
    decorate shock_wave, far_and_wide
    decorate debris, far_and_wide
    wait 5
    again
    vanish
.large_and_wide:
    call far_and_wide
    jp huge

; The rest of a timeline, from when its boss comes in.
boss_aftermath:
    wait 1
    ld a, (boss.dead)
    or a
    jr z, boss_aftermath
    repeat 180
    call bullets_clear
    wait 1
    again
    ld a, (ship_lost)
    or a
    ret nz
    tune music_clear
    headline INK_GOLD, "STAGE CLEAR!"
    text 14, SUBTITLE_ROW, INK_WHITE, "BONUS"
    ld hl, CLEAR_BONUS
    ld bc, pair(7, ' ')
    call text_number
    ld de, CLEAR_BONUS
    call award
    push ix
    ld ix, (player)
    ld de, ship_leave
    call actor_become
    pop ix
    stop
