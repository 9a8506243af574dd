; Music and effects
;
; An effect borrows a voice by priority and gives it back. These routines keep the bank and the
; window. `koma docs sound` says how to write tunes and effects.

    ifndef LIB_SOUND
    define LIB_SOUND
    opt --library=lib
    include "koma.inc"
    include "sound/channels.asm"

; Start an effect, as in `sound sfx_boom`. Uses a, bc, de and hl.
    macro sound effect
    ld hl, effect
    call sfx_play
    endm

; Start a tune, as in `tune music_title`. Uses a, bc, de and hl.
    macro tune song
    ld hl, song
    call music_play
    endm

    section home, optional

; Stop all music and effects.
; uses: af, bc, de, hl
sound_init:
    push ix
    ld hl, sound_slots
    ld de, sound_slots + 1
    ld bc, sound_state_end - sound_slots - 1
    ld (hl), 0
    ldir
    ld ix, sound_slots
    ld hl, VOICE0
    ld a, 1
.voice:
    out (PORT_KEY_OFF), a
    ld (ix + SoundSlot.effect.key), a
    ld (ix + SoundSlot.effect.registers), l
    ld (ix + SoundSlot.effect.registers + 1), h
    ld (ix + SoundSlot.music.key), a
    ld (ix + SoundSlot.music.registers), l
    ld (ix + SoundSlot.music.registers + 1), h
    ld de, Voice
    add hl, de
    ld de, SoundSlot
    add ix, de
    add a, a
    jr nc, .voice
    ld hl, sound_update
    ld (sound_driver), hl
    pop ix
    ret

; Set the driver up, if this is its first use. Keeps hl.
sound_wake:
    ld a, (sound_slots + SoundSlot.effect.key)
    or a
    ret nz
    push hl
    call sound_init
    pop hl
    ret

; Play one frame of music and effects. The library's frame loop calls this by itself.
; uses: af, bc, de, hl
sound_update:
    push ix
    in a, (PORT_BANK)
    push af
    ld a, (sfx_voices)
    or a
    call nz, sfx_update
    ld a, (music_paused)
    or a
    jr nz, .paused
    out (PORT_VOICE_PAUSE), a
    call music_update
.done:
    pop af
    out (PORT_BANK), a
    pop ix
    ret
.paused:
    call music_pause_voices
    jr .done

; Have the chip hold each voice of the tune that no effect has borrowed.
music_pause_voices:
    ld a, (music_tracks)
    ld b, a
    ld hl, 1
    inc b
    jr .count
.track:
    add hl, hl
.count:
    djnz .track
    dec hl                      ; l = a bit for each track
    ld a, (sfx_voices)
    cpl
    and l
    out (PORT_VOICE_PAUSE), a
    ret

; a = sfx_voices
sfx_update:
    ld ix, SOUND_LAST_SLOT + SoundSlot.effect
    ld c, a
.voice:
    sla c
    jr nc, .next
    dec (ix + SoundChannel.wait)
    call z, sound_step
    ld a, (ix + SoundSlot.pitch + 1 - SoundSlot.effect)
    or a
    call nz, sfx_hold_pitch
    inc c
    dec c
    ret z
.next:
    ld de, -SoundSlot
    add ix, de
    jr .voice

; Give channel ix the pitch that sfx_pitch asked for, unless it has just ended. Uses de and hl.
sfx_hold_pitch:
    ld a, (ix + SoundChannel.priority)
    or a
    ret z
    ld hl, (ix + SoundChannel.registers)
    ld de, (ix + SoundSlot.pitch - SoundSlot.effect)
    ld (hl), de             ; Voice.pitch
    ret

music_update:
    ld a, (music_fade_step)
    or a
    call nz, music_fade_further
    ld a, (music_tracks)
    or a
    ret z
    ld b, a
    ld ix, sound_slots + SoundSlot.music
.track:
    dec (ix + SoundChannel.wait)
    call z, sound_step
    ld de, SoundSlot
    add ix, de
    djnz .track
    ret

; a = step
music_fade_further:
    ld hl, music_fade
    add a, (hl)
    jp c, music_stop
    ld (hl), a
    jp music_set_fades

; Stop the tune, and let its notes die away.
; uses: af, bc, de, hl
music_stop:
    ld a, (music_tracks)
    or a
    ret z
    ld b, a
    push ix
    ld ix, sound_slots + SoundSlot.music
    ld de, SoundSlot
.track:
    ld a, (ix + SoundChannel.key)
    out (PORT_KEY_OFF), a
    xor a
    ld (ix + SoundChannel.held), a
    ld (ix + SoundChannel.priority), a
    add ix, de
    djnz .track
    ld (music_tracks), a
    pop ix
    ret

; Give every track the tune's fade, or silence while it is paused.
music_set_fades:
    ld a, (music_tracks)
    or a
    ret z
    ld b, a
    ld a, (music_paused)        ; 0 or SOUND_SILENT
    ld hl, music_fade
    or (hl)
    push ix
    ld ix, sound_slots + SoundSlot.music
    ld de, SoundSlot
.track:
    call sound_set_fade
    add ix, de
    djnz .track
    pop ix
    ret

    section home, optional

