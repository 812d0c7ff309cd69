"""Word gaps unlike the others on their line. The score is the gap's absolute z-score; justified lines score nothing."""

import numpy as np

from forgeguard.geometry import Box
from forgeguard.page import Page
from forgeguard.page.layout import layout
from forgeguard.page.origin import ANY_ORIGIN
from forgeguard.page.spacing import stretch_factor, usual_word_gap
from forgeguard.page.strokes import gaps_between
from forgeguard.signals import Region, Regions
from forgeguard.signals._norms import Standouts, z_scores

APPLIES_TO = ANY_ORIGIN

_LEAST_WORDS = 4
_CHANGED = 2.5  # gaps this far out on one line share a box
_JUSTIFIED_MEAN, _JUSTIFIED_SPREAD = 1.5, 0.3


def measure(page: Page) -> Regions:
    regions, norm = [], []
    for line in page.view(layout).lines:
        boxes = [word.box for word in line.words]
        if len(boxes) < _LEAST_WORDS:
            continue
        gaps = gaps_between(boxes)
        if (
            gaps.mean() > _JUSTIFIED_MEAN * page.view(usual_word_gap) * line.glyph_height
            and gaps.std() < _JUSTIFIED_SPREAD * gaps.mean()
        ):
            continue
        deviations = np.abs(z_scores(gaps, gaps, least_spread=0.1 * line.glyph_height))
        worst = int(deviations.argmax())
        changed = np.flatnonzero(deviations >= min(_CHANGED, deviations[worst]))
        stretch = stretch_factor(gaps, worst)
        seen = f"A gap between these words is {stretch:g} times the line's usual gap."
        box = Box.around(boxes[changed[0] : changed[-1] + 2])
        regions.append(Region(box, float(deviations[worst]), seen, details={"stretch_factor": stretch}))
        norm += deviations.tolist()
    return Standouts(regions, np.array(norm))
