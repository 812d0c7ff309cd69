"""Letter gaps unlike the others on their line, in words read with confidence. The score is the absolute z-score."""

from itertools import groupby

import numpy as np

from forgeguard.geometry import Box
from forgeguard.page import Page
from forgeguard.page.origin import ANY_ORIGIN
from forgeguard.page.strokes import gaps_between
from forgeguard.signals import Region, Regions
from forgeguard.signals._norms import z_scores
from forgeguard.signals._spelling import spellings

APPLIES_TO = ANY_ORIGIN

_SEEN = "A gap between the letters of this word is unlike the others on its line."


def measure(page: Page) -> Regions:
    regions = []
    for _, group in groupby(page.view(spellings), key=lambda spelling: spelling.word.line):
        line = list(group)
        gaps = [gaps_between(spelling.glyphs) for spelling in line]
        if len(all_gaps := np.concatenate(gaps)) < 6:
            continue
        height = float(np.median([glyph.h for spelling in line for glyph in spelling.glyphs]))
        for spelling, own in zip(line, gaps, strict=True):
            deviation = np.abs(z_scores(own, all_gaps, least_spread=0.08 * height)).max()
            regions.append(Region(Box.around(spelling.glyphs), float(deviation), _SEEN))
    return Regions(regions)
