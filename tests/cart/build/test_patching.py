"""Builds beside a cart that is running."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cart.build.builder import Builder
from cart.load import load_cart

NAMES = ("one", "two", "three")
SOURCE = """
    org 0
    jp start
    section home
start:
    ld hl, data_one
    ld de, data_two
    ld bc, data_three
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("patched")
    entries = (f'{name} = {{ file = "{name}.bin", section = "home" }}' for name in NAMES)
    (folder / "cart.toml").write_text("\n".join(["[data]", *entries]))
    (folder / "main.asm").write_text(SOURCE)
    return folder


def build(project, contents, source=SOURCE, **options):
    files = {project / f"{name}.bin": data for name, data in zip(NAMES, contents, strict=True)}
    return load_cart(project, unsaved=files | {project / "main.asm": source.encode()}, **options)


@settings(max_examples=15)
@given(st.lists(st.tuples(*[st.binary(min_size=1, max_size=4)] * 3), min_size=2, max_size=5))
def test_code_stays_and_what_moves_leaves_its_bytes(project, versions):
    builder = Builder()
    old = build(project, versions[0], builder=builder)
    for contents in versions[1:]:
        new = build(project, contents, builder=builder, beside=old)
        start, labels = new.debug.symbols["start"], new.debug.symbols
        assert start == old.debug.symbols["start"]
        for number, (name, data) in enumerate(zip(NAMES, contents, strict=True)):
            at = int.from_bytes(new.rom[start + 3 * number + 1 :][:2], "little")
            assert (at, new.rom[at : at + len(data)]) == (labels[f"data_{name}"], data)
        for asset in (a for a in old.assets if labels[a.name] != a.start):
            assert new.rom[asset.start : asset.end] == old.rom[asset.start : asset.end]
        old = new


@pytest.mark.parametrize(
    ("before", "after", "size"),
    [
        (SOURCE, SOURCE, 2),
        (SOURCE + "    db {b data_two}\n", SOURCE + "    db {b data_two}\n", 2),
        (SOURCE, SOURCE.replace("ld bc", "ld sp"), 2),
        (SOURCE, SOURCE + "    nop\n", 3),
    ],
    ids=["bytes", "bytes that the source reads", "code", "code that grows"],
)
def test_with_no_asset_to_move_or_no_layout_to_keep_it_equals_a_fresh_build(
    project, before, after, size
):
    builder, contents = Builder(), [b"x" * size] * 3
    old = build(project, [b"ab"] * 3, before, builder=builder)
    new = build(project, contents, after, builder=builder, beside=old)
    assert new.rom == build(project, contents, after).rom != old.rom


def test_with_no_room_beside_the_old_layout_it_is_laid_out_afresh(project):
    old, contents = build(project, [bytes(5000)] * 3), [bytes(5100)] * 3
    assert build(project, contents, beside=old).rom == build(project, contents).rom
