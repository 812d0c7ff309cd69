"""Finding the indexed pages that show the same picture as a given one."""

import json
import sqlite3
from dataclasses import dataclass

import numpy as np

from forgeguard.geometry import Array
from forgeguard.reuse.align import LEAST_AGREEING, rough_fit
from forgeguard.reuse.fingerprint import Fingerprint
from forgeguard.reuse.index import Entry, select, stored
from forgeguard.reuse.likeness import Likeness, likeness

_MOST_FITTED = 12
_MOST_COMPARED = 3


@dataclass(frozen=True)
class Lookalike:
    file: Entry
    number: int
    likeness: Likeness


def lookalikes(database: sqlite3.Connection, wanted: Fingerprint, own_file: int) -> list[Lookalike]:
    """Pages of other files, earliest first."""
    candidates = _candidates(database, wanted, own_file)
    sketch = wanted.sketch
    found = []
    for page, rough in sorted(candidates.items()):
        if alike := likeness(sketch, stored(database, page).sketch, rough):
            file, number = database.execute("SELECT file, number FROM pages WHERE id = ?", (page,)).fetchone()
            found.append(Lookalike(select(database, "id = ?", file)[0], number, alike))
    return found


def _candidates(database: sqlite3.Connection, wanted: Fingerprint, own_file: int) -> dict[int, Array]:
    """The pages whose landmarks best agree with the wanted page's in hash and in place, each with its rough fit."""
    query = """SELECT probe.key, page, x, y FROM json_each(?) AS probe JOIN landmarks ON landmarks.key = probe.value
        WHERE page NOT IN (SELECT id FROM pages WHERE file = ?)"""
    rows = database.execute(query, (json.dumps(wanted.keys.ravel().tolist()), own_file)).fetchall()
    hits = np.array(rows, np.int64).reshape(-1, 4)
    landmark, pages, points = hits[:, 0] // wanted.keys.shape[1], hits[:, 1], hits[:, 2:].astype(np.float32)
    worth = 1 / np.bincount(landmark)[landmark]  # a landmark that many pages have says little
    numbers, page_of_hit, counts = np.unique(pages, return_inverse=True, return_counts=True)
    promise = np.bincount(page_of_hit, worth) * (counts >= LEAST_AGREEING)
    fitted = []
    for place in np.argsort(-promise, kind="stable")[:_MOST_FITTED]:
        own = page_of_hit == place
        if fit := rough_fit(wanted.points[landmark[own]], points[own]):
            fitted.append((worth[own][fit[1]].sum(), int(numbers[place]), fit[0]))
    return {page: rough for _, page, rough in sorted(fitted, key=lambda f: -f[0])[:_MOST_COMPARED]}
