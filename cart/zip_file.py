"""Writing ZIP files whose bytes depend on nothing but their contents."""

import io
from collections.abc import Mapping
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

_UNIX = 3


def zipped(members: Mapping[str, bytes], level: int | None = None) -> bytes:
    """Each member is dated 1980. Shell scripts are executable. `level` is zlib's."""
    with ZipFile(output := io.BytesIO(), "w") as archive:
        for name, data in members.items():
            member = ZipInfo(name)
            member.create_system = _UNIX
            member.external_attr = (0o100755 if name.endswith(".sh") else 0o644) << 16
            archive.writestr(member, data, ZIP_DEFLATED, level)
    return output.getvalue()
