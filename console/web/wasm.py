"""The C core, as WebAssembly.

A wheel carries it. In a checkout zig compiles it, and it is kept until its sources change.
"""

import contextlib
import gzip
import hashlib
import sys
import zlib
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from asm.diagnostics import Failure, failure
from cart.build.cache import cache_folder
from cart.files import write_atomically
from cart.progress import Progress
from cart.shell import shell_word
from console.core.codegen.compiler import C_FLAGS, ZIG, Compiler
from console.core.codegen.sources import BUILT, CORE, c_files, write_generated_headers

SHIPPED = BUILT / "core.wasm.gz"
TARGET = ("--target=wasm32-freestanding", "-msimd128", "-mbulk-memory", "-nostdlib")
STACK_BYTES = 1 << 20
EXPORTS = (
    *("__heap_base", "koma_size", "koma_bus", "koma_board", "koma_chips", "koma_chips_size"),
    *("koma_reset", "koma_run", "koma_take_printed", "koma_printed", "koma_pointer_mode"),
    *("video_render", "sound_render"),
)
LINK_FLAGS = (
    *("-s", "-Wl,--no-entry", f"-Wl,-z,stack-size={STACK_BYTES}"),
    *(f"-Wl,--export={name}" for name in EXPORTS),
)
COMPILER = Compiler((*ZIG, *TARGET, *C_FLAGS, "-g0", "-fvisibility=hidden"), LINK_FLAGS)


def gzipped_core(progress: Progress = lambda done: None) -> bytes:
    if SHIPPED.exists():
        return SHIPPED.read_bytes()
    cached = cache_folder() / f"core-{_digest()}.wasm.gz"
    with contextlib.suppress(OSError, EOFError, zlib.error):
        if gzip.decompress(core := cached.read_bytes()):  # which checks its CRC
            return core
    core = compile_core(progress)
    with contextlib.suppress(OSError, Failure):  # without a cache it is only slower
        cached.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(cached, core)
    return core


def _digest() -> str:
    digest = hashlib.sha256(repr(COMPILER.command[1:] + LINK_FLAGS).encode())
    with TemporaryDirectory() as generated:
        write_generated_headers(Path(generated))
        paths = [*CORE.rglob("*.[ch]"), *Path(generated).iterdir()]
        for path in sorted(paths, key=lambda path: (path.name, path.parent.name)):
            digest.update(path.name.encode() + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:32]


def compile_core(progress: Progress = lambda done: None) -> bytes:
    """Gzipped."""
    if not find_spec("ziglang"):
        raise failure(
            "koma export needs the web extra, which brings a C compiler for WebAssembly",
            help=f'install it with: {shell_word(sys.executable)} -m pip install "koma80[web]"',
        )
    sources = [path for path in c_files() if path.parent.name not in ("debug", "gif")]
    return gzip.compress(COMPILER.build(sources, "core.wasm", progress), mtime=0)
