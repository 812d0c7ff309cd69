"""A field's grain beside that of the page's other words: was it edited, and if so, by a generator?"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from forgeguard.assets import MODELS
from forgeguard.geometry import Array, Box
from forgeguard.page import Page
from forgeguard.page.layout import layout
from forgeguard.page.networks import run_network
from forgeguard.page.texture import texture_features
from forgeguard.page.traces import as_networks_read_it

_FEWEST_WORDS = 4  # to compare a field with
_MOST_WORDS = 12
_LEAST_SIDE = 8
WORD_MARGIN, FIELD_MARGIN = 5, 2


class FieldOdds(NamedTuple):
    """Log-odds."""

    edited: float
    generated: float


def field_odds(page: Page, box: Box) -> FieldOdds | None:
    """None on a page with too few words, and for dashes and specks, which the judge never met."""
    text = page.view(layout)
    if not any(glyph.shared_area(box) and glyph.h > 0.5 * text.text_height for glyph in text.glyphs):
        return None
    rgb, factor = page.view(as_networks_read_it)
    own, usual = grain_of(rgb, box.scaled(1 / factor).padded(FIELD_MARGIN)), page.view(_usual_grain)
    if own is None or usual is None:
        return None
    return FieldOdds(*run_network(MODELS / "fields.onnx", {"features": beside(own, usual)[None]})[0].tolist())


def grain_of(rgb: Array, box: Box) -> Array | None:
    crop = rgb[box.slices]
    rows, columns = (side // 2 * 2 for side in crop.shape[:2])
    return texture_features(crop[:rows, :columns]) if min(rows, columns) >= _LEAST_SIDE else None


def mean_grain(rgb: Array, words: Sequence[Box]) -> Array | None:
    grains = [grain for word in words if (grain := grain_of(rgb, word)) is not None]
    return np.mean(grains, axis=0) if len(grains) >= _FEWEST_WORDS else None


def beside(own: Array, usual: Array) -> Array:
    return np.r_[own, own - usual]


def is_wordlike(box: Box) -> bool:
    return box.w > 1.3 * box.h


def _usual_grain(page: Page) -> Array | None:
    rgb, factor = page.view(as_networks_read_it)
    words = [word.box for word in page.view(layout).words if is_wordlike(word.box) and word.box.h >= _LEAST_SIDE]
    return mean_grain(rgb, [w.scaled(1 / factor).padded(WORD_MARGIN) for w in words[:: len(words) // _MOST_WORDS + 1]])
