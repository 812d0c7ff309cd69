"""What is usual on a page, and measurements that carry it with them."""

from dataclasses import dataclass, field, replace
from itertools import groupby

import numpy as np

from forgeguard.geometry import Array, Box
from forgeguard.page import Page
from forgeguard.signals import Region, Regions


@dataclass(frozen=True)
class Standouts(Regions):
    """A few regions out of so many that the ordinary ones are kept only as scores."""

    norm: Array = field(default_factory=lambda: np.zeros(0))

    @property
    def scores(self) -> Array:
        return self.norm


@dataclass(frozen=True)
class Strips(Regions):
    """Full-width strips from top to bottom. Neighbours above the threshold make one band."""

    def above(self, threshold: float) -> list[Region]:
        runs = [list(run) for high, run in groupby(self.regions, lambda strip: strip.score >= threshold) if high]
        return [
            replace(max(run, key=lambda strip: strip.score), box=Box.around(strip.box for strip in run if strip.box))
            for run in runs
        ]


def even_strips(page: Page, scores: Array, height: int, seen: str) -> Strips:
    return Strips([Region(Box(0, n * height, page.width, height), float(s), seen) for n, s in enumerate(scores)])


def z_scores(values: Array, sample: Array, least_spread: float) -> Array:
    """Against a Gaussian fitted to the sample by its median and MAD, which the edit itself cannot widen."""
    centre = np.median(sample)
    return (values - centre) / max(1.4826 * float(np.median(np.abs(sample - centre))), least_spread)
