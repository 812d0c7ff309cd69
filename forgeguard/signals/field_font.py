"""Fields set unlike the body text. The score is the length of the z-scores of stroke width and letter gap."""

import numpy as np

from forgeguard.page import Page
from forgeguard.page.fields import fields
from forgeguard.page.ink import ink
from forgeguard.page.origin import ANY_ORIGIN
from forgeguard.page.strokes import settings
from forgeguard.signals import Regions
from forgeguard.signals._fields import field_region
from forgeguard.signals._norms import z_scores

APPLIES_TO = ANY_ORIGIN


def measure(page: Page) -> Regions:
    if not (words := page.view(settings)):
        return Regions()
    strokes, gaps = np.array([(word.stroke, word.letter_gap) for word in words]).T
    stroke_z = z_scores(strokes, strokes, least_spread=0.05 * strokes.mean() + 1e-6)
    gap_z = z_scores(gaps, gaps, least_spread=0.05 * page.view(ink).text_height)
    regions = []
    for field in page.view(fields):
        if own := [index for index, word in enumerate(words) if word.word.box.overlap(field.box) > 0.5]:
            deviation = np.hypot(stroke_z[own].mean(), gap_z[own].mean())
            regions.append(field_region(field, deviation, "is set in a different type from the body text"))
    return Regions(regions)
