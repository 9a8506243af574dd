; Music and effects. The build turns MML into streams of register writes (cart/audio/stream.py
; gives the format), and the chip does envelopes, slides and vibrato, so between notes a track
; costs one count.
;
; Each voice has two channels, the tune's and an effect's. While an effect has the voice, the
; tune's channel writes to a stand-in, which is copied to the voice when the effect ends.

    ifndef LIB_SOUND
    define LIB_SOUND
    include "koma.inc"

STREAM_SET          equ $80     ; plus a register's offset. Below this, a note to strike.
STREAM_LOAD         equ $90
STREAM_RELEASE      equ $91
STREAM_WAIT         equ $92
STREAM_JUMP         equ $93
STREAM_END_EFFECT   equ $94     ; and after it, the end of a tune

SOUND_PRESET_SIZE   equ Voice.pan
SOUND_VOICE_SIZE    equ Voice.fade + 1
SOUND_SILENT        equ 255     ; as a fade

    struct SoundChannel
wait        byte                ; frames until the stream is read again
priority    byte                ; 0 while the channel is idle
tail        byte                ; frames that its notes take to die away
bank        byte
stream      word
registers   word                ; the voice, or its stand-in
key         byte                ; the voice's bit; 0 while it is lent
held        byte                ; a note is on
sustains    byte                ; bit 0: ... and is worth striking again part-way through
    ends

    struct SoundSlot            ; one voice
music       SoundChannel
effect      SoundChannel
playing     word                ; which effect
part        byte                ; and which of its tracks
stand_in    block SOUND_VOICE_SIZE
    ends

SOUND_TRACK_SIZE    equ SoundChannel.registers - SoundChannel.priority

    section ram, optional
sound_driver:   ds 2            ; sound_update, once anything has played: the frame loop calls it

    section ram, optional
sound_slots:    ds VOICE_COUNT * SoundSlot
sound_state:
music_tracks:   ds 1            ; 0 when there is no tune
music_paused:   ds 1
music_fade:     ds 1
music_fade_step: ds 1
sfx_voices:     ds 1            ; a bit for each voice that an effect has
sfx_pan:        ds 1
sfx_starting:   ds 2
sound_state_end:

SOUND_LAST_SLOT equ sound_slots + (VOICE_COUNT - 1) * SoundSlot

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
    call z, music_update
    pop af
    out (PORT_BANK), a
    pop ix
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
    inc c
    dec c
    ret z
.next:
    ld de, -SoundSlot
    add ix, de
    jr .voice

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

; Run the stream of channel ix as far as its next wait. Keeps bc.
sound_step:
    push bc
    ld a, (ix + SoundChannel.bank)
    out (PORT_BANK), a
    ld l, (ix + SoundChannel.stream)
    ld h, (ix + SoundChannel.stream + 1)
    ld e, (ix + SoundChannel.registers)
    ld d, (ix + SoundChannel.registers + 1)
.next:                          ; hl = stream, de = registers
    ld a, (hl)
    inc hl
    cp STREAM_LOAD
    jr c, .write
    jr nz, .control
    ld a, (hl)
    inc hl
    push hl
    ld h, (hl)
    ld l, a                     ; hl = preset
    rept SOUND_PRESET_SIZE
    ldi
    endr
    ld a, (hl)
    ld (ix + SoundChannel.sustains), a
    rlca
    jr nc, .loaded
    inc hl
    ldi                         ; Voice.pan
.loaded:
    pop hl
    inc hl
.strike:
    ld a, (ix + SoundChannel.key)
    out (PORT_KEY_ON), a
    ld (ix + SoundChannel.held), 1
.wait:
    ld a, (hl)
    inc hl
    ld (ix + SoundChannel.wait), a
    ld (ix + SoundChannel.stream), l
    ld (ix + SoundChannel.stream + 1), h
.done:
    pop bc
    ret

.write:
    cp STREAM_SET
    jr nc, .set
    inc de                      ; the whole semitones of Voice.pitch
    ld (de), a
    jp .strike
.set:
    sub STREAM_SET
    add a, e
    ld c, a
    adc a, d
    sub c
    ld b, a                     ; bc = de + a
    ld a, (hl)
    inc hl
    ld (bc), a
    jp .next

.control:
    cp STREAM_WAIT
    jr z, .wait
    jr nc, .leave
    ld a, (ix + SoundChannel.key)
    out (PORT_KEY_OFF), a
    ld (ix + SoundChannel.held), 0
    jp .wait

.leave:
    cp STREAM_END_EFFECT
    jr nc, .end
    ld a, (hl)                  ; STREAM_JUMP
    inc hl
    ld h, (hl)
    ld l, a
    jp .next
