"""roms/lib/sound.asm, by what is heard."""

from functools import cache
from itertools import groupby

import numpy as np
import pytest
from pytest import approx

from console import Machine
from console.voices import voices
from tests.listening import cart_of_files, frames_of, listen, loudness, note_of, sine, wav_file
from tests.roms.lib.sound_driver import DRIVER_CART, Driver, busiest_frame
from tests.roms.playing import FRAME_T_STATES

EFFECTS = """
@sine
effect low    { priority 2  o5 c }
effect high   { priority 9  o5 e }
effect other  { priority 2  o5 d }
effect chord  { track { o6 c } track { o6 g } }
effect ring   { @{ envelope 0 0 100 20 } o5 a8 }
effect crowd  { @rumble{ envelope 5 0 100 10 } c8 loop _d8 _c8 }
"""
FULL = "@sine" + "".join(
    f" track {{ priority {9 if n else 2} o3 {k}1^1 }}" for n, k in enumerate("cdefgab")
)


@cache
def cart():
    return cart_of_files(
        {
            "cart.toml": """
                music = { scale = "scale.mml", full = "full.mml", drums = "drums.mml" }
                effects = { all = "effects.mml", lone = "lone.mml" }
                samples.beep = "beep.wav"
                samples.hum = { file = "beep.wav", loop = true, rate = 8000 }
            """,
            "main.asm": DRIVER_CART + "    dw music_scale, music_full, music_drums, sfx_lone\n"
            "    dw sfx_low, sfx_high, sfx_other, sfx_chord\n"
            "    dw sfx_ring, sfx_crowd, sfx_beep, sfx_hum",
            "scale.mml": "@sine loop c d e f",
            "full.mml": FULL + " track { priority 3 @saw p8 o2 g1 v6 a1 }",
            "drums.mml": "track { @sine{ envelope 0 200 0 0 } c1 }" * 8,
            "effects.mml": EFFECTS,
            "lone.mml": "@{ sample beep } >c",
            "beep.wav": wav_file(sine(880, 0.25), 48_000),
        }
    )


@pytest.fixture
def driver():
    return Driver(Machine(cart()))


def sounding(driver):
    """The note on each voice, after a few more frames."""
    driver.machine.run_frames(2)
    return [round(v.pitch) if v.stage == "held" else None for v in voices(driver.machine)]


def test_effects_take_idle_voices_from_the_top(driver):
    driver.call("music_play", "music_scale").call("sfx_play", "sfx_low")
    driver.call("sfx_play", "sfx_chord")
    assert sounding(driver) == [60, None, None, None, None, 91, 84, 72]


def test_an_effect_played_again_starts_again_on_its_own_voices(driver):
    driver.call("sfx_play", "sfx_chord").machine.run_frames(20)
    driver.call("sfx_play", "sfx_chord").machine.run_frames(20)
    assert sounding(driver) == [None] * 6 + [91, 84]


def test_an_effect_borrows_the_least_important_voice_and_gives_it_back_mid_note(driver):
    chord = sounding(driver.call("music_play", "music_full"))
    assert sounding(driver.call("sfx_play", "sfx_low")) == [72, *chord[1:]]
    assert sounding(driver.call("sfx_play", "sfx_other")) == [74, *chord[1:]]
    assert sounding(driver.call("sfx_play", "sfx_high")) == [76, *chord[1:]]
    assert sounding(driver.call("sfx_play", "sfx_low")) == [76, *chord[1:]]
    driver.machine.run_frames(30)
    assert sounding(driver) == chord


def test_a_track_keeps_time_and_settings_while_its_voice_is_lent(driver):
    driver.call("music_play", "music_full").machine.run_frames(110)
    assert sounding(driver.call("sfx_play", "sfx_chord"))[7] == 91
    driver.machine.run_frames(35)
    voice = voices(driver.machine)[7]
    assert (voice.pitch, voice.wave, voice.left, round(voice.right, 2)) == (45, "saw", 0, 0.4)


def test_a_dying_note_is_not_struck_again_when_its_voice_comes_back(driver):
    driver.call("music_play", "music_drums").call("sfx_play", "sfx_low").machine.run_frames(35)
    assert sounding(driver) == [60] * 7 + [None]


def test_an_effect_keeps_its_voice_through_its_release(driver):
    heard = listen(driver.call("sfx_play", "sfx_ring").machine, 40)
    assert note_of(frames_of(heard, 18, 28)) == approx(81, abs=0.05)
    assert not frames_of(heard, 35, 40).any()


def test_a_looping_effect_plays_until_it_is_stopped(driver):
    heard = listen(driver.call("sfx_play", "sfx_crowd").machine, 200)
    assert min(loudness(frames_of(heard, n, n + 2)) for n in range(6, 198)) > 2000
    quiet = listen(driver.call("sfx_volume", "sfx_crowd", a=64).machine, 60)
    assert loudness(quiet) / loudness(heard) == approx(0.25, abs=0.03)
    heard = listen(driver.call("sfx_stop", "sfx_crowd").machine, 20)
    assert (frames_of(heard, 5, 6).any(), frames_of(heard, 11, 20).any()) == (True, False)


def test_an_effect_can_be_placed_to_one_side(driver):
    heard = listen(driver.call("sfx_play_at", "sfx_low", a=-127).machine, 10)
    assert heard.any(axis=0).tolist() == [True, False]


