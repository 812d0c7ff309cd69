"""Other scanners, papers and exposures, imitated on a crop before it is forged."""

import cv2
import numpy as np
from numpy.random import Generator

from forgeguard.geometry import Array
from forgeguard.synth.channels import JpegSave
from forgeguard.synth.edits.brushes import grey_of


def toned(rgb: Array, rng: Generator) -> Array:
    """Another tone curve and tint. It moves no pixel, so it may also follow an edit."""
    levels = np.linspace(0, 1, 256)[:, None] ** rng.uniform(0.7, 1.6)
    black, white = rng.uniform(-25, 45), rng.uniform(200, 275)
    tint = 1 + rng.normal(0, 0.025, 3) * (rng.random() < 0.5)
    curve = np.clip((black + (white - black) * levels) * tint + 0.5, 0, 255).astype(np.uint8)
    return cv2.LUT(rgb, curve[:, None, :])


def text_mode(rgb: Array, rng: Generator) -> Array:
    """A scanner's text mode: nearly everything is forced to black or white, which makes like glyphs more alike."""
    middle = cv2.threshold(grey_of(rgb), 0, 1, cv2.THRESH_OTSU)[0]
    curve = np.clip(128 + (np.arange(256) - middle) * rng.uniform(3, 20), 0, 255).astype(np.uint8)
    return cv2.LUT(without_colour(rgb), curve)


def without_colour(rgb: Array) -> Array:
    return cv2.cvtColor(grey_of(rgb), cv2.COLOR_GRAY2RGB)


def rescanned(rgb: Array, rng: Generator, thoroughly: bool = False) -> Array:
    """`thoroughly` always adds noise and a JPEG save, so that whatever lies on the crop shares them."""
    if rng.random() < 0.7:
        rgb = toned(rgb, rng)
    if rng.random() < 0.4:
        sharpening = rng.uniform(-1, 1.5)
        rgb = cv2.addWeighted(rgb, 1 + sharpening, cv2.GaussianBlur(rgb, (0, 0), rng.uniform(0.6, 1.5)), -sharpening, 0)
    if thoroughly or rng.random() < 0.45:
        grain = cv2.GaussianBlur(rng.standard_normal(rgb.shape[:2], np.float32), (5, 5), rng.uniform(0.3, 1))
        rgb = cv2.add(rgb, cv2.merge([grain * (rng.uniform(0.5, 5) / grain.std())] * 3), dtype=cv2.CV_8U)
    if thoroughly or rng.random() < 0.6:
        rgb = JpegSave(int(rng.integers(50, 98))).round_trip(rgb)
    return rgb
