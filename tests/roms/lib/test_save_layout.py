"""Save blocks keep their contents from one build of a game to the next."""

import random

import pytest

from cart.build.save_layout import save_blocks
from console import Machine

DEFAULT = 0xEE


@pytest.fixture
def run(tmp_path):
    """Powers on a game with these blocks, which loads each over DEFAULT and then saves `write`."""

    def run(sizes, save_ram=None, write=(), extra=""):
        def each(routine, names):
            return "".join(
                f"    ld hl, saved_{n} : ld de, copy_{n} : ld bc, {sizes[n]} : call {routine}\n"
                for n in names
            )

        (tmp_path / "main.asm").write_text(
            '    include "lib.asm"\n    section save\n'
            + "".join(f"saved_{n}: ds {size} + SAVE_CHECK_SIZE\n" for n, size in sizes.items())
            + f"{extra}\n    section ram\n"
            + "".join(f"copy_{n}: ds {size}\n" for n, size in sizes.items())
            + f"    section home\nmain:\n{each('save_write', write)}{each('save_read', sizes)}"
            + "    jr $\n"
        )
        machine = Machine(tmp_path / "main.asm", save_ram)
        places = {n: machine.symbols[f"copy_{n}"] for n in sizes}
        copies = {n: slice(places[n], places[n] + size) for n, size in sizes.items()}
        for name, copy in copies.items():
            machine.memory[copy] = write[name] if name in write else bytes([DEFAULT]) * sizes[name]
        machine.run_frames(4)
        return machine, {name: bytes(machine.memory[copy]) for name, copy in copies.items()}

    return run


def test_swapped_blocks_of_one_size_keep_their_own_contents(run):
    first, _ = run({"a": 2, "b": 2}, write={"a": b"AA", "b": b"BB"})
    assert run({"b": 2, "a": 2}, first.save_ram)[1] == {"a": b"AA", "b": b"BB"}


def test_adding_reordering_and_growing_keep_every_block(run):
    chance, sizes, kept, save_ram = random.Random(1), {}, {}, None
    for build in range(8):
        blocks = [(name, size + chance.choice([0, 1, 2, 90])) for name, size in sizes.items()]
        blocks.append((f"n{build}", chance.randint(1, 300)))
        sizes = dict(chance.sample(blocks, len(blocks)))
        name = chance.choice(list(sizes))
        kept[name] = bytes(chance.choice([0, chance.randrange(256)]) for _ in range(sizes[name]))
        machine, loaded = run(sizes, save_ram, {name: kept[name]})
        assert loaded == {n: kept.get(n, b"").ljust(sizes[n], bytes([DEFAULT])) for n in sizes}
        save_ram = machine.save_ram


@pytest.mark.parametrize("data", [b"\0\0", b"\1\xfc", b"\1\xf8"])
def test_a_block_grows_whatever_zeros_it_and_its_check_word_end_in(run, data):
    first, _ = run({"a": 2}, write={"a": data})
    assert run({"a": 3}, first.save_ram)[1] == {"a": data + bytes([DEFAULT])}


@pytest.mark.parametrize(("data", "size"), [(b"\1\x50", 4), (b"\1\x50", 8), (b"=\0", 3)])
def test_a_grown_block_that_happens_to_check_at_its_new_size_keeps_its_defaults(run, data, size):
    first, _ = run({"a": 2}, write={"a": data})
    assert run({"a": size}, first.save_ram)[1] == {"a": data.ljust(size, bytes([DEFAULT]))}


@pytest.mark.parametrize("data", [b"\xfd", b"\x3d\0\x40", b"\xbd\0\xc0", b"\1\x50\x54\x58"])
@pytest.mark.parametrize("more", [0, 1, 3])
def test_a_block_that_ends_like_a_smaller_one_loads_whole(run, data, more):
    first, _ = run({"a": len(data)}, write={"a": data})
    assert run({"a": len(data) + more}, first.save_ram)[1] == {"a": data + bytes([DEFAULT]) * more}


def test_a_released_block_whose_check_word_is_zero_loads(run):
    assert run({"a": 2}, b"\xfd\0\0\0")[1] == {"a": b"\xfd\0"}


@pytest.mark.parametrize("labels", ["saved_b:\nother:", "other:\nsaved_b:"])
def test_a_block_that_moves_may_gain_a_second_label(run, labels):
    first, _ = run({"b": 1, "a": 1}, write={"a": b"A", "b": b"B"})
    assert run({"a": 1}, first.save_ram, extra=f"{labels} ds 3")[0].save_ram[3:4] == b"B"


def test_a_renamed_block_is_kept_but_a_new_one_takes_nothing_from_one_that_moved(run):
    first, _ = run({"a": 1, "b": 1}, write={"a": b"A", "b": b"B"})
    _, loaded = run({"new": 1, "renamed": 1, "a": 1}, first.save_ram)
    assert loaded == {"new": bytes([DEFAULT]), "renamed": b"B", "a": b"A"}


def test_a_save_with_no_directory_loads_and_is_given_one(run):
    released = b"A\x44\x44B\x45\x45"
    first, loaded = run({"a": 1, "b": 1}, released)
    assert loaded == run({"b": 1, "a": 1}, first.save_ram)[1] == {"a": b"A", "b": b"B"}


def test_a_game_that_has_saved_nothing_leaves_save_ram_empty(run):
    assert not any(run({"a": 1})[0].save_ram)


def test_a_game_that_fills_save_ram_still_saves_and_is_warned(run):
    first, _ = run({"a": 1}, write={"a": b"A"}, extra="rest: ds SAVE_SIZE - 3")
    assert first.save_ram.rstrip(b"\0") == b"A\x44\x44"
    assert "no room for the names" in str(first.cart.notes[0])


def test_a_block_takes_in_its_local_labels_and_fields(run):
    extra = "    struct P\nx byte\ny word\n    ends\nb: P\n.check: ds 2\nb_end:"
    machine, _ = run({"a": 1}, extra=extra)
    assert save_blocks(machine.cart.debug) == [("saved_a", 0, 3), ("b", 3, 5)]
