"""Ink on paper. No two printed glyphs are alike, which is what tells a printed page from a pasted one."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from forgeguard.geometry import Array
from forgeguard.synth.chance import Rng, blotches, pick, white_noise

_PAPERS = ((250, 250, 250),) * 4 + ((246, 247, 252), (250, 247, 238), (243, 238, 220), (238, 244, 240), (250, 238, 238))
_LEVELS = np.arange(256) / 255


@dataclass(frozen=True)
class Printer:
    """Lengths are in thousandths of an inch."""

    name: str
    spread: float  # how far ink creeps past an edge
    ragged: float  # how much the coverage varies at edges and in tints
    mottle: float  # and inside solid strokes
    grain: float  # the size of that variation
    density: float  # of solid black
    screen: float = 0  # halftone lines to the inch
    dots: float = 0  # dots to the inch, for a head that prints a dot or nothing
    streaks: float = 0  # weak pins or elements, running down the page
    banding: float = 0  # uneven feed, running across it
    colour: float = 0  # the chance that it prints in colour


PRINTERS = (
    Printer(
        "laser", spread=1.5, ragged=0.13, mottle=0.04, grain=4.5, density=0.92, screen=85, banding=0.015, colour=0.5
    ),
    Printer("worn laser", spread=1.9, ragged=0.2, mottle=0.11, grain=5, density=0.82, screen=71, streaks=0.05),
    Printer("inkjet", spread=2.4, ragged=0.2, mottle=0.05, grain=6.5, density=0.87, banding=0.04, colour=0.9),
    Printer("photocopier", spread=2.8, ragged=0.26, mottle=0.06, grain=7, density=0.95, streaks=0.03),
)
THERMAL = Printer("thermal", spread=2.2, ragged=0.14, mottle=0.08, grain=6, density=0.8, dots=203, streaks=0.13)
HELD_OUT_PRINTERS = (
    Printer("LED", spread=1.7, ragged=0.16, mottle=0.06, grain=5.5, density=0.9, screen=60, streaks=0.03, colour=0.6),
    Printer("draft inkjet", spread=2.1, ragged=0.24, mottle=0.12, grain=5, density=0.72, banding=0.08, colour=0.8),
)


def print_page(rng: Rng, pixels: Array, dpi: float, printer: Printer) -> Array:
    """RGB pixels as that printer puts them on pure white paper."""
    mil, shape = dpi / 1000, pixels.shape[:2]
    in_colour = rng.random() < printer.colour
    ink = cv2.bitwise_not(pixels if in_colour else cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY))
    if printer.dots:
        ink = _dotted(rng, ink, printer.dots / dpi)
    ink = cv2.GaussianBlur(ink, (0, 0), printer.spread * mil * rng.uniform(0.8, 1.2))
    coverage = cv2.cvtColor(ink, cv2.COLOR_RGB2GRAY) if in_colour else ink

    # The deviation of the coverage, as a share of it: highest where a spot is only partly inked.
    partly = (1 - _LEVELS) ** 0.8 / np.sqrt(_LEVELS + 0.12)
    deviation = printer.ragged * rng.uniform(0.8, 1.4) * partly + printer.mottle
    texture = blotches(rng, shape, printer.grain * mil)
    if printer.screen:
        pitch = math.tau * printer.screen / dpi / math.sqrt(2)
        down, across = (np.cos(np.arange(length, dtype=np.float32) * pitch) for length in shape)
        texture += np.outer(down * 2, across)
    gain = cv2.multiply(cv2.LUT(coverage, deviation.astype(np.float32)), texture)
    gain += printer.streaks * np.minimum(blotches(rng, (1, shape[1]), 14 * mil), 0.5)
    gain += 1 + printer.banding * blotches(rng, (shape[0], 1), 60 * mil)
    ink = cv2.multiply(ink, cv2.merge([gain] * 3) if in_colour else gain, dtype=cv2.CV_8U)

    darkness = min(printer.density * rng.uniform(0.8, 1.06), 0.98) * _LEVELS ** rng.uniform(0.75, 1.05)
    sheet = cv2.LUT(ink, (255 * (1 - darkness)).round().astype(np.uint8))
    return sheet if in_colour else cv2.cvtColor(sheet, cv2.COLOR_GRAY2RGB)


def on_paper(rng: Rng, sheet: Array, dpi: float) -> Array:
    """Give a sheet its paper: tint, fibres, specks, and perhaps folds and print that shows through from the back."""
    rows, columns = sheet.shape[:2]
    small = (rows // 2, columns // 2)
    paper = 245 + rng.uniform(0.4, 1.6) * white_noise(rng, small) + rng.uniform(0.2, 1) * blotches(rng, small, dpi / 24)
    if rng.random() < 0.2:
        back = cv2.resize(np.ascontiguousarray(sheet[::-1, :, 1]), small[::-1], interpolation=cv2.INTER_AREA)
        paper -= cv2.GaussianBlur(255 - back, (0, 0), dpi / 170) * np.float32(rng.uniform(0.02, 0.07))
    for share in pick(rng, ((), (), (), (0.5,), (0.33, 0.66))):
        paper += _fold(rng, small, share, dpi / 2)
    for _ in range(rng.poisson(10)):
        speck = int(rng.integers(small[1])), int(rng.integers(small[0]))
        cv2.circle(paper, speck, int(rng.random() < 0.1), rng.uniform(90, 225), -1)
    paper = cv2.resize(cv2.convertScaleAbs(paper), (columns, rows), interpolation=cv2.INTER_LINEAR)
    tinted = cv2.merge([cv2.convertScaleAbs(paper, alpha=level / 250) for level in pick(rng, _PAPERS)])
    return cv2.multiply(sheet, tinted, scale=1 / 255)


def _fold(rng: Rng, shape: tuple[int, int], share: float, dpi: float) -> Array:
    """A crease across the page: a thin dark line, lit on one side and shaded on the other."""
    line = shape[0] * (share + rng.normal(0, 0.01)) + np.linspace(0, rng.normal(0, dpi / 20), shape[1])
    inches = (np.arange(shape[0], dtype=np.float32)[:, None] - line.astype(np.float32)) / np.float32(dpi)
    slope = np.sign(inches) / (1 + np.abs(inches) * 14) * rng.uniform(2, 7)
    return slope - rng.uniform(4, 22) / (1 + (inches * 110) ** 2) * (1 + 0.4 * blotches(rng, (1, shape[1]), dpi / 6))


def _dotted(rng: Rng, ink: Array, scale: float) -> Array:
    coarse = cv2.resize(ink, None, fx=scale, fy=scale, interpolation=cv2.INTER_LINEAR)
    dither = 110 + 22 * white_noise(rng, coarse.shape)
    return cv2.resize((coarse > np.maximum(dither, 30)).view(np.uint8) * 255, ink.shape[1::-1])
