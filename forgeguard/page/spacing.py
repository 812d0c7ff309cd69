"""The gaps between words."""

import numpy as np

from forgeguard.geometry import Array, Box
from forgeguard.page import Page
from forgeguard.page.layout import layout
from forgeguard.page.strokes import gaps_between


def usual_word_gap(page: Page) -> float:
    """In glyph heights."""
    lines = page.view(layout).lines
    gaps = [gap / line.glyph_height for line in lines for gap in gaps_between([word.box for word in line.words])]
    return float(np.median(gaps)) if gaps else 0.5


def stretch_factor(gaps: Array, changed: int) -> float:
    """One gap over the mean of the line's others."""
    return round(float(gaps[changed] / max(np.delete(gaps, changed).mean(), 1)), 2)


def stretch_in(page: Page, box: Box) -> float | None:
    """The oddest word gap in the box over the page's usual one; in a single word, the same for its letter gaps."""
    page_layout = page.view(layout)
    inside = sorted((word for word in page_layout.words if word.box.overlap(box) > 0.5), key=lambda word: word.box.x)
    if len(inside) > 1:
        height = next(line.glyph_height for line in page_layout.lines if inside[0] in line.words)
        gaps, usual = gaps_between([word.box for word in inside]), page.view(usual_word_gap) * height
    elif inside and len(inside[0].glyphs) > 1:
        gaps = gaps_between(inside[0].glyphs)
        usual = np.median(np.concatenate([gaps_between(word.glyphs) for word in page_layout.words]))
    else:
        return None
    ratios = np.maximum(gaps, 1) / max(usual, 1)
    return round(float(ratios[np.abs(np.log(ratios)).argmax()]), 2)
