"""The copies of a save that are kept when something other than plain play replaces it."""

import hashlib
import re
from contextlib import suppress
from datetime import datetime
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from cart.files import write_atomically

# What thinning keeps of each cause's backups: the latest, and the first of each day and month.
KEPT_LATEST, KEPT_DAYS, KEPT_MONTHS = 5, 7, 12

_NAME = re.compile(r"(backup|other-window)-(\d{8}-\d{6})(?:-(\d{6})-([a-z]+))?-\w+\.sav")
_STAMP = "%Y%m%d-%H%M%S-%f"


class Cause(Enum):
    BUILD = "before a new build saved"
    STATE = "before a loaded state rolled it back"
    REWIND = "before a rewind, a replay or an edit"
    RESTORE = "before another save took its place"
    WINDOW = "from a second window"


class Backup(NamedTuple):
    time: datetime
    path: Path
    cause: Cause | None  # None if its name does not say. Such a backup is never thinned.


def backups(folder: Path) -> list[Backup]:
    """Oldest first."""
    found = []
    for path in folder.glob("*.sav"):
        if name := _NAME.fullmatch(path.name):
            with suppress(ValueError):
                time = datetime.strptime(f"{name[2]}-{name[3] or 0}", _STAMP)
                found.append(Backup(time, path, Cause.__members__.get((name[4] or "").upper())))
    return sorted(found, key=lambda backup: backup.time)


def back_up(folder: Path, data: bytes, cause: Cause) -> None:
    """The same contents are kept once for each cause."""
    ending = f"{cause.name.lower()}-{hashlib.sha256(data).hexdigest()[:12]}.sav"
    repeats = list(folder.glob(f"backup-*-{ending}"))
    path = folder / f"backup-{datetime.now().strftime(_STAMP)}-{ending}"
    write_atomically(path, data)
    for old in {*repeats, *_surplus(folder, cause, repeats)} - {path}:
        with suppress(OSError):
            old.unlink()


def _surplus(folder: Path, cause: Cause, repeats: list[Path]) -> set[Path]:
    alike = [each for each in backups(folder) if each.cause is cause and each.path not in repeats]
    kept = alike[-KEPT_LATEST:]
    for period, count in (("%Y%m%d", KEPT_DAYS), ("%Y%m", KEPT_MONTHS)):
        firsts = {each.time.strftime(period): each for each in reversed(alike)}
        kept += list(firsts.values())[:count]
    return {each.path for each in alike if each not in kept}