; Start a tune from its beginning, at full volume.
; in:  hl = music_NAME
; uses: af, bc, de, hl
music_play:
    call sound_wake
    push hl
    call music_stop
    pop hl
    xor a
    ld (music_paused), a
    ld (music_fade), a
    ld (music_fade_step), a
    ld de, $8000                ; half a frame, so that each pass starts on the nearest
    ld (music_lag), de
    ld c, a
    ld a, (hl)
    inc hl
    ld (music_tracks), a
    ld b, a
    push ix
    ld ix, sound_slots + SoundSlot.music
.track:
    call sound_start_channel
    ld de, SoundSlot
    add ix, de
    djnz .track
    pop ix
    ret

    section home, optional

; Hold the tune where it is, in silence, even in the middle of a note. Effects go on.
; uses: af, bc, de, hl
music_pause:
    ld a, SOUND_SILENT
    ld (music_paused), a
    jp music_set_fades

; Go on with a paused tune.
; uses: af, bc, de, hl
music_resume:
    xor a
    ld (music_paused), a
    jp music_set_fades

    section home, optional

; Set the volume of the tune that is playing, and end any fade.
; in:  a = volume, 255 for full
; uses: af, bc, de, hl
music_volume:
    cpl
    ld (music_fade), a
    xor a
    ld (music_fade_step), a
    jp music_set_fades

    section home, optional

; Turn the tune down each frame, and stop it once it is silent.
; in:  a = how much a frame, of 255
music_fade_out:
    ld (music_fade_step), a
    ret

    section home, optional

; Say whether there is a tune, paused or not.
; out: nz if so
; uses: af
music_playing:
    ld a, (music_tracks)
    or a
    ret

    section home, optional

; Start an effect, or start it again if it is playing.
; in:  hl = sfx_NAME
; uses: af, bc, de, hl
sfx_play:
    xor a

; Start an effect to one side. One that sets its own pan keeps that.
; in:  hl = sfx_NAME, a = pan, from -127 (left) to 127
; uses: af, bc, de, hl
sfx_play_at:
    push af
    call sound_wake
    pop af
    ld (sfx_pan), a
    ld (sfx_starting), hl
    push ix
    ld b, (hl)
    inc hl
.track:                         ; hl = its entry, b = its part
    push hl
    ld c, (hl)
    call sfx_choose_voice
    call nc, sfx_borrow
    pop hl
    jr c, .done
    ld a, (sfx_pan)
    ld c, a
    call sound_start_channel
    djnz .track
.done:
    pop ix
    ret

    section home, optional

; Stop an effect, and let it die away.
; in:  hl = sfx_NAME
; uses: af, bc, de, hl
sfx_stop:
    ld de, sfx_release
    jp sfx_each_channel

; Stop every effect, and let them die away.
; uses: af, bc, de, hl
sfx_stop_all:
    push ix
    ld ix, sound_slots + SoundSlot.effect
    ld de, SoundSlot
    ld b, VOICE_COUNT
.voice:
    ld a, (ix + SoundChannel.priority)
    or a
    call nz, sfx_release
    add ix, de
    djnz .voice
    pop ix
    ret

; Key channel ix off, and end it when its tail has died away. Keeps bc and de.
sfx_release:
    ld a, (ix + SoundChannel.stream + 1)
    cp high BANK_START
    ret c                       ; it is already ending
    ld a, (ix + SoundChannel.key)
    out (PORT_KEY_OFF), a
    ld a, (ix + SoundChannel.tail)
    inc a                       ; this frame's update counts one; 0 waits 256
    ld (ix + SoundChannel.wait), a
    ld (ix + SoundChannel.stream), low .end
    ld (ix + SoundChannel.stream + 1), high .end
    ret
.end:
    db STREAM_END_EFFECT

    section home, optional

; Set the volume of an effect that is playing.
; in:  hl = sfx_NAME, a = volume, 255 for full
; uses: af, bc, de, hl
sfx_volume:
    cpl
    ld c, a
    ld de, sound_set_fade
    jp sfx_each_channel

    section home, optional

; Play an effect that has started at one pitch, whatever its notes: for an engine or a siren.
; in:  hl = sfx_NAME, de = semitones in 8.8, from 1 to 127: 60 is middle C
; uses: af, bc, de, hl
sfx_pitch:
    ld (sfx_new_pitch), de
    ld de, .set
    jp sfx_each_channel
.set:
    ld hl, (sfx_new_pitch)
    ld (ix + SoundSlot.pitch - SoundSlot.effect), hl
    ret

    section ram, optional
sfx_new_pitch:  ds 2

    section home, optional

; Call de with ix at each channel that plays effect hl, and a = c. It must keep bc and de.
sfx_each_channel:
    push ix
    ld ix, sound_slots + SoundSlot.effect
    ld b, VOICE_COUNT
.voice:
    push hl
    ld a, (ix + SoundSlot.playing - SoundSlot.effect)
    cp l
    jr nz, .next
    ld a, (ix + SoundSlot.playing + 1 - SoundSlot.effect)
    cp h
    ld a, c
    call z, .call
.next:
    ld hl, SoundSlot
    ex de, hl
    add ix, de
    ex de, hl
    pop hl
    djnz .voice
    pop ix
    ret
.call:
    push de
    ret

    endif
