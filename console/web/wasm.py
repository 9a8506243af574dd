"""The C core, compiled to WebAssembly by zig and kept until its sources change."""

import contextlib
import gzip
import hashlib
import os
import subprocess
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor, as_completed
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from asm.diagnostics import Diagnostic, Failure, failure
from cart.build.cache import cache_folder
from cart.files import write_atomically
from cart.progress import Progress
from console.core.codegen.sources import C_FLAGS, CORE, c_files, write_generated_headers

TARGET = ("--target=wasm32-freestanding", "-msimd128", "-mbulk-memory", "-nostdlib", "-g0")
STACK_BYTES = 1 << 20
EXPORTS = (
    *("__heap_base", "koma_size", "koma_bus", "koma_board", "koma_chips", "koma_chips_size"),
    *("koma_reset", "koma_run", "koma_take_printed", "koma_printed"),
    *("video_render", "sound_render"),
)
LINK_FLAGS = (
    *("-s", "-Wl,--no-entry", f"-Wl,-z,stack-size={STACK_BYTES}"),
    *(f"-Wl,--export={name}" for name in EXPORTS),
)


def gzipped_core(progress: Progress = lambda done: None) -> bytes:
    with TemporaryDirectory() as name:
        folder = Path(name)
        write_generated_headers(folder)
        cached = cache_folder() / f"core-{_digest(folder)}.wasm.gz"
        with contextlib.suppress(OSError, EOFError, zlib.error):
            if gzip.decompress(core := cached.read_bytes()):  # which checks its CRC
                return core
        core = gzip.compress(_compile(folder, progress), mtime=0)
    with contextlib.suppress(OSError, Failure):  # without a cache it is only slower
        cached.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(cached, core)
    return core


def _digest(generated: Path) -> str:
    digest = hashlib.sha256(repr((C_FLAGS, TARGET, LINK_FLAGS)).encode())
    for path in sorted([*CORE.rglob("*.[ch]"), *generated.iterdir()], key=lambda path: path.name):
        digest.update(path.name.encode() + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:32]


def _compile(folder: Path, progress: Progress) -> bytes:
    if not find_spec("ziglang"):
        raise failure(
            "koma export needs the web extra, which brings a C compiler for WebAssembly",
            help=f'install it with: {sys.executable} -m pip install "koma80[web]"',
        )
    sources = [path for path in c_files() if path.parent.name != "debug"]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        jobs = [
            pool.submit(
                _zig, folder, *C_FLAGS, "-I.", f"-I{CORE}", "-c", str(path), "-o", f"{path.stem}.o"
            )
            for path in sources
        ]
        try:
            for done, job in enumerate(as_completed(jobs), 1):
                job.result()
                progress(done / (len(jobs) + 1))
        finally:
            pool.shutdown(cancel_futures=True)  # after a failure or Ctrl-C, start no more
    _zig(folder, "-O2", *LINK_FLAGS, *(f"{path.stem}.o" for path in sources), "-o", "core.wasm")
    return (folder / "core.wasm").read_bytes()


def _zig(folder: Path, *arguments: str) -> None:
    caches = dict.fromkeys(("ZIG_GLOBAL_CACHE_DIR", "ZIG_LOCAL_CACHE_DIR"), str(folder / "cache"))
    result = subprocess.run(
        [sys.executable, "-m", "ziglang", "cc", *TARGET, *arguments],
        cwd=folder,
        env=os.environ | caches,
        capture_output=True,
        text=True,
    )
    if result.returncode:
        raise Failure(Diagnostic("zig could not compile the core", detail=result.stderr.strip()))
