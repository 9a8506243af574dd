from pytest import approx

from console.documents.assets import duplicate_asset, rename_asset
from console.documents.project import AssetName
from console.documents.sound.files import new_effects, new_tune
from console.ui.editors import icons
from console.ui.editors.sound import look
from tests.listening import loudness, note_of, sine, wav_file

EFFECTS = "effect beep { v9 @sine o4 a%20 } ; mine\neffect boop { c }\n"


def test_a_slider_changes_an_effect_and_plays_it(compose):
    user = compose(EFFECTS, "effects")
    user.slide("Note", (81 - 12) / 115)
    assert user.text() == EFFECTS.replace("o4", "o5")
    assert note_of(user.listen(10)) == approx(81, abs=0.05)
    user.click("Saw")
    assert user.text() == EFFECTS.replace("o4", "o5").replace("@sine", "@sine{ saw }")


def test_a_new_effect_is_made_randomised_mutated_and_named(compose):
    user = compose(EFFECTS, "effects")
    user.click("\uf067 New effect")
    user.click(f"{look.PRESET_ICONS['laser']} Laser")
    texts = [user.text()]
    for key in "rm":
        user.keys(key)
        texts.append(user.text())
        assert loudness(user.listen(4)) > 500
    assert len(set(texts)) == 3 and all(text.startswith(EFFECTS) for text in texts)
    user.click("Rename the effect")
    user.enter("zap")
    assert "sfx_zap_frames" in user.game.session.machine.symbols


def test_renaming_an_effect_renames_its_symbol_in_the_source(compose, tmp_path):
    user = compose(EFFECTS, "effects")
    (tmp_path / "main.asm").write_text("loop: ld hl, sfx_beep\n jr loop\n")
    user.click("Rename the effect")
    user.enter("ping")
    user.keys("ctrl+s")
    assert "sfx_ping\n" in (tmp_path / "main.asm").read_text()
    assert user.game.builds.error is None


def test_an_included_instruments_envelope_is_dragged(compose):
    band = "instrument reed { saw envelope 5 10 50 5 } ; shared\n"
    user = compose('include "band.mml"\ntrack { @reed c }', band=band)
    user.click("Edit the instrument")
    left, top, right, bottom = user.find("decay handle")
    x = (left + right) / 2
    user.drag((x, (top + bottom) / 2), (x, top - 20), (x, user.find("envelope")[1] - 9))
    assert user.text("band.mml") == band.replace("50", "100")
    assert loudness(user.listen(20)) > 1000


def test_a_built_in_instrument_is_changed_through_a_copy(compose):
    user = compose("track { @flute c }\n")
    user.click("Edit the instrument")
    user.slide("Attack", 0)
    assert not user.project.unsaved
    user.click("\uf0c5 New from this")
    user.enter("reed")
    user.slide("Attack", 0)
    assert user.text() == "instrument reed { flute  envelope 0 10 85 7 }\ntrack { @reed c }\n"


def test_a_sample_plays(compose):
    user = compose(wav_file(sine(440, 0.3) / 2), "samples", "it.wav")
    user.keys("space")
    assert note_of(user.listen(10)) == approx(69, abs=0.05)


def test_new_assets_build_beside_the_others(compose, tmp_path):
    user = compose('include "band.mml"\ntrack { c }', band="instrument reed { saw }")
    new_tune(user.project, "cave")
    new_effects(user.project, "zap")
    user.wait()
    symbols = user.game.session.machine.symbols
    assert symbols["music_cave_loop_frames"] == 480 and symbols["sfx_zap_frames"]
    assert (tmp_path / "cave.mml").read_text().startswith('include "band.mml"\nt120')


def test_a_files_only_effect_has_the_name_that_the_user_last_gave(compose, tmp_path):
    user = compose(EFFECTS, "effects")
    user.keys("ctrl+n")
    user.click(f"{icons.MUSIC} Effect in its own file")
    user.enter("zap")
    (tmp_path / "main.asm").write_text("loop: ld hl, sfx_zap\n jr loop\n")
    user.keys("f2")
    user.enter("boop")
    user.find("there is already an effect called boop")
    user.enter("pew")
    duplicate_asset(AssetName("effects", "pew"), user.project, "pow")
    rename_asset(AssetName("effects", "it"), user.project, "several")
    user.keys("ctrl+s")
    names = {name for name in user.game.session.machine.symbols if name.endswith("_frames")}
    assert names == {f"sfx_{name}_frames" for name in ("beep", "boop", "pew", "pow")}
    assert "sfx_pew\n" in (tmp_path / "main.asm").read_text()
