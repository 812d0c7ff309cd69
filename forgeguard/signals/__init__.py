"""One forensic measurement per file, named for its idea. A signal knows no category.

Each module has `measure(page)`, which returns `Regions` or a `ScoreMap`, and `APPLIES_TO`, the page origins on which it
means something. It may narrow those with `NEEDS`. Higher scores are more suspicious. A config names the module to give
it a vote.
Modules whose names start with an underscore hold what several signals share.
"""

import importlib
import pkgutil
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache
from typing import Protocol, cast

import cv2
import numpy as np

from forgeguard.geometry import Array, Box
from forgeguard.page import Page
from forgeguard.page.origin import Origin, origin
from forgeguard.results import Details


@dataclass(frozen=True)
class Region:
    box: Box | None  # in the forensic copy's pixels; None for the whole page
    score: float
    seen: str  # one plain sentence for an examiner
    kind: str = ""  # where a signal sees several different things
    source: Box | None = None  # where the pixels came from
    details: Details = field(default_factory=dict)
    is_text: bool = True  # False for a stamp or a signature, which reading the page says nothing about


@dataclass(frozen=True)
class Regions:
    """Everything that was scored, ordinary regions too: together they are the page's norm."""

    regions: Sequence[Region] = ()

    @property
    def scores(self) -> Array:
        return np.array([region.score for region in self.regions], np.float32)

    def above(self, threshold: float) -> list[Region]:
        return [region for region in self.regions if region.score >= threshold]


@dataclass(frozen=True)
class ScoreMap:
    """A score for each square cell of the page, NaN where there is nothing to judge."""

    cells: Array
    cell_size: float  # in the forensic copy's pixels
    seen: str

    @property
    def scores(self) -> Array:
        return self.cells[np.isfinite(self.cells)]

    def above(self, threshold: float) -> list[Region]:
        """Touching cells at or above the threshold, each group with its highest score."""
        chosen = self.cells >= threshold
        count, groups, stats, _ = cv2.connectedComponentsWithStats(chosen.astype(np.uint8))
        peaks = np.full(count, -np.inf)
        np.maximum.at(peaks, groups[chosen], self.cells[chosen])
        edges = np.hstack([stats[:, :2], stats[:, :2] + stats[:, 2:4]]) * self.cell_size
        return [Region(Box.from_edges(*edges[n]), float(peaks[n]), self.seen) for n in range(1, count)]


Measurement = Regions | ScoreMap


class Need(Enum):
    STORED_PIXELS = auto()  # a drawn PDF page has none, so none were edited
    PDF = auto()


class Signal(Protocol):
    APPLIES_TO: frozenset[Origin]

    def measure(self, page: Page) -> Measurement: ...


@cache
def signal_names() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(__path__) if not module.name.startswith("_")]


def load_signal(name: str) -> Signal:
    return cast(Signal, importlib.import_module(f"{__name__}.{name}"))


def applies(name: str, page: Page) -> bool:
    """A name that starts with `pdf_` declares `Need.PDF`, so that a picture's scan loads neither it nor MuPDF."""
    need = Need.PDF if name.startswith("pdf_") else getattr(load_signal(name), "NEEDS", None)
    has = {None: True, Need.STORED_PIXELS: page.source.made_of != "drawn", Need.PDF: page.source.file.format == "PDF"}
    return has[need] and page.view(origin) in load_signal(name).APPLIES_TO
