"""How many passes a build takes."""

import pytest

from asm import driver
from asm.assembler import assemble
from cart.memory_map import MEMORY_MAP

SOURCE = """
    section home
    if {} && linked(extra)
    db 1
    endif
    call extra
    section home, optional
extra: ret
"""


@pytest.mark.parametrize(("wanted", "passes", "size"), [(0, 1, 4), (1, 2, 5)])
def test_linked_costs_a_pass_only_where_it_matters(tmp_path, monkeypatch, wanted, passes, size):
    linked, link = [], driver.link
    monkeypatch.setattr(driver, "link", lambda state: linked.append(state) or link(state))
    (main := tmp_path / "main.asm").write_text(SOURCE.format(wanted))
    assert len(assemble(main, memory_map=MEMORY_MAP).image) == size
    assert len(linked) == passes
