"""Packs the extension. A .vsix is a ZIP of its folder, with two XML files that describe it.

vsce would write the same, but is hundreds of npm packages for each user who builds a wheel.
"""

import io
import json
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from asm.diagnostics import failure
from console.ide.vscode.grammars import language_files

HERE = Path(__file__).parent
SHIPPED_CLIENT = HERE / "client.zip"  # only a wheel has it
NPM_SECONDS = 300
README = "Koma-80 in VS Code. For the manual, run `koma docs editors`.\n"
MANIFEST = """<?xml version="1.0" encoding="utf-8"?>
<PackageManifest Version="2.0.0" xmlns="http://schemas.microsoft.com/developer/vsx-schema/2011">
  <Metadata>
    <Identity Language="en-US" Id="{name}" Version="{version}" Publisher="{publisher}"/>
    <DisplayName>{displayName}</DisplayName>
    <Description>{description}</Description>
  </Metadata>
  <Installation><InstallationTarget Id="Microsoft.VisualStudio.Code"/></Installation>
  <Assets>
    <Asset Type="Microsoft.VisualStudio.Code.Manifest" Path="extension/package.json"/>
  </Assets>
</PackageManifest>
"""
CONTENT_TYPES = """<?xml version="1.0" encoding="utf-8"?>
<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
  <Default Extension=".js" ContentType="application/javascript"/>
  <Default Extension=".json" ContentType="application/json"/>
  <Default Extension=".md" ContentType="text/markdown"/>
  <Default Extension=".vsixmanifest" ContentType="text/xml"/>
</Types>
"""


def extension_id() -> str:
    return "{publisher}.{name}".format(**_package())


def is_vsix(start: bytes) -> bool:
    return b"extension.vsixmanifest" in start


def make_vsix(version: str, koma: str = "") -> bytes:
    """`koma` is a command for it to prefer to any on the PATH."""
    package = _package() | {"version": version} | ({"packedBy": koma} if koma else {})
    documents = {"package.json": package, **language_files()}
    files = {name: json.dumps(each, indent=1).encode() for name, each in documents.items()}
    files |= {"extension.js": (HERE / "extension.js").read_bytes(), "README.md": README.encode()}
    client = SHIPPED_CLIENT.read_bytes() if SHIPPED_CLIENT.exists() else fetch_client()
    with ZipFile(io.BytesIO(client)) as archive:
        files |= {name: archive.read(name) for name in archive.namelist()}
    words = {key: escape(value) for key, value in package.items() if isinstance(value, str)}
    return _zipped(
        {
            "extension.vsixmanifest": MANIFEST.format(**words).encode(),
            "[Content_Types].xml": CONTENT_TYPES.encode(),
            **{f"extension/{name}": data for name, data in files.items()},
        }
    )


def fetch_client() -> bytes:
    """A ZIP of the node_modules that the extension needs, with their licences."""
    if not (npm := shutil.which("npm")):
        help = "install Node.js, or install Koma-80 from a wheel, which carries it"
        raise failure("npm is needed to fetch the extension's language client", help=help)
    with TemporaryDirectory() as folder:
        needs = {"dependencies": _package()["dependencies"]}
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
        return _zipped({path.relative_to(folder).as_posix(): path.read_bytes() for path in wanted})


def _package() -> dict[str, object]:
    return dict(json.loads((HERE / "package.json").read_text("utf-8")))


def _zipped(files: Mapping[str, bytes]) -> bytes:
    with ZipFile(whole := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            entry = ZipInfo(name)
            entry.external_attr = (0o100755 if name.endswith(".sh") else 0o100644) << 16
            archive.writestr(entry, data, ZIP_DEFLATED)
    return whole.getvalue()
