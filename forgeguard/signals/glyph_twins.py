"""Glyph twins: two printed 8s always differ a little, and a copied one does not.

The score is the log-odds of a copy, plus 6, from a small network over `page.twins`' measurements.
"""

from dataclasses import replace

import cv2
import numpy as np

from forgeguard.assets import MODELS
from forgeguard.geometry import Box
from forgeguard.page import Page
from forgeguard.page.layout import layout
from forgeguard.page.network_input import Trace
from forgeguard.page.networks import EVEN_ODDS, run_network
from forgeguard.page.origin import CAPTURED, Origin
from forgeguard.page.traces import traces
from forgeguard.page.twins import Twins, twins
from forgeguard.signals import Region, Regions
from forgeguard.signals._scanner_footer import is_scanner_footer

APPLIES_TO = CAPTURED | {Origin.BILEVEL}

_WORTH_GROWING = 3.0
_MARGIN = 2
_FEWEST_PIXELS = 48  # smaller marks look alike by chance
_TYPED = 0.55  # the localiser's chance, at both ends, that the text was typed on


def measure(page: Page) -> Regions:
    if not (pairs := page.view(twins)):
        return Regions()
    scores = EVEN_ODDS + run_network(MODELS / "twins.onnx", {"features": np.stack([p.features for p in pairs])})
    regions: list[Region] = []
    grown: list[Twins] = []
    for score, pair in sorted(zip(scores.tolist(), pairs, strict=True), key=lambda scored: -scored[0]):
        if score < _WORTH_GROWING:
            break
        if any(pair.second.overlap(end) > 0.5 for surer in grown for end in (surer.first, surer.second)):
            continue
        pair = _grown(page, pair)
        grown.append(pair)
        if pair.first.area < _FEWEST_PIXELS:
            continue
        if not (is_scanner_footer(page, pair.first) and is_scanner_footer(page, pair.second)):
            regions.append(_region(page, pair, score))
    return Regions(regions)


def _region(page: Page, pair: Twins, score: float) -> Region:
    first, second = (page.view(traces).mean_in(end.padded(2 * _MARGIN)) for end in (pair.first, pair.second))
    if min(end[Trace.OVERWRITTEN] + end[Trace.TEXT] for end in (first, second)) > _TYPED:
        seen = "Characters here repeat pixel for pixel, as typed text does and print never does."
        return Region(pair.second, score, seen, "typed")
    # The twins are the same; only the copy has the edges of a paste around it.
    is_reversed = first[Trace.PASTED] > second[Trace.PASTED]
    copy, source = (pair.first, pair.second) if is_reversed else (pair.second, pair.first)
    what = "This character is" if pair.glyphs == 1 else "These characters are"
    seen = f"{what} the same, pixel for pixel, as text elsewhere on the page. Print never repeats so exactly."
    return Region(copy.padded(_MARGIN), score, seen, "copied", source.padded(_MARGIN))


def _grown(page: Page, pair: Twins) -> Twins:
    """The pair with every nearby mark that repeats as closely at the same offset: dots, commas, further words."""
    dx, dy = pair.second.x - pair.first.x, pair.second.y - pair.first.y
    page_layout = page.view(layout)
    height = page_layout.text_height
    limit = 1.5 * _mismatch(page, pair.first, pair.offset) + 0.03
    box, glyphs = pair.first, pair.glyphs
    near = box.padded(30 * height, 6 * height)
    untried = [glyph for glyph in page_layout.glyphs if glyph.overlap(box) < 0.5 and glyph.shared_area(near)]
    while touching := [glyph for glyph in untried if glyph.shared_area(box.padded(1.6 * height, 0.9 * height))]:
        untried = [glyph for glyph in untried if glyph not in touching]
        for glyph in touching:
            wider = Box.around((box, glyph))
            if _mismatch(page, glyph, pair.offset) < limit and not wider.shared_area(wider.moved(dx, dy)):
                box, glyphs = wider, glyphs + 1
    return replace(pair, first=box, second=box.moved(dx, dy), glyphs=glyphs)


def _mismatch(page: Page, box: Box, offset: tuple[float, float]) -> float:
    """The difference between a box and its twin, as a share of its contrast."""
    x, y = box.centre
    here, there = (
        cv2.GaussianBlur(cv2.getRectSubPix(page.grey, (box.w + 2, box.h + 2), at, patchType=cv2.CV_32F), (0, 0), 0.8)
        for at in ((x - 0.5, y - 0.5), (x - 0.5 + offset[0], y - 0.5 + offset[1]))
    )
    return float((here - there).std() / (here.std() + 1))
