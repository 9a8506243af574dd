"""The manual's pages, and the examples on them."""

import re
from pathlib import Path

DOCS = Path(__file__).parents[1] / "docs"


def path(name):
    (found,) = DOCS.rglob(f"{name}.md")
    return found


def page(name):
    return path(name).read_text("utf-8")


def examples(name, language):
    found = re.findall(rf"(?ms)^```{language}\n(.*?)^```", page(name))
    assert found, f"{name}.md has no {language} example"
    return found


def write_example(name, folder):
    """Writes the files that a page names above its examples, or else its first one as main.asm."""
    files = re.findall(r"(?ms)^`([\w.]+)`:\n\n```\w*\n(.*?)```", page(name))
    for file, text in files or [("main.asm", example(name, "z80"))]:
        (folder / file).write_text(text, "utf-8")
    return folder


def example(name, language):
    return examples(name, language)[0]
