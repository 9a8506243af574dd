import os
import random

import pytest

from asm.diagnostics import Failure
from console.documents.document import TextDocument
from console.documents.project import Project
from tests.cart.projects import write


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "game"
    folder.mkdir()
    for name in ("cart.toml", "a.txt", "b.txt"):
        (folder / name).write_text(f"# {name}\n")
    return folder


def opened(folder, name="a.txt"):
    project = Project(folder)
    return project, project.open(folder / name, TextDocument)


def test_every_step_is_undone_and_redone_exactly(folder):
    project, document = opened(folder)
    chance, texts = random.Random(1), [document.value]
    for number in range(300):
        cut = chance.randrange(len(texts[-1]) + 1)
        texts.append("" if number == 100 else f"{texts[-1][:cut]}é{number}{texts[-1][cut:]}")
        document.edit(texts[-1], "Type")
        project.end_step()
    assert [project.undo() and document.value for _ in range(300)] == texts[-2::-1]
    assert not (project.undo() or project.unsaved)
    assert [project.redo() and document.value for _ in range(300)] == texts[1:]


def test_a_step_costs_its_difference_and_not_its_file(folder):
    project, document = opened(folder)
    text = random.Random(1).randbytes(500_000).hex()
    for each in (text, f"x{text[:400_000]}y{text[400_000:]}z"):
        document.edit(each, "Type")
        project.end_step()
    assert len(project.history.done[-1].patches[document.buffer]) < 2000


def test_one_step_spans_files(folder):
    project, first = opened(folder)
    second = project.open(folder / "B.TXT", TextDocument)
    for document in (first, second, first):
        document.edit(document.value + "x", "Both")
    project.undo()
    assert not project.unsaved


def test_unsaved_work_survives_a_kill(folder):
    project, document = opened(folder)
    document.edit("mine", "Type")
    project.poll()
    project, document = opened(folder)
    assert (document.value, project.conflicts) == ("mine", [])
    project.save()
    assert sorted(os.listdir(folder)) == ["a.txt", "b.txt", "cart.toml"]


def test_recovered_work_does_not_replace_a_file_changed_since(folder):
    project, document = opened(folder)
    document.edit("mine", "Type")
    project.poll()
    (folder / "a.txt").write_text("theirs")
    project, document = opened(folder)
    with pytest.raises(Failure, match="another program"):
        project.save()
    assert (document.value, (folder / "a.txt").read_text()) == ("mine", "theirs")


@pytest.mark.parametrize("name", ["../out.txt", ".git/hooks/x", ""])
def test_a_copy_of_unsaved_work_cannot_name_just_any_file(folder, name):
    (folder / ".koma-unsaved").mkdir()
    header = f'{{"version": 1, "name": "{name}", "base": ""}}\nx'
    (folder / ".koma-unsaved" / "a.unsaved").write_text(header)
    assert not Project(folder).unsaved


def test_a_copy_that_names_a_loop_of_links_is_passed_over(folder):
    (folder / "loop").symlink_to("loop")
    write(folder, {".koma-unsaved/a.unsaved": '{"version": 1, "name": "loop", "base": ""}\n'})
    assert not Project(folder).unsaved


def test_unsaved_work_from_a_later_release_is_not_written_over(folder):
    write(folder, {".koma-unsaved/a.unsaved": '{"version": 2, "name": "a.txt", "base": ""}\nx'})
    with pytest.raises(Failure, match="this unsaved work is version 2"):
        Project(folder)


def test_a_file_changed_outside_is_reloaded(folder):
    project, document = opened(folder)
    document.edit("mine", "Type")
    project.save()
    (folder / "a.txt").write_text("theirs")
    assert project.poll() == [document.buffer]
    assert not project.undo()
    assert (document.value, project.unsaved) == ("theirs", [])


def test_a_step_in_two_files_is_never_half_undone(folder):
    project, first = opened(folder)
    second, third = (project.open(folder / name, TextDocument) for name in ("b.txt", "cart.toml"))
    for label, documents in enumerate([[third], [second], [first, second], [second]]):
        for document in documents:
            document.edit(f"# {label}", str(label))
        project.end_step()
    project.save()
    (folder / "a.txt").write_text("theirs")
    project.poll()
    assert [step.label for step in iter(project.undo, None)] == ["3", "0"]
    assert (first.value, second.value) == ("theirs", "# 2")


def test_taking_theirs_takes_back_the_rest_of_a_step_in_two_files(folder):
    project, first = opened(folder)
    second, third = (project.open(folder / name, TextDocument) for name in ("b.txt", "cart.toml"))
    for documents in ([third], [first, second]):
        for document in documents:
            document.edit("# mine", "Type")
        project.end_step()
    (folder / "a.txt").write_text("theirs")
    project.poll()
    project.take_theirs(first.buffer)
    assert project.unsaved == [third.buffer]
    project.undo()
    assert (first.value, second.value) == ("# mine", "# mine")


def test_unsaved_changes_follow_a_renamed_file_and_not_a_copy(folder):
    project, document = opened(folder)
    document.edit("mine", "Type")
    (folder / "copy.txt").write_text("# a.txt\n")
    (folder / "a.txt").rename(folder / "moved.txt")
    project.poll()
    project.save()
    texts = {path.stem: path.read_text() for path in folder.glob("*.txt")}
    assert texts == {"b": "# b.txt\n", "copy": "# a.txt\n", "moved": "mine"}


def test_neither_side_of_a_conflict_is_lost(folder):
    project, document = opened(folder)
    document.edit("mine", "Type")
    (folder / "a.txt").write_text("theirs")
    with pytest.raises(Failure, match="another program"):
        project.save()
    theirs = project.keep_mine(document.buffer)
    project.save()
    assert [(folder / name).read_text() for name in ("a.txt", theirs)] == ["mine", "theirs"]


def test_a_deleted_file_comes_back_only_if_it_is_edited(folder):
    project, document = opened(folder)
    (folder / "a.txt").unlink()
    project.save()
    assert not (folder / "a.txt").exists()
    document.edit(document.value + "x", "Type")
    project.save()
    assert (folder / "a.txt").read_text() == "# a.txt\nx"


def test_only_the_project_is_written(folder, tmp_path):
    (tmp_path / "shared.txt").write_text("shared")
    (folder / "link.txt").symlink_to(tmp_path / "shared.txt")
    with pytest.raises(Failure, match="outside"):
        opened(folder, "link.txt")
    project = Project(folder, (tmp_path,))
    with pytest.raises(Failure, match="read-only"):
        project.open(folder / "link.txt", TextDocument).edit("mine", "Type")
    with pytest.raises(Failure, match="outside"):
        project.create("../new.txt", b"x")


def test_a_new_file_replaces_none(folder):
    assert Project(folder).create("A.txt", b"x") == "A_2.txt"


@pytest.mark.parametrize("data", [b"\xef\xbb\xbfa\r\nb\r\n", b"a\r\nb\n", b"a\n\xff\xfe b\r"])
def test_text_keeps_its_marks_and_endings(folder, data):
    (folder / "a.txt").write_bytes(data)
    _, document = opened(folder)
    document.edit(document.value.replace("a", "c"), "Type")
    assert document.buffer.data == data.replace(b"a", b"c")
