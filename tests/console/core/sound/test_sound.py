"""The sound chip, by its samples."""

import numpy as np
import pytest
from pytest import approx

from cart.assets.audio.samples import Recording, sample_bytes
from console import Machine
from console.voices import voices
from tests.carts import cart_of
from tests.listening import (
    FRAME,
    Chip,
    decibels,
    frames_of,
    hertz,
    listen,
    loudness,
    note_of,
    sharpest_step,
    sine,
    spectrum,
)
from tests.manual import example

SAW_TABLE = bytes(range(0, 256, 8))
PITCHED = ["pulse", "triangle", "saw", "sine", "table"]


def frequency(note):
    return 440 * 2 ** ((note - 69) / 12)


def sample(levels, rate=48_000, **options):
    return sample_bytes(Recording(levels, rate), rate, **options)


def test_the_machine_is_silent_until_a_key_goes_on():
    assert not Chip().listen(3).any()


def test_a_voice_fresh_from_power_on_is_a_square_wave_at_440_hertz():
    chip = Chip()
    chip.machine.memory[chip.machine.symbols["keys"]] = 1
    levels = spectrum(chip.listen(30)[:, 0])
    assert levels.argmax() == 440
    assert levels[[880, 1320]] / levels[440] == approx([0, 1 / 3], abs=0.005)


@pytest.mark.parametrize("wave", PITCHED)
@pytest.mark.parametrize("note", [28, 60.5, 69, 120])
def test_pitch_is_within_a_cent(wave, note):
    heard = Chip().strike(note=note, wave=wave, data=SAW_TABLE).listen(40)
    assert note_of(heard[FRAME:, 0]) == approx(note, abs=0.01)


@pytest.mark.parametrize("wave", PITCHED)
@pytest.mark.parametrize("note", [84, 97, 108, 118, 127])
def test_high_notes_do_not_alias(wave, note):
    heard = Chip().strike(note=note, wave=wave, duty=64, data=SAW_TABLE).listen(31)
    levels = spectrum(heard[FRAME:, 0])[:20_000]
    strongest = levels.max()
    for harmonic in np.arange(0, 20_020, frequency(note)):
        levels[max(round(harmonic) - 15, 0) : round(harmonic) + 15] = 0
    assert decibels(levels.max() / strongest) < -55


@pytest.mark.parametrize(
    ("wave", "harmonics"),
    [
        ("saw", [1 / 2, 1 / 3, 1 / 4]),
        ("triangle", [0, 1 / 9, 0]),
        ("sine", [0, 0, 0]),
        ("pulse", [0.707, 1 / 3, 0]),
    ],
)
def test_each_wave_has_its_harmonics(wave, harmonics):
    levels = spectrum(Chip().strike(wave=wave, duty=64).listen(30)[:, 0])
    assert levels[[880, 1320, 1760]] / levels[440] == approx(harmonics, abs=0.005)
    assert levels[0] < 30


def test_duty_sweeps_through_a_square_wave():
    heard = Chip().strike(wave="pulse", duty=28, duty_sweep=10).listen(20)
    widths = [np.mean(frames_of(heard, n, n + 1) > 0) for n in (1, 10, 19)]
    assert widths == approx([38 / 256, 0.5, 218 / 256], abs=0.04)


def test_noise_is_white_when_high_and_rumble_is_dark():
    def tilt(**fields):
        levels = spectrum(Chip().strike(**fields).listen(30)[:, 0])
        return decibels(loudness(levels[12_000:16_000]) / loudness(levels[100:1000]))

    assert tilt(wave="noise", note=108) == approx(0, abs=2)
    assert tilt(wave="rumble", note=60) < tilt(wave="noise", note=60) - 15


def test_metal_repeats_and_two_noises_differ():
    metal = Chip().strike(wave="metal", note=81).listen(30)[:, 0]
    assert hertz(metal) / (880 * 16 / 93) == approx(round(hertz(metal) / (880 * 16 / 93)), abs=0.01)
    both = Chip().strike(0, 108, wave="noise", pan=-127).strike(1, 108, wave="noise", pan=127)
    assert abs(np.corrcoef(both.listen(10).T)[0, 1]) < 0.05


@pytest.mark.parametrize(
    ("fields", "left", "right"),
    [
        ({}, 1, 1),
        ({"pan": -128}, 1, 0),
        ({"pan": 127}, 0, 1),
        ({"pan": 64}, 0.5, 1),
        ({"volume": 51}, 0.2, 0.2),
        ({"volume": 128, "fade": 128}, 0.25, 0.25),
    ],
)
def test_volume_pan_and_fade_scale_the_sides(fields, left, right):
    peaks = Chip().strike(**fields).listen(3).max(axis=0)
    assert peaks / 8192 == approx([left, right], abs=0.01)


def test_the_envelope_takes_the_frames_that_it_is_given():
    chip = Chip().strike(note=96, attack=10, decay=10, sustain=102, release=10)
    heard = np.concatenate([chip.listen(30), chip.release().listen(12)])[:, 0]
    levels = [np.abs(heard[n * FRAME - 24 : n * FRAME + 24]).max() / 8192 for n in range(5, 41, 5)]
    assert levels == approx([0.5, 1, 0.55, 0.4, 0.4, 0.4, 0.1, 0], abs=0.01)
    assert not heard[40 * FRAME :].any()