def test_a_sample_is_an_effect_and_an_instrument(driver):
    heard = listen(driver.call("sfx_play", "sfx_beep").machine, 20)
    assert note_of(frames_of(heard, 0, 14)) == approx(81, abs=0.02)
    assert not frames_of(heard, 15, 20).any()
    heard = listen(driver.call("sfx_play", "sfx_lone").machine, 40)
    assert note_of(frames_of(heard, 0, 7)) == approx(93, abs=0.02)
    heard = listen(driver.call("sfx_play", "sfx_hum").machine, 100)
    assert note_of(frames_of(heard, 70, 100)) == approx(81, abs=0.02)


def test_a_pause_is_silent_but_for_effects_and_loses_no_time(driver):
    driver.call("music_play", "music_scale").machine.run_frames(39)
    assert not listen(driver.call("music_pause").machine, 50).any()
    assert listen(driver.call("sfx_play", "sfx_low").machine, 40).any()
    heard = listen(driver.call("music_resume").machine, 40)
    assert [round(note_of(frames_of(heard, n, n + 4))) for n in (0, 15, 19)] == [62, 62, 64]


def driver_of(mml, **files):
    main = DRIVER_CART + "    dw music_tune, sfx_low"
    manifest = 'music.tune = "tune.mml"\neffects.all = "effects.mml"'
    files |= {"cart.toml": manifest, "main.asm": main, "tune.mml": mml, "effects.mml": EFFECTS}
    return Driver(Machine(cart_of_files(files))).call("music_play", "music_tune")


@pytest.mark.parametrize(
    "mml", ["@piano a1", "@sine c8 _>c1", "@sine ~50,3 a1", '@{ sample "rising.wav" } c1']
)
def test_a_paused_note_goes_on_from_where_it_was(mml):
    files = {"rising.wav": wav_file(np.sin(np.linspace(0, 70, 96_000) ** 2), 48_000)}
    unbroken = listen(driver_of(mml, **files).machine, 80)
    driver = driver_of(mml, **files)
    driver.machine.run_frames(20)
    assert not listen(driver.call("music_pause").machine, 50).any()
    driver.call("sfx_play", "sfx_low").machine.run_frames(50)
    after = listen(driver.call("music_resume").machine, 59)
    assert loudness(after) > 500
    assert np.array_equal(frames_of(after, 0, 59), frames_of(unbroken, 21, 80))


@pytest.mark.parametrize("tempo", [120, 133, 140, 175, 133.3])
@pytest.mark.parametrize("opening", [0, 1])
def test_a_loop_keeps_the_beat_for_ever(tempo, opening):
    tracks = f"track {{ {'r' * opening} loop [c d]2 }}" * 8
    machine = driver_of(f"t{tempo} @sine {tracks}").machine
    beats, last = [], None
    for frame in range(4000):
        pitches = [voice.pitch for voice in voices(machine) if voice.stage == "held"]
        assert len({*pitches}) <= 1
        if pitches and pitches[0] != last:
            beats.append(frame)
            last = pitches[0]
        machine.run_frames(1)
    assert len(beats) > 130
    assert beats == approx([n * 3600 / tempo for n in range(opening, len(beats) + opening)], abs=1)


@pytest.mark.parametrize(
    "track",
    [
        *("c2 d4", "c2 r4", "c4 _d4 r4", "c4 & c4 r4", "c4 & e4", "c4 r4 d4", "c2.", "c2 & d4"),
        *("c2 v3 p8 c4", "v3 c4. v15_8 &c4.", "(c >c)2 e4", "c8 _>c4. e4", "c4 & d4 @saw d4"),
    ],
)
def test_each_pass_of_a_loop_sounds_as_the_first(track):
    machine, heard = driver_of(f"@sine track {{ {track} }} track {{ c4 loop d4 e4 }}").machine, []
    for _ in range(210):
        voice = voices(machine)[0]
        sound = voice.pitch, voice.wave, voice.left, voice.right
        heard += sound if voice.stage == "held" else [None] * 4
        machine.run_frames(1)
    assert heard[4 * 90 :] == approx(2 * heard[4 * 30 : 4 * 90], abs=0.03)


def test_a_note_that_has_mostly_died_by_the_loop_point_is_not_struck_again():
    machine = driver_of("track { @piano c2. d4 } track { c2 loop d2 }").machine
    machine.run_frames(130)
    assert voices(machine)[0].stage != "held"


def test_a_note_in_the_last_part_of_a_frame_of_a_loop_is_played():
    machine, pitches = driver_of("t175 @sine loop c g%1").machine, []  # 21.57 frames
    for _ in range(44):
        pitches.append(voices(machine)[0].pitch)
        machine.run_frames(1)
    assert [pitch for pitch, _ in groupby(pitches)] == [60, 67, 60, 67, 60]


def test_a_tune_fades_out_and_stops(driver):
    driver.call("music_play", "music_scale").machine.run_frames(2)
    heard = listen(driver.call("music_fade_out", a=10).machine, 60)
    levels = [loudness(frames_of(heard, n, n + 2)) for n in range(0, 26, 2)]
    assert (np.diff(levels) < 0).all()
    assert not frames_of(heard, 27, 60).any()
    assert loudness(listen(driver.call("music_play", "music_scale").machine, 10)) > levels[0]


def test_a_new_tune_may_start_under_an_effect(driver):
    driver.call("sfx_play", "sfx_high").call("music_play", "music_full")
    assert sounding(driver)[7] == 76
    driver.machine.run_frames(30)
    assert sounding(driver)[7] == 43
    assert sounding(driver.call("music_stop")) == [None] * 8


def test_the_busiest_frame_takes_under_three_percent():
    assert 3000 < busiest_frame() < 0.03 * FRAME_T_STATES
