"""Words whose strokes are heavier or lighter than the page's. The score is the stroke width's absolute z-score."""

import numpy as np

from forgeguard.page import Page
from forgeguard.page.origin import ANY_ORIGIN
from forgeguard.page.strokes import settings
from forgeguard.signals import Region, Regions

APPLIES_TO = ANY_ORIGIN


def measure(page: Page) -> Regions:
    if not (words := page.view(settings)):
        return Regions()
    strokes = np.array([word.stroke for word in words])
    deviations = (strokes - strokes.mean()) / max(strokes.std(), 0.03 * strokes.mean(), 1e-6)
    return Regions(
        [
            Region(
                word.word.box, abs(z), f"This word's strokes are {'thicker' if z > 0 else 'thinner'} than the page's."
            )
            for word, z in zip(words, deviations.tolist(), strict=True)
        ]
    )
