"""The index's SQLite file. Each change is one transaction, so a kill or a second worker never leaves half of one."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from forgeguard.errors import UsageError

_APPLICATION = int.from_bytes(b"FGix")
_VERSION = 1  # of the tables, and of the fingerprints in them
_WAIT_SECONDS = 120
_TABLES = (
    """CREATE TABLE files (id INTEGER PRIMARY KEY AUTOINCREMENT, path BLOB NOT NULL, sha256 TEXT NOT NULL,
        modified INTEGER NOT NULL, pages INTEGER NOT NULL, added TEXT NOT NULL, UNIQUE (path, sha256))""",
    "CREATE INDEX files_by_content ON files (sha256)",
    """CREATE TABLE pages (id INTEGER PRIMARY KEY, file INTEGER NOT NULL, number INTEGER NOT NULL,
        digest BLOB NOT NULL, to_frame BLOB NOT NULL, points BLOB NOT NULL, keys BLOB NOT NULL, jpeg BLOB NOT NULL,
        UNIQUE (file, number))""",
    "CREATE INDEX pages_by_content ON pages (digest)",
    """CREATE TABLE landmarks (key INTEGER, page INTEGER, x INTEGER NOT NULL, y INTEGER NOT NULL,
        PRIMARY KEY (key, page)) WITHOUT ROWID""",
    f"PRAGMA application_id = {_APPLICATION}",
    f"PRAGMA user_version = {_VERSION}",
)


@contextmanager
def opened(path: Path, create: bool = False) -> Iterator[sqlite3.Connection]:
    """Raises `UsageError` for a file that is not an index, and for whatever SQLite refuses while it is open."""
    try:
        if not path.exists():
            if not create:
                raise UsageError(f"there is no index {path}. `forgeguard scan --index` makes one.")
            os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))  # it will hold patients' data
        with closing(sqlite3.connect(path, timeout=_WAIT_SECONDS, isolation_level=None)) as database:
            database.execute("PRAGMA secure_delete = ON")
            _check_format(database, path)
            yield database
    except (OSError, sqlite3.Error) as error:
        raise UsageError(f"cannot use the index {path}: {getattr(error, 'strerror', None) or error}") from None


@contextmanager
def writing(database: sqlite3.Connection) -> Iterator[None]:
    database.execute("BEGIN IMMEDIATE")
    with database:
        yield


def _check_format(database: sqlite3.Connection, path: Path) -> None:
    if _is_empty(database):
        with writing(database):
            for statement in _TABLES if _is_empty(database) else ():  # another worker may have come first
                database.execute(statement)
    if database.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION:
        raise UsageError(f"{path} is another program's database. Give --index a new file name.")
    if (version := database.execute("PRAGMA user_version").fetchone()[0]) != _VERSION:
        raise UsageError(f"{path} is an index of version {version}, not {_VERSION}. Scan the claims into a new one.")


def _is_empty(database: sqlite3.Connection) -> bool:
    return database.execute("SELECT 1 FROM sqlite_master").fetchone() is None
