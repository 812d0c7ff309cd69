"""Places where the localiser sees the traces of a local edit, each with the kind of trace.

The score is the network's log-odds of an edit, plus 6, less what the page's other places say is usual on it.
"""

from dataclasses import replace

import numpy as np

from forgeguard.page import Page
from forgeguard.page.network_input import INSERTIONS, LETTERING, Trace
from forgeguard.page.networks import EVEN_ODDS
from forgeguard.page.origin import ANY_ORIGIN, Origin, origin
from forgeguard.page.places import Place, places
from forgeguard.results import Details
from forgeguard.signals import Need, Region, Regions
from forgeguard.signals._scanner_footer import is_scanner_footer
from forgeguard.signals._snapping import as_whole_words, snapped_to_glyphs, with_words_beside

APPLIES_TO = ANY_ORIGIN
NEEDS = Need.STORED_PIXELS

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
_WORTH_READING = 7.0
_PAGE_PULL = 0.85
_SMOOTH_ANYWAY = 0.8  # log-odds; a render's own type is as smooth as a forger's or a generator's


def measure(page: Page) -> Regions:
    regions = _against_the_page([_region(page, place) for place in page.view(places)])
    return Regions([region for region in regions if not _is_ordinary(page, region)])


def _region(page: Page, place: Place) -> Region:
    kind, seen = _KINDS[place.trace]
    box = place.box
    if place.trace in LETTERING:
        box = snapped_to_glyphs(page, box)
    elif place.trace is Trace.GENERATED:
        box = as_whole_words(page, box)
    elif place.trace is Trace.RESPACED:
        box = with_words_beside(page, box)
    details: Details = {"type": place.trace.name.lower()} if place.trace in INSERTIONS else {}
    doubt = (
        _SMOOTH_ANYWAY if place.trace in (*LETTERING, Trace.GENERATED) and page.view(origin) is Origin.DIGITAL else 0
    )
    return Region(box, place.score - doubt, seen, kind, details=details)


def _against_the_page(regions: list[Region]) -> list[Region]:
    """An unfamiliar page excites the network all over, so a place counts by how far it stands above the next two.

    Several edits do not hide each other: each scores at least as much as any weaker one.
    """
    ranked = sorted(regions, key=lambda region: region.score)
    scores = np.array([EVEN_ODDS, EVEN_ODDS, *(max(region.score, EVEN_ODDS) for region in ranked)])
    below = (scores[:-2] + scores[1:-1]) / 2
    own = np.array([region.score for region in ranked])
    adjusted = np.maximum.accumulate(np.maximum(own - _PAGE_PULL * (below - EVEN_ODDS), 0))
    return [replace(r, score=float(s)) for r, s in zip(ranked, adjusted, strict=True)]


def _is_ordinary(page: Page, region: Region) -> bool:
    if region.kind in ("inserted", "marked") and page.view(origin) is Origin.DIGITAL:
        return True  # everything on a render was put there
    return region.score > _WORTH_READING and region.box is not None and is_scanner_footer(page, region.box)
