"""Runs a C compiler over the core: the system's, or the one in the ziglang package.

`KOMA_OBJECTS` names a folder in which to keep compiled files, so that a later build compiles only
what has changed.
"""

import hashlib
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from asm.diagnostics import Diagnostic, Failure
from cart.progress import Progress
from console.core.codegen.sources import CORE, write_generated_headers

C_FLAGS = ("-std=gnu11", "-O2", "-Wall", "-Wextra")
ZIG = (sys.executable, "-m", "ziglang", "cc")

_GNU_C_PROBE = """
#include <stdint.h>
#if __clang_major__ < 14 && __GNUC__ < 11
#error too old
#endif
"""


def system_compiler() -> tuple[str, ...] | None:
    """`CC` or `cc`, if it is GCC 11, clang 14 or later, and can link a library.

    Windows and macOS must name theirs: on a Mac, `cc` may be a stub that offers to install Xcode.
    """
    default = "" if sys.platform in ("win32", "darwin") else "cc"
    command = tuple(shlex.split(os.environ.get("CC", default), posix=os.name == "posix"))
    if not command or not shutil.which(command[0]):
        return None
    with TemporaryDirectory() as folder:
        Path(folder, "probe.c").write_text(_GNU_C_PROBE)
        probe = [*command, "-shared", "probe.c", "-o", "probe.so"]
        failed = subprocess.run(probe, cwd=folder, capture_output=True).returncode
    return None if failed else command


@dataclass(frozen=True)
class Compiler:
    command: tuple[str, ...]  # with the flags that both compiling and linking take
    link_flags: tuple[str, ...]

    def build(
        self, sources: Sequence[Path], name: str, progress: Progress = lambda done: None
    ) -> bytes:
        """Compile on every processor, and link. `name` is what the result will be called."""
        with TemporaryDirectory() as folder, ThreadPoolExecutor(os.cpu_count()) as pool:
            scratch = Path(folder)
            objects = Path(os.environ.get("KOMA_OBJECTS") or scratch).absolute()
            objects.mkdir(parents=True, exist_ok=True)
            write_generated_headers(scratch)
            job = _Job(self.command, scratch, objects)
            compiling = [pool.submit(job.compile, source) for source in sources]
            try:
                for done, each in enumerate(as_completed(compiling), 1):
                    each.result()
                    progress(done / (len(sources) + 1))
            finally:
                pool.shutdown(cancel_futures=True)  # after a failure or Ctrl-C, start no more
            job.run(*self.link_flags, *(str(each.result()) for each in compiling), "-o", name)
            return (scratch / name).read_bytes()


class _Job:
    def __init__(self, command: tuple[str, ...], scratch: Path, objects: Path) -> None:
        self._command, self._scratch, self._objects = command, scratch, objects
        zig_caches = ("ZIG_GLOBAL_CACHE_DIR", "ZIG_LOCAL_CACHE_DIR")
        self._environment = os.environ | dict.fromkeys(zig_caches, str(objects / "zig"))
        (scratch / "empty.c").touch()
        flags = " ".join(word for word in command if word.startswith("-"))
        # Its predefined macros give the compiler's version and target, wherever it is installed.
        self._identity = flags.encode() + self.run("-E", "-dM", "empty.c")

    def compile(self, source: Path) -> Path:
        """An object is named for all that decides it: the compiler and the preprocessed source."""
        reading = ("-I.", f"-I{CORE}", str(source))
        digest = hashlib.sha256(self._identity + self.run("-E", "-P", *reading))
        kept = self._objects / f"{source.stem}-{digest.hexdigest()[:24]}.o"
        if not kept.exists():
            draft = kept.with_suffix(f".{os.getpid()}.o")
            self.run("-c", *reading, "-o", str(draft))
            draft.replace(kept)
        return kept

    def run(self, *arguments: str) -> bytes:
        result = subprocess.run(
            [*self._command, *arguments],
            cwd=self._scratch,
            env=self._environment,
            capture_output=True,
        )
        said = result.stderr.decode(errors="replace")
        if result.returncode:
            raise Failure(Diagnostic("the core did not compile", detail=said.strip()))
        sys.stderr.write(said)  # warnings
        return result.stdout