.end:
    push af
    call z, sfx_give_back
    pop af
    call nz, music_stop
    jr .done

; Start channel ix on the track entry at hl, and return the next entry. c = pan.
sound_start_channel:
    push bc
    push ix
    pop de
    ld a, 1
    ld (de), a                  ; SoundChannel.wait
    inc de
    ld bc, SOUND_TRACK_SIZE
    ldir
    pop bc
    push hl
    xor a
    ld (ix + SoundChannel.held), a
    ld l, (ix + SoundChannel.registers)
    ld h, (ix + SoundChannel.registers + 1)
    ld de, Voice.volume
    add hl, de
    ld (hl), a                  ; so that whatever was dying away is cut short
    ld e, Voice.pan - Voice.volume
    add hl, de
    ld (hl), c
    inc hl
    ld (hl), a                  ; Voice.fade
    ld a, (ix + SoundChannel.key)
    out (PORT_KEY_OFF), a
    pop hl
    ret

; Set the fade of channel ix to a. Keeps a, bc and de.
sound_set_fade:
    push de
    ld l, (ix + SoundChannel.registers)
    ld h, (ix + SoundChannel.registers + 1)
    ld de, Voice.fade
    add hl, de
    ld (hl), a
    pop de
    ret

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

; The effect on channel ix is over: the tune has the voice again. Keeps ix.
sfx_give_back:
    push ix
    ld de, -SoundSlot.effect
    add ix, de                  ; ix = the slot
    xor a
    ld (ix + SoundSlot.effect.priority), a
    ld (ix + SoundSlot.playing), a
    ld (ix + SoundSlot.playing + 1), a
    ld l, (ix + SoundSlot.music.registers)
    ld h, (ix + SoundSlot.music.registers + 1)
    ld e, (ix + SoundSlot.effect.registers)
    ld d, (ix + SoundSlot.effect.registers + 1)
    ld (ix + SoundSlot.music.registers), e
    ld (ix + SoundSlot.music.registers + 1), d
    ld bc, SOUND_VOICE_SIZE
    ldir
    ld c, (ix + SoundSlot.effect.key)
    ld (ix + SoundSlot.music.key), c
    ld a, (sfx_voices)
    xor c
    ld (sfx_voices), a
    ld a, (ix + SoundSlot.music.held)
    and (ix + SoundSlot.music.sustains)
    pop ix
    ret z
    ld a, c
    out (PORT_KEY_ON), a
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

; Hold the tune where it is, in silence. Effects go on.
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

; Start an effect to one side.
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

; Find the slot for part b of the starting effect, whose priority is c. Keeps b.
; Returns it in hl, or carry if every voice has something more important.
sfx_choose_voice:
    ld ix, sound_slots
    ld hl, 0
    push hl                     ; the best so far
    ld hl, (sfx_starting)
    ld de, SoundSlot
.voice:
    ld a, (ix + SoundSlot.effect.priority)
    or a
    jr nz, .lent
    ld a, (ix + SoundSlot.music.priority)
.compare:
    cp c
    jr z, .better
    jr nc, .next
.better:
    ld c, a
    pop af
    push ix
.next:
    bit VOICE_COUNT - 1, (ix + SoundSlot.effect.key)
    add ix, de
    jr z, .voice
    pop hl
    ld a, h
    cp 1
    ret
.lent:
    ld a, (ix + SoundSlot.playing)
    cp l
    jr nz, .other
    ld a, (ix + SoundSlot.playing + 1)
    cp h
    jr nz, .other
    ld a, (ix + SoundSlot.part)
    cp b
    jr nz, .next                ; an effect does not take voices from itself
    ex (sp), ix
    pop hl
    ret
.other:
    ld a, (ix + SoundSlot.effect.priority)
    jr .compare

; Give slot hl to part b of the starting effect. Returns its channel in ix, and no carry. Keeps b.
sfx_borrow:
    push hl
    pop ix
    ld de, (sfx_starting)
    ld (ix + SoundSlot.playing), e
    ld (ix + SoundSlot.playing + 1), d
    ld (ix + SoundSlot.part), b
    ld a, (ix + SoundSlot.music.key)
    or a
    jr z, .lent
    ld de, SoundSlot.stand_in
    add hl, de
    ex de, hl
    ld hl, sfx_voices
    or (hl)
    ld (hl), a
    ld l, (ix + SoundSlot.music.registers)
    ld h, (ix + SoundSlot.music.registers + 1)
    ld (ix + SoundSlot.music.registers), e
    ld (ix + SoundSlot.music.registers + 1), d
    ld (ix + SoundSlot.music.key), 0
    push bc
    ld bc, SOUND_VOICE_SIZE
    ldir
    pop bc
.lent:
    ld de, SoundSlot.effect
    add ix, de
    or a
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
