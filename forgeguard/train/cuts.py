"""Crops of a genuine page, as it is or as another scanner would have seen it."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from forgeguard.geometry import Array, Box
from forgeguard.synth.chance import pick
from forgeguard.synth.channels import random_save
from forgeguard.synth.edits import Sheet
from forgeguard.train.scanners import resampled

Point = tuple[float, float]


def place_on(sheet: Sheet, rng: Generator) -> Point:
    """Nearly always a word."""
    if not sheet.lines or rng.random() < 0.1:
        return rng.uniform(0, sheet.box.w), rng.uniform(0, sheet.box.h)
    return pick(rng, pick(rng, sheet.lines).words).box.centre


def window_around(place: Point, size: Box, page: Box, rng: Generator) -> Box:
    x = int(np.clip(place[0] - size.w * rng.uniform(0.2, 0.8), 0, max(page.w - size.w, 0)))
    y = int(np.clip(place[1] - size.h * rng.uniform(0.2, 0.8), 0, max(page.h - size.h, 0)))
    # Most edited pages are saved again on their first JPEG grid.
    return size.moved(x // 16 * 16, y // 16 * 16) if rng.random() < 0.8 else size.moved(x, y)


def cut(sheet: Sheet, place: Point, size: Box, rng: Generator, scale: float = 1) -> Sheet:
    """A crop of this size around the place, from the sheet at `scale` times its resolution."""
    crop = sheet.cropped(window_around(place, Box(0, 0, round(size.w / scale), round(size.h / scale)), sheet.box, rng))
    if scale == 1:
        return replace(crop, rgb=extended(crop.rgb, size))
    rgb = resampled(crop.rgb, max(round(crop.box.w * scale), 8), max(round(crop.box.h * scale), 8), rng)
    located = Sheet.of(rgb[: size.h, : size.w], sheet.digital, sheet.fonts)
    rgb = extended(located.rgb, size)
    rgb = random_save(rng, low=60).round_trip(rgb) if rng.random() < 0.7 else rgb
    return replace(located, rgb=rgb, page_width=round(sheet.page_width * scale))


def extended(rgb: Array, size: Box) -> Array:
    below, beside = max(size.h - rgb.shape[0], 0), max(size.w - rgb.shape[1], 0)
    return cv2.copyMakeBorder(rgb, 0, below, 0, beside, cv2.BORDER_REFLECT_101)
