"""Time to look a page up in a large index.

The real pages come from a folder. The rest of the index is filler: real pages' descriptors, mixed in pairs and hashed,
so that keys cluster as those of text do. Filler has no sketch, which a look-up reads only for a near match.
"""

import argparse
import itertools
import sqlite3
import tempfile
import time
from pathlib import Path

import numpy as np

from forgeguard.geometry import Array
from forgeguard.ingest.document import open_document
from forgeguard.ingest.formats import is_document
from forgeguard.reuse.database import opened
from forgeguard.reuse.fingerprint import fingerprint, hashed, landmarks
from forgeguard.reuse.index import add, stored
from forgeguard.reuse.lookup import lookalikes

_LISTED = 112  # landmarks a page
_AT_ONCE = 100_000


def fill(database: sqlite3.Connection, descriptors: Array, first: int, last: int) -> None:
    rng = np.random.default_rng(0)
    total = (last - first + 1) * _LISTED
    mixes = (descriptors[rng.integers(len(descriptors), size=(2, _AT_ONCE))] for _ in range(0, total, _AT_ONCE))
    keys = np.hstack([hashed(np.maximum(one, other))[0][:, 0] for one, other in mixes])[:total]
    rows = np.column_stack([keys, first + np.arange(total) // _LISTED, rng.integers(0, 500, (total, 2))])
    for part in np.array_split(rows[np.argsort(keys)], 100):
        database.executemany("INSERT OR IGNORE INTO landmarks VALUES (?, ?, ?, ?)", part.tolist())
    numbers = [(n,) for n in range(first, last + 1)]
    database.executemany("INSERT INTO files VALUES (?1, ?1, '', 0, 1, '')", numbers)
    database.executemany("INSERT INTO pages VALUES (?1, ?1, 1, x'', x'', x'', x'', x'')", numbers)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--pages", type=int, default=100_000)
    parser.add_argument("--real", type=int, default=60, help="pages taken from the folder")
    arguments = parser.parse_args()
    files = sorted(file for file in arguments.folder.rglob("*") if file.is_file() and is_document(file))
    files = files[:: max(len(files) // arguments.real, 1)][: arguments.real]
    with tempfile.TemporaryDirectory() as scratch:
        index, descriptors, making = Path(scratch) / "claims.db", [], []
        with opened(index, create=True) as database:
            database.execute("BEGIN")
            for file in files:
                with open_document(file) as document:
                    page, began = document.page(1), time.process_time()
                kept = fingerprint(page)
                making.append(time.process_time() - began)
                add(database, file, document.file.sha256, 0, 1, {1: kept})
                descriptors.append(landmarks(kept.sketch.grey, 320)[1])
            fill(database, np.vstack(descriptors), len(files) + 1, arguments.pages)
            database.execute("COMMIT")
        print(f"{arguments.pages:,} pages. Fingerprint: median {np.median(making) * 1000:.0f} ms of CPU")
        times: dict[str, list[tuple[float, float]]] = {"a new page": [], "a page seen before": []}
        for case, number in itertools.product(times, range(1, len(files) + 1)):
            wall, cpu = time.perf_counter(), time.process_time()
            with opened(index) as database:
                lookalikes(database, stored(database, number), own_file=number if case == "a new page" else 0)
            times[case].append((time.perf_counter() - wall, time.process_time() - cpu))
        for case, taken in times.items():
            (wall, cpu), (slow_wall, slow_cpu) = np.percentile(taken, (50, 95), axis=0) * 1000
            print(f"{case}: median {wall:.0f} ms, 95th percentile {slow_wall:.0f} (CPU {cpu:.0f} and {slow_cpu:.0f})")


if __name__ == "__main__":
    main()
