"""What any build of the core compiles: the extension, the sanitizer runs and WebAssembly."""

from importlib import import_module
from pathlib import Path

from cart.hardware.emit import c_header

CODEGEN = Path(__file__).resolve().parent
CORE = CODEGEN.parent
C_FLAGS = ("-std=gnu11", "-O2", "-Wall", "-Wextra", "-fvisibility=hidden")


def c_files() -> list[Path]:
    return sorted(CORE.rglob("*.c"))


def write_generated_headers(folder: Path) -> None:
    """registers.h, and NAME.h from `generate()` in each NAME_cases.py and NAME_tables.py."""
    headers = {"registers.h": c_header()}
    for script in (*CODEGEN.glob("*_cases.py"), *CODEGEN.glob("*_tables.py")):
        headers[f"{script.stem}.h"] = import_module(
            f"console.core.codegen.{script.stem}"
        ).generate()
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in headers.items():
        path = folder / name
        if not path.exists() or path.read_text() != text:  # an untouched file needs no rebuild
            path.write_text(text)
