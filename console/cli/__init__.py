"""The `koma` command: how its process starts. group.py has its subcommands."""

import atexit
import gc
import os
import sys

# These build once and end, and so make too little garbage to repay a search for it.
_BRIEF_COMMANDS = ("build", "export", "info", "check", "asm", "disasm")


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy's idle threads slow start-up
    gc.set_threshold(20_000)  # imports make many objects and little garbage
    if sys.argv[1:] and sys.argv[1] in _BRIEF_COMMANDS:
        gc.disable()
    atexit.register(gc.freeze)  # what is left at the end needs no collecting
    for name in ("stdout", "stderr"):
        if stream := getattr(sys, name):
            stream.reconfigure(errors="replace")  # a cart may print what the locale cannot spell
        else:
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115
    from console.cli.group import koma  # only now, so that its imports gain from the above

    koma(prog_name="koma")
