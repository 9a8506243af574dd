; The inside of sound.asm: channels, their streams, and the lending of voices.
;
; The build turns MML into streams of register writes (the STREAM_ codes of koma.inc), and
; the chip does envelopes, slides and vibrato, so between notes a track costs one count.
;
; Each voice has two channels, the tune's and an effect's. While an effect has the voice, the
; tune's channel writes to a stand-in, which is copied to the voice when the effect ends.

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
pitch       word                ; from sfx_pitch; its high byte is 0 for none
    ends

SOUND_TRACK_SIZE    equ SoundChannel.registers - SoundChannel.priority

    section ram, optional
sound_driver:   ds 2            ; sound_update, once anything has played: the frame loop calls it

    section ram, optional
sound_slots:    ds VOICE_COUNT * SoundSlot
music_tracks:   ds 1            ; 0 when there is no tune
music_paused:   ds 1
music_fade:     ds 1
music_fade_step: ds 1
music_lag:      ds 2            ; 65536ths of a frame, by which the tune's loop has run ahead
sfx_voices:     ds 1            ; a bit for each voice that an effect has
sfx_pan:        ds 1
sfx_starting:   ds 2
sound_state_end:

SOUND_LAST_SLOT equ sound_slots + (VOICE_COUNT - 1) * SoundSlot

    section home, optional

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
    assert STREAM_PAN_FOLLOWS == $80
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
    ld (ix + SoundChannel.held), STREAM_SUSTAINS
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
    cp STREAM_LAG
    jr z, .lag
    cp STREAM_END_EFFECT
    push af
    call z, sfx_give_back
    pop af
    call nz, music_stop
    jr .done

.lag:                           ; in the tune's first track
    ld a, (music_lag)
    add a, (hl)
    ld c, a
    inc hl
    ld a, (music_lag + 1)
    adc a, (hl)
    ld b, a
    ld (music_lag), bc
    inc hl
    jr c, .hold_back
    inc hl
    inc hl
    jp .next
.hold_back:
    ld a, 2                     ; the other tracks have yet to count this frame
    dup VOICE_COUNT - 1, other
    ld (sound_slots + (other + 1) * SoundSlot + SoundSlot.music.wait), a
    edup
    jp .next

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
    ld (ix + SoundSlot.pitch + 1), 0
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
