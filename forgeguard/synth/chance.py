"""Random choices and random textures, all drawn from the caller's generator so that a seed repeats them."""

from collections.abc import Sequence
from typing import TypeVar

import cv2
import numpy as np

from forgeguard.geometry import Array

Rng = np.random.Generator
Option = TypeVar("Option")


def pick(rng: Rng, options: Sequence[Option]) -> Option:
    return options[int(rng.integers(len(options)))]


def pick_some(rng: Rng, options: Sequence[Option], count: int) -> list[Option]:
    """Up to `count` different options, in their own order."""
    return [options[index] for index in sorted(rng.permutation(len(options))[:count])]


def between(rng: Rng, low: int, high: int) -> int:
    """A whole number from `low` to `high`, both included."""
    return int(rng.integers(low, high + 1))


def white_noise(rng: Rng, shape: tuple[int, ...]) -> Array:
    """Float32 Gaussian noise of deviation 1. OpenCV fills a page several times faster than NumPy does."""
    cv2.setRNGSeed(between(rng, 1, 2**31 - 1))
    noise = np.empty((shape[0], int(np.prod(shape[1:]))), np.float32)
    cv2.randn(noise, 0, 1)
    return noise.reshape(shape)


def blotches(rng: Rng, shape: tuple[int, ...], grain: float) -> Array:
    """Smooth float32 noise of deviation near 1, whose blobs are about `grain` pixels wide."""
    rows, columns = shape[:2]
    if grain <= 1:
        return white_noise(rng, (rows, columns))
    coarse = white_noise(rng, (int(rows / grain) + 2, int(columns / grain) + 2))
    return cv2.resize(coarse, (columns, rows), interpolation=cv2.INTER_CUBIC)