@pytest.mark.parametrize("frames", [1, 2, 3, 5])
def test_nothing_done_to_a_voice_clicks(frames):
    chip = Chip()
    changes = [
        lambda: chip.strike(note=45, wave="table", data=bytes([127] * 32)),  # starts at its peak
        lambda: chip.strike(note=47),
        lambda: chip.set(volume=20),
        lambda: chip.set(volume=255, pan=127),
        lambda: chip.set(wave="triangle"),
        lambda: chip.set(pitch=40 << 8),
        chip.release,
    ]
    heard = [chip.listen(1)]
    for change in changes:
        change()
        heard.append(chip.listen(frames))
    heard = np.concatenate([*heard, chip.listen(1)])
    assert heard.max() > 8000
    assert sharpest_step(heard) < 300  # the wave's own slope is 130, and a hard cut is 8000


def test_eight_loud_voices_bend_over_rather_than_wrap():
    chip = Chip()
    for voice in range(8):
        chip.strike(voice, 45)
    heard = chip.listen(5)[FRAME:]
    assert (heard.min(), heard.max()) == (-32767, 32767)
    assert sharpest_step(heard) < 1000


def test_a_note_bends_in_and_glides_on():
    chip = Chip().strike(note=81, bend=12 * 256, glide=12)
    heard = chip.listen(14)
    assert [note_of(frames_of(heard, n, n + 1)) for n in (0, 6, 13)] == approx(
        [92.5, 86.5, 81], abs=0.1
    )
    chip.set(pitch=87 << 8)
    heard = chip.listen(14)
    assert [note_of(frames_of(heard, n, n + 1)) for n in (6, 13)] == approx([84.25, 87], abs=0.1)
    assert sharpest_step(heard) < 8192 * 2 * np.pi * frequency(87) / 48_000 * 1.01


def test_vibrato_waits_and_then_swings_by_its_depth():
    chip = Chip().strike(note=93, vibrato_depth=128, vibrato_rate=16, vibrato_delay=4)
    heard = chip.listen(20)
    notes = [note_of(frames_of(heard, n, n + 1)) - 93 for n in range(1, 20)]
    assert notes[:3] == approx([0] * 3, abs=0.01)
    assert (notes[7], notes[15]) == approx((0.48, -0.48), abs=0.02)


def test_an_arpeggio_goes_round_three_notes():
    heard = Chip().strike(note=81, arpeggio_1=4, arpeggio_2=-5, arpeggio_frames=2).listen(8)
    notes = [note_of(frames_of(heard, n, n + 2)) for n in (0, 2, 4, 6)]
    assert notes == approx([81, 85, 76, 81], abs=0.05)


def test_a_sample_plays_once_byte_for_byte():
    data = sample(np.random.default_rng(1).uniform(-1, 1, 2000))
    chip = Chip().strike(note=60, wave="sample", data=data)
    heard = chip.listen(5)[:, 0]
    assert heard[80:2000] == approx(np.frombuffer(data[8:], np.int8)[80:] * 64.0, abs=2)
    assert not heard[2000:].any()
    assert voices(chip.machine)[0].stage == "silent"


@pytest.mark.parametrize(("rate", "note"), [(48_000, 60), (8000, 60), (48_000, 79), (22_000, 53)])
def test_a_looped_sample_has_no_seam(rate, note):
    data = sample(sine(500, 0.03, rate), rate, loop_seconds=0.01)
    levels = spectrum(Chip().strike(note=note, wave="sample", data=data).listen(31)[FRAME:, 0])
    pitch = 500 * 2 ** ((note - 60) / 12)
    assert levels.argmax() == round(pitch)
    assert decibels(levels[round(pitch) + 20 : 3000].max() / levels.max()) < -45


def test_a_sample_played_high_does_not_alias():
    data = sample(sine(10_000, 0.01), loop_seconds=0)
    heard = Chip().strike(note=84, wave="sample", data=data).listen(10)  # 40 kHz
    assert loudness(heard[FRAME:]) < 8192 / 200


def test_voices_advance_whether_or_not_anyone_listens():
    def band():
        chip = Chip()
        for voice, wave in enumerate(["noise", "rumble", "metal", *PITCHED]):
            chip.strike(voice, 50 + voice, SAW_TABLE, wave=wave, vibrato_depth=50, vibrato_rate=20)
        return chip.machine

    heard, unheard, restored = band(), band(), Chip().machine
    for _ in range(50):
        heard.run_frames(1)
        assert heard.audio.any()
    unheard.run_frames(50)
    restored.load_state(unheard.save_state())
    assert heard.save_state() == unheard.save_state()
    assert (heard.audio == restored.audio).all()


def test_the_debugger_sees_what_a_voice_is_doing():
    chip = Chip().strike(3, 72, wave="saw", attack=4, pan=127)
    chip.listen(2)
    status = voices(chip.machine)[3]
    assert (status.stage, status.wave, status.pitch, status.left) == ("held", "saw", 72, 0)
    assert (status.level, status.right) == approx((0.5, 0.5), abs=0.001)


def test_the_manuals_example_chimes():
    heard = listen(Machine(cart_of(example("sound-chip", "z80"))), 70)
    assert note_of(frames_of(heard, 0, 30)) == approx(81, abs=0.01)
    assert not frames_of(heard, 60, 70).any()
