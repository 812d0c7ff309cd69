"""What the user asked `train` for."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from forgeguard.synth.channels import Table

Tracker = Callable[[Iterable, str, int, str], Iterator]  # items, what is being done, how many, and their unit


@dataclass(frozen=True)
class Plan:
    out: Path
    steps: int
    seed: int = 0
    sources: Sequence[Path] = ()  # genuine files and folders
    generated: int = 0  # pages
    tiles: int = 0  # for the autoencoder to redraw
    signatures: Path | None = None
    tables: tuple[Table, ...] | None = None
    from_scratch: bool = False
    known: Path | None = None  # a labelled set of real forgeries, for `adapt`
    tell: Callable[[str], None] = lambda _: None  # takes what the user should know, such as a file left out
