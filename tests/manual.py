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


def example(name, language):
    return examples(name, language)[0]
