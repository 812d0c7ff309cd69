"""A word with its surroundings, at the page's own resolution: what a word model is shown, in training and in a scan."""

from dataclasses import dataclass

import numpy as np

from forgeguard.geometry import Array, Box

ROWS, COLUMNS = 64, 128
WORD_MARGIN = 2  # a forger's selection is a little larger than the ink
_LEAST_WIDTH, _LEAST_HEIGHT = 16, 8
_JPEG_BLOCK = 8


@dataclass(frozen=True)
class WordCrop:
    pixels: Array  # uint8 (ROWS, COLUMNS, 3)
    box: Box  # the word within them; a long word loses its ends

    @classmethod
    def around(cls, rgb: Array, box: Box) -> "WordCrop":
        """Centred on the box as nearly as the page's JPEG grid allows."""
        x, y = box.centre
        left, top = (round(start / _JPEG_BLOCK) * _JPEG_BLOCK for start in (x - COLUMNS / 2, y - ROWS / 2))
        return cls(cut(rgb, Box(left, top, COLUMNS, ROWS)), box.moved(-left, -top).clipped(COLUMNS, ROWS))

    @property
    def word(self) -> Array:
        return self.pixels[self.box.slices]


def is_word_sized(ink: Box) -> bool:
    return ink.w >= _LEAST_WIDTH and ink.h >= _LEAST_HEIGHT


def cut(rgb: Array, box: Box) -> Array:
    """A copy of the box's pixels. Past the page's edge, the edge repeats."""
    rows = np.arange(box.y, box.bottom).clip(0, rgb.shape[0] - 1)
    return rgb[rows[:, None], np.arange(box.x, box.right).clip(0, rgb.shape[1] - 1)]
