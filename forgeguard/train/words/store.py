"""Finished work, kept as plain arrays under a digest of all that decided it, so that a stopped study resumes."""

import hashlib
import io
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from forgeguard import __version__
from forgeguard.batch.output import writing
from forgeguard.geometry import Array
from forgeguard.report.atomic import write_atomically

_VERSION = 1


def digest(*parts: object) -> str:
    """Of arrays by their content, and of anything else by its repr."""
    hashed = hashlib.sha256(repr((_VERSION, __version__)).encode())
    for part in parts:
        hashed.update(np.ascontiguousarray(part).data if isinstance(part, np.ndarray) else repr(part).encode())
    return hashed.hexdigest()[:16]


@dataclass(frozen=True)
class Store:
    folder: Path

    def place(self, name: str, key: str) -> Path:
        with writing(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
        return self.folder / f"{name}-{key}"

    def arrays(self, name: str, key: str, make: Callable[[], dict[str, Array]]) -> dict[str, Array]:
        path = self.place(name, f"{key}.npz")
        if not path.exists():
            content = io.BytesIO()
            np.savez(content, allow_pickle=False, **make())
            with writing(self.folder):
                write_atomically(path, content.getvalue())
        with np.load(path) as stored:
            return dict(stored)

    def array(self, name: str, key: str, make: Callable[[], Array]) -> Array:
        return self.arrays(name, key, lambda: {"values": make()})["values"]
