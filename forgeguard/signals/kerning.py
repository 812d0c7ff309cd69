"""Letter pairs set unlike the same pair elsewhere. The score is the z-score of the gap as a share of glyph height."""

from collections import defaultdict

import numpy as np

from forgeguard.geometry import Box
from forgeguard.page import Page
from forgeguard.page.origin import ANY_ORIGIN
from forgeguard.page.strokes import gaps_between
from forgeguard.signals import Region, Regions
from forgeguard.signals._norms import z_scores
from forgeguard.signals._spelling import spellings

APPLIES_TO = ANY_ORIGIN

_LEAST_OCCURRENCES = 3


def measure(page: Page) -> Regions:
    pairs: dict[str, list[tuple[Box, float]]] = defaultdict(list)
    for spelling in page.view(spellings):
        text, glyphs = spelling.word.text, spelling.glyphs
        if len(text) == len(glyphs):
            for index, gap in enumerate(gaps_between(glyphs)):
                height = max(glyphs[index].h, glyphs[index + 1].h)
                pairs[text[index : index + 2]].append((Box.around(glyphs), gap / height))
    regions = []
    for pair, occurrences in pairs.items():
        if len(occurrences) >= _LEAST_OCCURRENCES:
            ratios = np.array([ratio for _, ratio in occurrences])
            seen = f'The letters "{pair}" are spaced differently here than elsewhere on the page.'
            deviations = np.abs(z_scores(ratios, ratios, least_spread=0.06))
            regions += [Region(box, float(z), seen) for (box, _), z in zip(occurrences, deviations, strict=True)]
    return Regions(regions)
