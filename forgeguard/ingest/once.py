"""Work that is done once for a file, however many of its pages ask, and forgotten with the file."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

from forgeguard.ingest.source import SourceFile

Fact = TypeVar("Fact")


def once_per_file(compute: Callable[[SourceFile], Fact]) -> Callable[[SourceFile], Fact]:
    known: WeakKeyDictionary[SourceFile, Fact] = WeakKeyDictionary()

    @wraps(compute)
    def cached(file: SourceFile) -> Fact:
        if file not in known:
            known[file] = compute(file)
        return known[file]

    return cached
