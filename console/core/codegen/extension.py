"""How the C core is built. It needs only cffi and the standard library."""

import re
import sys
from pathlib import Path

from cffi import FFI

ROOT = Path(__file__).resolve().parents[3]
sys.path.insert(0, str(ROOT))  # setuptools runs this file before the packages are installed

from console.core.codegen.sources import C_FLAGS, CORE, c_files, write_generated_headers  # noqa: E402

# What lies between these marks in a header can be called from Python.
EXPORTED = re.compile(r"/\* python: begin \*/(.*?)/\* python: end \*/", re.DOTALL)

generated = Path("build/generated")
write_generated_headers(generated)
by_name = sorted(CORE.rglob("*.h"), key=lambda path: path.name)
headers = [path for path in by_name if EXPORTED.search(path.read_text())]

builder = FFI()
builder.cdef("struct koma;")
for header in headers:
    builder.cdef("".join(EXPORTED.findall(header.read_text())))
builder.set_source(
    "console.core._koma",
    "".join(f'#include "{header.relative_to(CORE).as_posix()}"\n' for header in headers),
    sources=[str(path.relative_to(ROOT)) for path in c_files()],
    depends=[str(path) for path in (*Path("console/core").rglob("*.h"), *generated.iterdir())],
    include_dirs=["console/core", str(generated)],
    extra_compile_args=[*C_FLAGS, "-g0"],
    py_limited_api=True,
)
