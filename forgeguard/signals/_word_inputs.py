"""The ways that word models read a crop. A model's file names its reader, and the version of all of these."""

from collections.abc import Callable

import cv2
import numpy as np

from forgeguard.geometry import Array
from forgeguard.page.word_crops import WordCrop
from forgeguard.signals._resave import resave_error

VERSION_KEY, READER_KEY = "word_model_version", "reader"
VERSION = "1"
TEXTURES = ("contrast", "IDM", "ASM", "correlation")

_NEIGHBOURS = (  # pairs of pixels at 0, 45, 90 and 135 degrees
    (np.s_[:, :-1], np.s_[:, 1:]),
    (np.s_[1:, :-1], np.s_[:-1, 1:]),
    (np.s_[:-1], np.s_[1:]),
    (np.s_[:-1, :-1], np.s_[1:, 1:]),
)
_BINS = np.array([0, *np.geomspace(1, 1024, 15), np.inf])


def texture(levels: Array) -> Array:
    """`TEXTURES` of a uint8 plane's symmetric co-occurrence matrix, pooled over the four directions."""
    one, other = (np.concatenate([levels[pair[side]].ravel() for pair in _NEIGHBOURS]).astype(int) for side in (0, 1))
    counts = np.bincount(np.r_[one * 256 + other, other * 256 + one])
    squares = (one - other) ** 2
    variance = np.r_[one, other].var()
    correlation = 1 - squares.mean() / (2 * variance) if variance else 1
    return np.array([squares.mean(), (1 / (1 + squares)).mean(), counts @ counts / (2 * len(one)) ** 2, correlation])


def _pixels(crop: WordCrop) -> Array:
    return crop.pixels.transpose(2, 0, 1)


def _error_level(crop: WordCrop) -> Array:
    return resave_error(cv2.cvtColor(crop.pixels, cv2.COLOR_RGB2GRAY), 90)[None]


def _square(crop: WordCrop) -> Array:
    return cv2.resize(cv2.cvtColor(crop.word, cv2.COLOR_RGB2GRAY), (64, 64))[None]


def _colour_texture(crop: WordCrop, side: int) -> Array:
    """Contrast, homogeneity and energy of red, green and blue, as logarithms, since they span decades."""
    planes = cv2.split(cv2.resize(crop.word, (side, side)))
    return np.log(np.concatenate([texture(plane)[:3] for plane in planes]) + 1e-6)


def _quality(crop: WordCrop) -> Array:
    """76 numbers: the histogram, mean, deviation and peak of the word's DCT, Laplacian, Canny edges and Sobel edges."""
    grey = cv2.cvtColor(crop.word, cv2.COLOR_RGB2GRAY)
    levels = grey.astype(np.float32)
    maps = (
        cv2.dct(levels - levels.mean()),
        cv2.Laplacian(levels, -1),
        cv2.blur(cv2.Canny(grey, 100, 200), (3, 3)),
        cv2.magnitude(cv2.Sobel(levels, -1, 1, 0), cv2.Sobel(levels, -1, 0, 1)),
    )
    return np.concatenate([_summary(np.abs(values).astype(np.float32)) for values in maps])


def _summary(values: Array) -> Array:
    shares = np.histogram(values, _BINS)[0] / values.size
    return np.r_[np.sqrt(shares), np.log1p([values.mean(), values.std(), values.max()])]


READERS: dict[str, Callable[[WordCrop], Array]] = {
    "pixels": _pixels,
    "error-level": _error_level,
    "square": _square,
    "glcm-64": lambda crop: _colour_texture(crop, 64),
    "glcm-100": lambda crop: _colour_texture(crop, 100),
    "quality": _quality,
}
