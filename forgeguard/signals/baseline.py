"""Words off their line's baseline. The score is the distance from the regression line, in pixels at 300 dpi."""

import numpy as np

from forgeguard.page import Page
from forgeguard.page.clean import TEXT_HEIGHT_AT_300_DPI
from forgeguard.page.ink import ink
from forgeguard.page.layout import layout
from forgeguard.page.origin import ANY_ORIGIN
from forgeguard.signals import Region, Regions

APPLIES_TO = ANY_ORIGIN

_SEEN = "This word sits above or below the baseline of its line."


def measure(page: Page) -> Regions:
    scale = TEXT_HEIGHT_AT_300_DPI / page.view(ink).text_height
    regions = []
    for line in page.view(layout).lines:
        feet = {word.box: [g.bottom for g in word.glyphs if g.h > 0.5 * line.glyph_height] for word in line.words}
        # A high foot of the word's own, since descenders hang below the line.
        bases = {box: sorted(rows)[len(rows) // 3] for box, rows in feet.items() if len(rows) > 1}
        if len(bases) >= 4:
            x, y = np.array([(box.centre[0], base) for box, base in bases.items()]).T
            offsets = y - np.polyfit(x, y, 1)[0] * x
            distances = scale * np.abs(offsets - np.median(offsets))
            regions += [Region(box, float(distance), _SEEN) for box, distance in zip(bases, distances, strict=True)]
    return Regions(regions)
