"""Words that OCR read with confidence, with the ink of each glyph."""

from dataclasses import dataclass

import numpy as np

from forgeguard.geometry import Box
from forgeguard.page import Page
from forgeguard.page.layout import layout
from forgeguard.page.ocr import TextWord, words

_LEAST_CONFIDENCE = 0.7


@dataclass(frozen=True)
class Spelling:
    word: TextWord
    glyphs: list[Box]  # left to right


def spellings(page: Page) -> list[Spelling]:
    sure = [word for word in page.view(words) if word.confidence > _LEAST_CONFIDENCE]
    found = [Spelling(word, glyphs_in(page, word.box)) for word in sure]
    return [spelling for spelling in found if len(spelling.glyphs) > 1]


def glyphs_in(page: Page, box: Box) -> list[Box]:
    x, y = page.view(_centres)
    inside = np.flatnonzero((x >= box.x) & (x <= box.right) & (y >= box.y) & (y <= box.bottom))
    return [page.view(layout).glyphs[index] for index in inside[np.argsort(x[inside])]]


def _centres(page: Page) -> np.ndarray:
    return np.array([glyph.centre for glyph in page.view(layout).glyphs]).reshape(-1, 2).T
