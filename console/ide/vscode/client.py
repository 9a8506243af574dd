"""The extension's npm packages. A wheel's build imports this before there is a core."""

import json
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from asm.diagnostics import failure
from cart.zip_file import zipped
from console.ide.vscode.package import HERE, read_package

SHIPPED_CLIENT = HERE / "client.zip"  # only a wheel has it
NPM_SECONDS = 120


def fetch_client() -> bytes:
    """A ZIP of the node_modules that the extension needs, with their licences."""
    if not (npm := shutil.which("npm")):
        help = "install Node.js, or install Koma-80 from a wheel, which carries it"
        raise failure("npm is needed to fetch the extension's language client", help=help)
    with TemporaryDirectory() as folder:
        needs = {"dependencies": read_package()["dependencies"]}
        Path(folder, "package.json").write_text(json.dumps(needs))
        command = [npm, "install", "--ignore-scripts", "--no-audit", "--no-fund", "--no-bin-links"]
        try:
            subprocess.run(
                command, cwd=folder, capture_output=True, check=True, timeout=NPM_SECONDS
            )
        except (subprocess.CalledProcessError, subprocess.TimeoutExpired) as error:
            said = (error.stderr or b"no answer").decode(errors="replace").strip().split("\n")[0]
            raise failure(f"npm could not fetch the extension's language client: {said}") from None
        paths = sorted(Path(folder).glob("node_modules/*/**/*"))
        wanted = (path for path in paths if path.is_file() and path.suffix != ".ts")
        return zipped({path.relative_to(folder).as_posix(): path.read_bytes() for path in wanted})
