"""What genuine paper shows that could pass for an edit: folds, security print, highlighter, print from the back."""

import cv2
import numpy as np
from numpy.random import Generator

from forgeguard.geometry import Array
from forgeguard.synth.chance import between, blotches, pick
from forgeguard.synth.edits import Sheet
from forgeguard.synth.edits.brushes import grey_of
from forgeguard.synth.marks import STAMP_INKS

_MARKERS = ((255, 240, 60), (120, 240, 90), (255, 130, 180), (255, 170, 60), (190, 190, 190))
_BACK_INKS = ((0, 0, 0), (0, 0, 0), (230, 40, 110), (200, 30, 30), (30, 70, 190))


def worn(sheet: Sheet, rng: Generator) -> Array:
    """One such thing on a crop. It must be scanned again before it looks real."""
    amount, colour = pick(rng, (_fold, _fold, _security_print, _highlighter, _show_through, _streak, _shading))(
        sheet, rng
    )
    absorbed = cv2.merge([amount.astype(np.float32) * (1 - level / 255) for level in colour])
    return cv2.multiply(sheet.rgb, 1 - absorbed, dtype=cv2.CV_8U)


Stain = tuple[Array, tuple[int, int, int]]  # how much of a colour lies on each pixel, and the colour


def _across_a_line(sheet: Sheet, rng: Generator, tilt: float) -> Array:
    """Each pixel's signed distance from a nearly level, or nearly plumb, line."""
    down, across = (np.arange(n, dtype=np.float32) - n * rng.uniform(0.1, 0.9) for n in sheet.rgb.shape[:2])
    slope = rng.normal(0, tilt)
    return down[:, None] + slope * across if rng.random() < 0.75 else across + slope * down[:, None]


def _fold(sheet: Sheet, rng: Generator) -> Stain:
    beyond = _across_a_line(sheet, rng, 0.03) + rng.uniform(0, 1.5) * blotches(rng, sheet.rgb.shape, 60)
    beyond *= pick(rng, (1, -1))
    shadow = np.exp(np.minimum(beyond / rng.uniform(1, 6), -beyond / rng.uniform(3, 150)))
    return shadow * rng.uniform(0.04, 0.3) * (1 + 0.2 * blotches(rng, sheet.rgb.shape, 40)), (0, 0, 0)


def _streak(sheet: Sheet, rng: Generator) -> Stain:
    """Dust on a sheet feeder's glass."""
    return np.exp(-np.square(_across_a_line(sheet, rng, 0) / rng.uniform(0.7, 3))) * rng.uniform(0.05, 0.4), (0, 0, 0)


def _shading(sheet: Sheet, rng: Generator) -> Stain:
    """A form's tinted panel, or the edge of a receipt that lies on another sheet."""
    amount = np.clip(_across_a_line(sheet, rng, 0.01) / rng.uniform(1.5, 4) * pick(rng, (1, -1)), 0, 1)
    screen = 1 + rng.uniform(0, 0.3) * blotches(rng, sheet.rgb.shape, rng.uniform(1, 3))
    return amount * screen * rng.uniform(0.04, 0.25), pick(rng, STAMP_INKS)


def _security_print(sheet: Sheet, rng: Generator) -> Stain:
    """A certificate's fine wavy lines."""
    down, across = (np.arange(n, dtype=np.float32) for n in sheet.rgb.shape[:2])
    pitch, swing, length = rng.uniform(4, 22), rng.uniform(2, 40), rng.uniform(8, 60)
    waves = (
        np.cos((down[:, None] + swing * np.sin(across / length + rng.uniform(0, 6))) * np.float32(2 * np.pi / pitch))
        for _ in range(between(rng, 1, 3))
    )
    lines = np.max([np.clip(1 + (wave - 1) * pitch / 3, 0, 1) for wave in waves], axis=0)
    return lines * rng.uniform(0.08, 0.4) + rng.uniform(0, 0.15), pick(rng, STAMP_INKS + _MARKERS)


def _highlighter(sheet: Sheet, rng: Generator) -> Stain:
    strokes = np.zeros(sheet.rgb.shape[:2], np.float32)
    for _ in range(between(rng, 1, 2) if sheet.lines else 0):
        box = pick(rng, pick(rng, sheet.lines).words).box.padded(rng.uniform(0, 40), 0)
        path = np.column_stack([np.linspace(box.x, box.right, 4), box.centre[1] + rng.normal(0, 0.1 * box.h, 4)])
        cv2.polylines(strokes, [path.astype(np.int32)], False, 1, round(box.h * rng.uniform(1, 1.6)) + 1)
    uneven = 1 + 0.12 * blotches(rng, strokes.shape, 5)
    return cv2.GaussianBlur(strokes, (0, 0), 1.5) * uneven * rng.uniform(0.3, 0.8), pick(rng, _MARKERS)


def _show_through(sheet: Sheet, rng: Generator) -> Stain:
    """Till rolls carry large coloured print on their back."""
    grey, zoom = grey_of(sheet.rgb), pick(rng, (1, 1, rng.uniform(1.5, 6)))
    back = cv2.resize(grey[: int(len(grey) / zoom), : int(grey.shape[1] / zoom)][::-1], grey.shape[::-1])
    darkness = np.clip(1 - back.astype(np.float32) / max(np.median(back[::8, ::8]), 1), 0, 1)
    return cv2.GaussianBlur(darkness, (0, 0), rng.uniform(1, 3)) * rng.uniform(0.06, 0.3), pick(rng, _BACK_INKS)
