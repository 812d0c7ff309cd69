"""Places where the localiser sees the traces of a local edit."""

from dataclasses import dataclass

import cv2
import numpy as np

from forgeguard.geometry import Array, Box
from forgeguard.page import Page
from forgeguard.page.network_input import LETTERING, Trace
from forgeguard.page.traces import score_of, traces

_PAGE_WIDE = (Trace.SEAM, Trace.WATERMARK)
_LOCAL = [trace for trace in Trace if trace not in (Trace.NONE, *_PAGE_WIDE)]
_OUTLINE = 0.25  # the chance at which a place begins
_EDGE_SHARE = 0.5  # of a place's peak; its box ends there
_LETTERING_EDGE_SHARE = 0.7  # the network also doubts the genuine glyphs beside a retyped one
_MOST_PLACES = 20


@dataclass(frozen=True)
class Place:
    box: Box  # in the forensic copy's pixels
    trace: Trace
    score: float  # log-odds of an edit, plus 6


def places(page: Page) -> list[Place]:
    """The likeliest first."""
    found = page.view(traces)
    chances = found.chances
    edited = cv2.blur(1 - chances[Trace.NONE] - chances[Trace.SEAM] - chances[Trace.WATERMARK], (3, 3))
    count, numbers, stats, _ = cv2.connectedComponentsWithStats((edited > _OUTLINE).astype(np.uint8))
    mass = np.bincount(numbers[numbers > 0], edited[numbers > 0] ** 3, count)
    listed = []
    for number in 1 + np.argsort(-mass[1:])[:_MOST_PLACES]:
        cells = Box(*stats[number, :4].tolist())
        own = edited[cells.slices] * (numbers[cells.slices] == number)
        core = _around_the_peak(own, _EDGE_SHARE)
        trace = _LOCAL[int((chances[:, *cells.slices][_LOCAL][:, core] @ own[core] ** 2).argmax())]
        score = score_of(float(np.median(own[core])))
        if trace in LETTERING:
            core = _around_the_peak(own, _LETTERING_EDGE_SHARE)
        listed.append(Place(found.pixels(_outline(core).moved(cells.x, cells.y)), trace, score))
    return sorted(listed, key=lambda place: -place.score)


def _around_the_peak(chances: Array, share: float) -> Array:
    _, groups = cv2.connectedComponents((chances >= share * chances.max()).astype(np.uint8))
    return groups == groups.flat[chances.argmax()]


def _outline(core: Array) -> Box:
    """The box around the core, without thin spurs."""
    across, down = (np.flatnonzero(profile >= 0.3 * profile.max()) for profile in (core.sum(0), core.sum(1)))
    return Box.from_edges(across[0], down[0], across[-1] + 1, down[-1] + 1)
