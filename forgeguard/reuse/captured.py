"""Whether a page has been on paper. Pages that never were can be identical without being copies."""

import numpy as np

from forgeguard.geometry import Array, Box
from forgeguard.page import Page
from forgeguard.page.ink import ink
from forgeguard.page.layout import layout
from forgeguard.page.origin import Origin, origin

_LEAST_LINES = 4
_LONG_LINE = 6  # glyph heights
_LEVEL = 0.12  # pixels between the heights of a line's two halves


def was_on_paper(page: Page) -> bool:
    """Software sets lines dead level, and no scanner does. Grain proves nothing: a template can have it."""
    if page.view(origin) is Origin.DIGITAL or page.source.made_of == "mixed":
        return False
    lines = [line for line in page.view(layout).lines if line.box.w > _LONG_LINE * line.glyph_height]
    if len(lines) < _LEAST_LINES:
        return page.view(origin) is Origin.PHOTO
    return float(np.median([abs(_drop(page.view(ink).flat, line.box)) for line in lines])) > _LEVEL


def _drop(flat: Array, line: Box) -> float:
    """How much lower a line's sharpest lower edge, as a rule its baseline, lies in its right half than in its left."""
    strip = flat[line.padded(0, 3).slices].astype(np.float32)
    feet = np.maximum(np.diff(strip, axis=0), 0)
    row = int(feet.sum(axis=1).argmax())
    reach = max(2, line.h // 10)
    near = feet[max(row - reach, 0) : row + reach + 1]
    left, right = (half.sum(axis=1) ** 3 + 1e-6 for half in np.array_split(near, 2, axis=1))
    return float(np.arange(len(near)) @ (right / right.sum() - left / left.sum()))
