"""What any build of the core compiles: for the host, another platform or WebAssembly."""

from importlib import import_module
from pathlib import Path

from cart.hardware.emit import c_header

CODEGEN = Path(__file__).resolve().parent
CORE = CODEGEN.parent
BUILT = CORE / "built"  # what an install adds: the library, and in a wheel the WebAssembly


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
        (folder / name).write_text(text, "utf-8")
