"""Builds the core as a shared library, with the declarations that cffi loads it by.

`python -m console.core.codegen.library` builds it in place. It needs only cffi and a compiler.
"""

import os
import re
import shlex
import sys
import sysconfig
from contextlib import redirect_stdout
from pathlib import Path
from platform import libc_ver
from tempfile import TemporaryDirectory

from cffi import FFI

from asm.diagnostics import Failure
from cart.files import write_atomically
from console.core.codegen.compiler import C_FLAGS, ZIG, Compiler, system_compiler
from console.core.codegen.sources import BUILT, CORE, c_files

# zig's name for each platform that has a wheel, by the wheel's tag.
PLATFORMS = {
    "manylinux_2_17_aarch64": "aarch64-linux-gnu.2.17",
    "manylinux_2_17_x86_64": "x86_64-linux-gnu.2.17",
    "macosx_11_0_arm64": "aarch64-macos.11.0",
    "macosx_11_0_x86_64": "x86_64-macos.11.0",
    "win_amd64": "x86_64-windows-gnu",
}

# What lies between these marks in a header can be called from Python.
_EXPORTED = re.compile(r"/\* python: begin \*/(.*?)/\* python: end \*/", re.DOTALL)
_FLAGS = (*C_FLAGS, "-g0", "-fwrapv", "-fomit-frame-pointer")


def host_platform() -> str:
    """The tag for the running Python, which under emulation is not the processor's."""
    tag = re.sub(r"[-.]", "_", sysconfig.get_platform())
    return f"macosx_11_0_{os.uname().machine}" if tag.startswith("macosx") else tag


def build_library(folder: Path, platform: str | None = None) -> None:
    """For one of PLATFORMS, or for the host. `CFLAGS` adds to the flags."""
    command = None if platform else system_compiler()
    platform = platform or host_platform()
    if not command:
        # Left alone, clang packs the Z80's registers into vectors.
        command = (*ZIG, *_zig_target(platform), "-fno-slp-vectorize")
    name, flags, link_flags = _conventions(platform)
    command = (*command, *_FLAGS, *flags, *shlex.split(os.environ.get("CFLAGS", "")))
    library = Compiler(command, ("-shared", *link_flags)).build(c_files(), name)
    folder.mkdir(parents=True, exist_ok=True)
    write_atomically(folder / name, library)
    write_atomically(folder / "declarations.py", f"{_declarations()}LIBRARY = {name!r}\n".encode())


def build_in_place() -> None:
    build_library(BUILT)
    (CORE / "_koma.abi3.so").unlink(missing_ok=True)  # 0.1.0's, which Python would load instead


def _zig_target(platform: str) -> tuple[str, ...]:
    """A wheel's, where one suits. Left alone, zig uses instructions that only this CPU may have."""
    if platform.startswith("linux") and libc_ver()[0] == "glibc":
        platform = platform.replace("linux", "manylinux_2_17")
    return (f"--target={PLATFORMS[platform]}",) if platform in PLATFORMS else ()


def _conventions(platform: str) -> tuple[str, tuple[str, ...], tuple[str, ...]]:
    """The library's name, and the flags to compile and to link it."""
    if platform.startswith("win"):
        return "koma.dll", (), ("-Wl,--export-all-symbols",)
    if platform.startswith("macosx"):
        return "libkoma.dylib", (), ()
    return "libkoma.so", ("-fPIC", "-fno-semantic-interposition"), ("-Wl,-Bsymbolic",)


def _declarations() -> str:
    ffi = FFI()
    ffi.cdef("struct koma;")
    for header in sorted(CORE.rglob("*.h"), key=lambda path: path.name):
        ffi.cdef("".join(_EXPORTED.findall(header.read_text("utf-8"))))
    ffi.set_source("console.core.built.declarations", None)
    with TemporaryDirectory() as folder, redirect_stdout(None):  # cffi says what it is writing
        ffi.emit_python_code(f"{folder}/declarations.py")
        return Path(folder, "declarations.py").read_text("utf-8")


if __name__ == "__main__":
    try:
        build_in_place()
    except Failure as error:
        sys.exit(str(error))
