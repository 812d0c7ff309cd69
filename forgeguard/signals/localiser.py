"""Places where the localiser sees the traces of a local edit, each with the kind of trace.

The score is the network's log-odds of an edit, plus 6, less what the page's other places say is usual on it.
"""

from dataclasses import replace

import cv2
import numpy as np

from forgeguard.geometry import Array, Box
from forgeguard.page import Page
from forgeguard.page.network_input import Trace
from forgeguard.page.networks import EVEN_ODDS
from forgeguard.page.origin import ANY_ORIGIN, Origin, origin
from forgeguard.page.traces import Traces, score_of, traces
from forgeguard.results import Details
from forgeguard.signals import Region, Regions
from forgeguard.signals._scanner_footer import is_scanner_footer
from forgeguard.signals._snapping import snapped_to_glyphs, with_words_beside

APPLIES_TO = ANY_ORIGIN

_KINDS = {
    Trace.PASTED: ("overwritten", "This text has the edges of a piece pasted onto the page."),
    Trace.OVERWRITTEN: ("overwritten", "This text differs from the print around it, as if typed over a covered spot."),
    Trace.TEXT: ("inserted", "This text lacks the grain of the print around it, as if typed onto the picture."),
    Trace.STAMP: ("marked", "This stamp lies on the picture, not in the paper: it lacks the page's blur and grain."),
    Trace.SIGNATURE: ("marked", "This signature lies on the picture, not in the paper: it lacks the page's grain."),
    Trace.ERASED: ("erased", "The paper here was painted over: its grain differs from the paper around it."),
    Trace.RESPACED: ("respaced", "The words here were cut apart and moved, leaving gaps unlike the rest of the line."),
    Trace.GENERATED: ("generated", "This field has the texture of an image generator; the page around it has not."),
}
_LOCAL = list(_KINDS)
_INSERTIONS = (Trace.TEXT, Trace.STAMP, Trace.SIGNATURE)
_LETTERING = (Trace.PASTED, Trace.OVERWRITTEN, Trace.TEXT)
_OUTLINE = 0.2  # the chance at which a place begins
_EDGE_SHARE = 0.5  # of a place's peak; its box ends there
_MOST_PLACES = 40
_WORTH_READING = 7.0
_QUIET_PAGE = 5.5  # a lower score than this among the other places is no further comfort
_PAGE_PULL = 0.85


def measure(page: Page) -> Regions:
    if page.source.made_of == "drawn":  # no pixels were stored, so none were edited
        return Regions()
    found = page.view(traces)
    chances = found.chances
    edited = cv2.blur(1 - chances[Trace.NONE] - chances[Trace.SEAM] - chances[Trace.WATERMARK], (3, 3))
    count, places, stats, _ = cv2.connectedComponentsWithStats((edited > _OUTLINE).astype(np.uint8))
    mass = np.bincount(places.ravel(), edited.ravel() ** 3)
    regions = []
    for number in 1 + np.argsort(-mass[1:count])[:_MOST_PLACES]:
        cells = Box(*stats[number, :4].tolist())
        regions.append(_region(page, found, cells, edited[cells.slices] * (places[cells.slices] == number)))
    return Regions([region for region in _against_the_page(regions) if not _is_ordinary(page, region)])


def _region(page: Page, found: Traces, cells: Box, edited: Array) -> Region:
    core = edited >= _EDGE_SHARE * edited.max()
    shares = found.chances[:, *cells.slices][_LOCAL][:, core].sum(axis=1)
    trace = _LOCAL[int(shares.argmax())]
    kind, seen = _KINDS[trace]
    box = found.pixels(_outline(core).moved(cells.x, cells.y))
    if trace in _LETTERING:
        box = snapped_to_glyphs(page, box)
    elif trace is Trace.RESPACED:
        box = with_words_beside(page, box)
    details: Details = {"type": trace.name.lower()} if trace in _INSERTIONS else {}
    return Region(box, score_of(float(np.quantile(edited[core], 0.7))), seen, kind, details=details)


def _against_the_page(regions: list[Region]) -> list[Region]:
    """An unfamiliar page excites the network all over, so a place counts by how far it stands above the next two.

    Several edits do not hide each other: each scores at least as much as any weaker one.
    """
    ranked = sorted(regions, key=lambda region: region.score)
    scores = np.array([_QUIET_PAGE, _QUIET_PAGE, *(max(region.score, _QUIET_PAGE) for region in ranked)])
    below = (scores[:-2] + scores[1:-1]) / 2
    own = np.array([region.score for region in ranked])
    adjusted = np.maximum.accumulate(np.maximum(own - _PAGE_PULL * (below - EVEN_ODDS), 0))
    return [replace(r, score=float(s)) for r, s in zip(ranked, adjusted, strict=True)]


def _is_ordinary(page: Page, region: Region) -> bool:
    if region.kind in ("inserted", "marked") and page.view(origin) is Origin.DIGITAL:
        return True  # everything on a render was put there
    return region.score > _WORTH_READING and region.box is not None and is_scanner_footer(page, region.box)


def _outline(core: Array) -> Box:
    """The box around the core, without thin spurs."""
    across, down = (np.flatnonzero(profile >= 0.3 * profile.max()) for profile in (core.sum(0), core.sum(1)))
    return Box.from_edges(across[0], down[0], across[-1] + 1, down[-1] + 1)
