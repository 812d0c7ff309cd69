"""Adding files to the index of earlier claims, listing them and removing them."""

import datetime
import hashlib
import json
import os
import sqlite3
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from forgeguard.config import Config
from forgeguard.errors import NotExamined
from forgeguard.ingest.document import open_document, sha256_of
from forgeguard.reuse.database import opened, writing
from forgeguard.reuse.fingerprint import Fingerprint, fingerprint

_BEST, _RAREST = 56, 56  # landmarks listed for each page
_MOST_PAGES_PER_KEY = 16  # a letterhead's landmarks stop being listed, so a look-up stays short


@dataclass(frozen=True)
class Entry:
    id: int
    path: Path
    sha256: str
    modified: int  # the file's time in nanoseconds
    pages: int
    added: str


def check_index(index_path: Path) -> None:
    """Creates the index if there is none. Raises `UsageError` if it cannot be used."""
    with opened(index_path, create=True):
        pass


def register(index_path: Path, path: Path, config: Config, password: str | None = None) -> None:
    """Add all of a file's pages, unless it is there already. Raises `Unreadable`."""
    with opened(index_path, create=True) as database:
        sha256 = sha256_of(path, config.limits)
        if entry_of(database, path, sha256) or _follow_move(database, path, sha256):
            return
        prints = {}
        with open_document(path, config.limits, password) as document:
            for number in range(1, document.page_count + 1):
                with suppress(NotExamined):  # the scan reports such a page
                    prints[number] = fingerprint(document.page(number))
            with writing(database):
                if not entry_of(database, path, document.file.sha256):
                    add(database, path, document.file.sha256, path.stat().st_mtime_ns, document.page_count, prints)


def add(
    database: sqlite3.Connection, path: Path, sha256: str, modified: int, pages: int, prints: Mapping[int, Fingerprint]
) -> None:
    added = datetime.datetime.now(datetime.UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    row = _name(path), sha256, modified, pages, added
    file = database.execute("INSERT INTO files VALUES (NULL, ?, ?, ?, ?, ?)", row).lastrowid
    for number, kept in prints.items():
        arrays = kept.to_frame.astype("<f8"), kept.points.astype("<f4"), kept.keys.astype("<u4")
        values = file, number, hashlib.sha256(kept.jpeg).digest(), *(array.tobytes() for array in arrays), kept.jpeg
        page = database.execute("INSERT INTO pages VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", values).lastrowid
        _list_landmarks(database, page or 0, kept)


def stored(database: sqlite3.Connection, page: int) -> Fingerprint:
    query = "SELECT to_frame, points, keys, jpeg FROM pages WHERE id = ?"
    to_frame, points, keys, jpeg = database.execute(query, (page,)).fetchone()
    return Fingerprint(
        jpeg,
        np.frombuffer(to_frame, "<f8").reshape(3, 3),
        np.frombuffer(points, "<f4").reshape(-1, 2),
        np.frombuffer(keys, "<u4").reshape(-1, 4),
    )


def entry_of(database: sqlite3.Connection, path: Path, sha256: str) -> Entry | None:
    return next(iter(select(database, "path = ? AND sha256 = ?", _name(path), sha256)), None)


def select(database: sqlite3.Connection, condition: str = "1", *values: object) -> list[Entry]:
    rows = database.execute(f"SELECT * FROM files WHERE {condition} ORDER BY id", values)
    return [Entry(number, Path(os.fsdecode(name)), *rest) for number, name, *rest in rows]


def entries(index_path: Path) -> list[Entry]:
    with opened(index_path) as database:
        return select(database)


def remove(index_path: Path, unwanted: Iterable[Entry]) -> None:
    """Their bytes are overwritten in the file, not merely freed."""
    with opened(index_path) as database, writing(database):
        bereft = set()
        for entry in unwanted:
            for (page,) in database.execute("SELECT id FROM pages WHERE file = ?", (entry.id,)).fetchall():
                keys = stored(database, page).keys[:, 0].tolist()
                database.executemany("DELETE FROM landmarks WHERE key = ? AND page = ?", [(k, page) for k in keys])
                twins = "SELECT id FROM pages WHERE digest = (SELECT digest FROM pages WHERE id = ?)"
                bereft |= {twin for (twin,) in database.execute(twins, (page,))}
            database.execute("DELETE FROM pages WHERE file = ?", (entry.id,))
            database.execute("DELETE FROM files WHERE id = ?", (entry.id,))
        # Late copies of a much-copied page were not listed, and now have to stand for it.
        for page in bereft:
            if database.execute("SELECT 1 FROM pages WHERE id = ?", (page,)).fetchone():
                _list_landmarks(database, page, stored(database, page))


def _list_landmarks(database: sqlite3.Connection, page: int, kept: Fingerprint) -> None:
    """The best landmarks find a rough copy. The rarest tell this bill from a thousand on the same template."""
    keys = kept.keys[:, 0].tolist()
    query = "SELECT key, count(*) FROM landmarks WHERE key IN (SELECT value FROM json_each(?)) GROUP BY key"
    pages_with = dict(database.execute(query, (json.dumps(keys),)))
    usable = [n for n, key in enumerate(keys) if pages_with.get(key, 0) < _MOST_PAGES_PER_KEY]
    chosen = usable[:_BEST] + sorted(usable[_BEST:], key=lambda n: pages_with.get(keys[n], 0))[:_RAREST]
    rows = [(keys[n], page, *map(round, kept.points[n].tolist())) for n in chosen]
    database.executemany("INSERT OR IGNORE INTO landmarks VALUES (?, ?, ?, ?)", rows)


def _follow_move(database: sqlite3.Connection, path: Path, sha256: str) -> bool:
    """A moved file keeps its time and leaves nothing behind. One that is sent in again arrives with a new time."""
    for entry in select(database, "sha256 = ?", sha256):
        if entry.modified == path.stat().st_mtime_ns and not os.path.lexists(entry.path):
            update = "UPDATE OR IGNORE files SET path = ? WHERE id = ? AND path = ?"
            if database.execute(update, (_name(path), entry.id, os.fsencode(entry.path))).rowcount:
                return True
    return False


def _name(path: Path) -> bytes:
    return os.fsencode(path.resolve())
