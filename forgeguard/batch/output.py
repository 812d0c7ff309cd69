"""The output folder: whose report each folder in it holds, and whether that report is still current."""

import fcntl
import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

from forgeguard.config import Limits
from forgeguard.errors import CannotWrite, UsageError
from forgeguard.ingest.document import sha256_of
from forgeguard.report.atomic import write_atomically
from forgeguard.report.overview import QUEUE, SUMMARY
from forgeguard.results import printable

STAMP = ".forgeguard-scan"
_LOCK = ".forgeguard-lock"
_OVERVIEW = (SUMMARY, QUEUE)
_LONGEST_NAME = 255  # bytes


@dataclass(frozen=True)
class Stamp:
    """Written before a report, to claim its folder, and again after it, with the setup that made it."""

    source: str
    sha256: str
    setup: str | None = None  # None while unfinished, and where another try might do better
    stamp_version: int = 1

    def write(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        write_atomically(folder / STAMP, json.dumps(asdict(self)).encode())

    @classmethod
    def read(cls, folder: Path) -> "Stamp | None":
        try:
            return cls(**json.loads((folder / STAMP).read_bytes()))
        except (OSError, ValueError, TypeError):
            return None


def is_output(folder: Path) -> bool:
    """Is this one document's report folder, from this run or any other?"""
    return os.path.lexists(folder / STAMP)


@contextmanager
def writing(place: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CannotWrite(
            f"cannot write to {place}: {error.strerror}. Mend that, and the same command carries on."
        ) from None


@contextmanager
def locked(out: Path) -> Iterator[None]:
    """Makes `out`, and keeps a second scan out of it. The lock ends with the process, however that ends."""
    if not (out / _LOCK).exists() and (theirs := [name for name in _OVERVIEW if (out / name).exists()]):
        raise UsageError(f"{out / theirs[0]} was not written by ForgeGuard and would be replaced. Give another --out.")
    try:
        out.mkdir(parents=True, exist_ok=True)
        lock = (out / _LOCK).open("a")
    except OSError as error:
        raise UsageError(f"cannot use {out} as the output folder: {error.strerror}") from None
    with lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise UsageError(f"another scan is writing to {out}. Wait for it, or give another --out.") from None
        yield


class Folders:
    """Gives each input a folder of its own: its place in the input tree, unless something else has that."""

    def __init__(self, out: Path, limits: Limits) -> None:
        self._out, self._limits = out, limits
        self._taken = {*_OVERVIEW, _LOCK}  # in lower case, as macOS and Windows shares compare names

    def assign(self, source: Path, mirror: Path) -> Path:
        """Relative to the output folder."""
        *parents, name = Path(printable(mirror if mirror.name else Path(source.name))).parts
        folder = Path()
        for parent in parents:
            while self._is_taken(folder / parent) or is_output(self._out / folder / parent):
                parent = _varied(parent, folder)
            folder /= parent
        while self._is_taken(folder / name) or self._holds_another(self._out / folder / name, source):
            name = _varied(name, source)
        self._taken.add(str(folder / name).casefold())
        return folder / name

    def _is_taken(self, folder: Path) -> bool:
        too_long = len(folder.name.encode()) > _LONGEST_NAME
        return too_long or str(folder).casefold() in self._taken or (self._out / folder).is_file()

    def _holds_another(self, folder: Path, source: Path) -> bool:
        """Last month's claim.pdf keeps its report. A file that has only been moved takes its folder back."""
        if (stamp := Stamp.read(folder)) is None or stamp.source == str(source):
            return False
        return os.path.lexists(stamp.source) or stamp.sha256 != sha256_of(source, self._limits)


def stamped_folders(out: Path) -> Iterator[tuple[Path, Stamp]]:
    """Every report folder in `out`, relative to it."""
    for parent, children, names in os.walk(out):
        children.sort()
        if STAMP in names and (stamp := Stamp.read(Path(parent))):
            yield Path(parent).relative_to(out), stamp


def _varied(name: str, owner: Path) -> str:
    return f"{name[:50]}~{hashlib.sha256(os.fsencode(owner / name)).hexdigest()[:8]}"
