"""Places where the localiser sees the traces of a local edit, each with the kind of trace.

The score is the network's log-odds of an edit, plus 6, less what the page's other places say is usual on it. For
text, the field judge has a small say too.
"""

from dataclasses import replace

import numpy as np

from forgeguard.geometry import Box
from forgeguard.page import Page
from forgeguard.page.field_grain import field_odds
from forgeguard.page.network_input import INSERTIONS, LETTERING, Trace
from forgeguard.page.networks import EVEN_ODDS
from forgeguard.page.origin import ANY_ORIGIN, Origin, origin
from forgeguard.page.places import Place, places
from forgeguard.page.traces import traces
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
_NEW_TEXT = (*LETTERING, Trace.GENERATED)
_GRAIN_WEIGHT, _SUREST_GRAIN = 0.05, 25.0  # of the field judge's log-odds, which run far too high
_WORTH_JUDGING, _WORTH_READING = 6.3, 7.0
_PAGE_PULL = 0.85
_SMOOTH_ANYWAY = 0.8  # log-odds; a render's own type is as smooth as a forger's or a generator's


def measure(page: Page) -> Regions:
    regions = [_region(page, _with_its_grain(page, place)) for place in _against_the_page(page.view(places))]
    return Regions([region for region in regions if not _is_ordinary(page, region)])


def _against_the_page(found: list[Place]) -> list[Place]:
    """An unfamiliar page excites the network all over, so a place counts by how far it stands above the next two.

    Several edits do not hide each other: each scores at least as much as any weaker one.
    """
    ranked = sorted(found, key=lambda place: place.score)
    scores = np.array([EVEN_ODDS, EVEN_ODDS, *(max(place.score, EVEN_ODDS) for place in ranked)])
    below = (scores[:-2] + scores[1:-1]) / 2
    own = np.array([place.score for place in ranked])
    adjusted = np.maximum.accumulate(np.maximum(own - _PAGE_PULL * (below - EVEN_ODDS), 0))
    return [replace(place, score=float(score)) for place, score in zip(ranked, adjusted, strict=True)]


def _with_its_grain(page: Page, place: Place) -> Place:
    """The field judge's opinion of suspect text, which also helps to tell retyping from a generator's work."""
    if place.trace not in _NEW_TEXT:
        return place
    if page.view(origin) is Origin.DIGITAL:
        return replace(place, score=place.score - _SMOOTH_ANYWAY)
    if place.score < _WORTH_JUDGING or page.view(origin) is Origin.MIXED:  # a mixed page has no one grain
        return place
    box = _box(page, place)
    if not (odds := field_odds(page, box)):
        return place
    trace = place.trace
    if trace is not Trace.TEXT:
        chances = page.view(traces).mean_in(box) + 1e-6
        if np.log(chances[Trace.GENERATED] / chances[list(LETTERING)].sum()) + odds.generated > 0:
            trace = Trace.GENERATED
        elif trace is Trace.GENERATED:
            trace = Trace.OVERWRITTEN
    return Place(place.box, trace, place.score + _GRAIN_WEIGHT * min(odds.edited, _SUREST_GRAIN))


def _region(page: Page, place: Place) -> Region:
    kind, seen = _KINDS[place.trace]
    details: Details = {"type": place.trace.name.lower()} if place.trace in INSERTIONS else {}
    return Region(_box(page, place), place.score, seen, kind, details=details, is_text=kind != "marked")


def _box(page: Page, place: Place) -> Box:
    if place.trace in LETTERING:
        return snapped_to_glyphs(page, place.box)
    if place.trace is Trace.GENERATED:
        return as_whole_words(page, place.box)
    return with_words_beside(page, place.box) if place.trace is Trace.RESPACED else place.box


def _is_ordinary(page: Page, region: Region) -> bool:
    if region.kind in ("inserted", "marked") and page.view(origin) is Origin.DIGITAL:
        return True  # everything on a render was put there
    return region.score > _WORTH_READING and region.box is not None and is_scanner_footer(page, region.box)
