"""The manual's pages, and the examples on them."""

import re
from pathlib import Path

DOCS = Path(__file__).parents[1] / "docs"


def page(name):
    return (DOCS / f"{name}.md").read_text("utf-8")


def examples(name, language):
    found = re.findall(rf"(?ms)^```{language}\n(.*?)^```", page(name))
    assert found, f"{name}.md has no {language} example"
    return found


def example(name, language):
    return examples(name, language)[0]
