"""A first session with an installed wheel, in a folder whose name is not ASCII."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from cart.build.cache import cache_folder
from cart.load import bundled_carts
from tests.commands import run_koma
from tests.user_folders import use_private_folders


def koma(*words):
    result = run_koma(*words)
    assert result.exit_code == 0, (words, result.output, result.exception)


with TemporaryDirectory(" ゲーム", dir=Path.cwd(), ignore_cleanup_errors=True) as folder:
    use_private_folders(folder)
    os.chdir(folder)
    for name in bundled_carts():
        koma("run", name, "--headless", "--frames", "1")
    koma("run", "ballpark", "--headless", "--frames", "30", "--gif", "a.gif", "--wav", "a.wav")
    koma("export", "shooter", "-o", "shooter.html")
    assert not list(cache_folder().glob("*")), "the wheel should carry these already built"
    koma("new", "my game")
    koma("test", "my game")
    koma("build", "my game", "-o", "game.koma")
    koma("disasm", "game.koma", "-o", "game.asm")
    koma("docs", "tutorial")
    os.chdir("..")
print("The commands work.")
