"""Places where the localiser sees the traces of a local edit, each with the kind of trace.

The score is the network's log-odds of an edit, plus 6.
"""

import cv2
import numpy as np

from forgeguard.geometry import Array, Box
from forgeguard.page import Page
from forgeguard.page.network_input import Trace
from forgeguard.page.origin import ANY_ORIGIN
from forgeguard.page.traces import Traces, score_of, traces
from forgeguard.results import Details
from forgeguard.signals import Region, Regions
from forgeguard.signals._scanner_footer import is_scanner_footer

APPLIES_TO = ANY_ORIGIN

_KINDS = {
    Trace.PASTED: ("pasted", "This text has the edges of a piece pasted onto the page."),
    Trace.OVERWRITTEN: ("overwritten", "This text differs from the print around it, as if typed over a covered spot."),
    Trace.TEXT: ("inserted", "This text lacks the grain of the print around it, as if typed onto the picture."),
    Trace.STAMP: ("inserted", "This stamp lies on the picture, not in the paper: it lacks the page's blur and grain."),
    Trace.SIGNATURE: ("inserted", "This signature lies on the picture, not in the paper: it lacks the page's grain."),
    Trace.ERASED: ("erased", "The paper here was painted over: its grain differs from the paper around it."),
    Trace.RESPACED: ("respaced", "The words here were cut apart and moved, leaving gaps unlike the rest of the line."),
    Trace.GENERATED: ("generated", "This field has the texture of an image generator; the page around it has not."),
}
_LOCAL = list(_KINDS)
_INSERTIONS = (Trace.TEXT, Trace.STAMP, Trace.SIGNATURE)
_OUTLINE = 0.2  # the chance at which a place begins
_EDGE_SHARE = 0.5  # of a place's peak; its box ends there
_MOST_PLACES = 40
_WORTH_READING = 6.0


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
        region = _region(found, cells, edited[cells.slices] * (places[cells.slices] == number))
        if not (region.score > _WORTH_READING and region.box and is_scanner_footer(page, region.box)):
            regions.append(region)
    return Regions(regions)


def _region(found: Traces, cells: Box, edited: Array) -> Region:
    core = edited >= _EDGE_SHARE * edited.max()
    shares = found.chances[:, *cells.slices][_LOCAL][:, core].sum(axis=1)
    trace = _LOCAL[int(shares.argmax())]
    kind, seen = _KINDS[trace]
    box = found.pixels(_outline(core).moved(cells.x, cells.y))
    details: Details = {"type": trace.name.lower()} if trace in _INSERTIONS else {}
    return Region(box, score_of(float(np.quantile(edited[core], 0.7))), seen, kind, details=details)


def _outline(core: Array) -> Box:
    """The box around the core, without thin spurs."""
    across, down = (np.flatnonzero(profile >= 0.3 * profile.max()) for profile in (core.sum(0), core.sum(1)))
    return Box.from_edges(across[0], down[0], across[-1] + 1, down[-1] + 1)
