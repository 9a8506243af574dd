"""The compiled core, as cffi's `ffi` and `lib`.

It is a plain shared library, so it needs no Python headers to build and suits every Python.
"""

from pathlib import Path
from typing import Any

from console.core.built import declarations

ffi: Any = declarations.ffi
# It stays loaded at exit, when another thread may still be inside it.
lib: Any = ffi.dlopen(
    str(Path(declarations.__file__).with_name(declarations.LIBRARY)),
    getattr(ffi, "RTLD_NODELETE", 0),
)
