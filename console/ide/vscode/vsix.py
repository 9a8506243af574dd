"""Packs the extension. A .vsix is a ZIP of its folder, with two XML files that describe it.

vsce would write the same, but is hundreds of npm packages for each user who builds a wheel.
"""

import io
import json
from xml.sax.saxutils import escape
from zipfile import ZipFile

from cart.zip_file import zipped
from console.ide.vscode.client import SHIPPED_CLIENT, fetch_client
from console.ide.vscode.grammars import language_files
from console.ide.vscode.package import HERE, read_package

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


def is_vsix(start: bytes) -> bool:
    return b"extension.vsixmanifest" in start


def make_vsix(version: str, koma: str = "") -> bytes:
    """`koma` is a command for it to prefer to any on the PATH."""
    package = read_package() | {"version": version} | ({"packedBy": koma} if koma else {})
    documents = {"package.json": package, **language_files()}
    files = {name: json.dumps(each, indent=1).encode() for name, each in documents.items()}
    files |= {"extension.js": (HERE / "extension.js").read_bytes(), "README.md": README.encode()}
    client = SHIPPED_CLIENT.read_bytes() if SHIPPED_CLIENT.exists() else fetch_client()
    with ZipFile(io.BytesIO(client)) as archive:
        files |= {name: archive.read(name) for name in archive.namelist()}
    words = {key: escape(value) for key, value in package.items() if isinstance(value, str)}
    return zipped(
        {
            "extension.vsixmanifest": MANIFEST.format(**words).encode(),
            "[Content_Types].xml": CONTENT_TYPES.encode(),
            **{f"extension/{name}": data for name, data in files.items()},
        }
    )
