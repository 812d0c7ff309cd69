"""New text, typed as a forger would: from a careless default font to one matched, blurred and roughened."""

import string
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw

from forgeguard.geometry import Array, Box
from forgeguard.synth.chance import pick
from forgeguard.synth.edits.brushes import blend, ink_alpha, ink_colour
from forgeguard.synth.fonts import Script, font_paths, load_font

_WORDS: dict[Script, str] = {
    "latin": "Total Paid Cash Ward ICU Surgery Room Tablet Approved Received Kumar Sharma Days Positive Fee Due",
    "devanagari": "कुल राशि भुगतान शर्मा दिनांक जमा वार्ड दवा",
    "hangul": "합계 금액 수납 입원 진료비 완료",
}
_CARES = ("crisp",) * 6 + ("soft",) * 7 + ("worn",) * 4 + ("jagged", "fringed")
_OUTLINE_SIZE = 56


def typed(
    rng: Generator, height: int, width: int, held_out: bool, like: Array | None = None, own: Sequence[Path] = ()
) -> Array:
    """Coverage, 0 to 1, of text of about this size.

    With `like`, the font is the nearest of several in weight, and may be one of the page's `own`.
    """
    script = pick(rng, list(_WORDS)) if width > 2 * height and rng.random() < 0.15 else "latin"
    text = _text(rng, script, max(1, round(width / (0.68 * height))))
    fonts: Sequence[Path] = font_paths(script, held_out=held_out)
    if own and like is not None and script == "latin" and rng.random() < 0.5:
        fonts = own
    tries = [_coverage(text, pick(rng, fonts), height, rng) for _ in range(1 if like is None else 3)]
    density = 0 if like is None else float(ink_alpha(like).mean())
    coverage = min(tries, key=lambda tried: abs(float(tried.mean()) - density))
    if coverage.shape[1] > 1.15 * width or (like is not None and rng.random() < 0.5):
        coverage = cv2.resize(coverage, (width, coverage.shape[0]), interpolation=cv2.INTER_AREA)
    return coverage


def write(rgb: Array, box: Box, coverage: Array, sample: Array, rng: Generator) -> str:
    """Ink `coverage` into a box of its shape, in the colour of the `sample` of real text. Returns the care taken."""
    care = pick(rng, _CARES)
    colour = ink_colour(sample, rng.uniform(0.02, 0.15))
    if rng.random() < (0.1 if care in ("soft", "worn") else 0.5):
        colour = np.full(3, pick(rng, (0, rng.uniform(0, 50))))
    if care == "jagged":
        coverage = (coverage > 0.4).astype(np.float32)
    if care == "fringed":  # a simple paint program smooths type for the screen's red, green and blue stripes
        kernels = np.array([[1, 2, 0], [0.3, 2.4, 0.3], [0, 2, 1]], np.float32) / 3
        coverage = np.dstack([cv2.filter2D(coverage, -1, kernel[None]) for kernel in kernels])
    if care in ("soft", "worn"):
        coverage = cv2.GaussianBlur(coverage, (0, 0), rng.uniform(0.3, 0.6 + box.h / 80))
    if care == "worn":
        grain = cv2.GaussianBlur(rng.normal(0, 1, coverage.shape), (0, 0), rng.uniform(0.3, 1.2))
        coverage = np.clip(coverage * (rng.uniform(1, 1.25) + grain / grain.std() * rng.uniform(0.02, 0.18)), 0, 1)
    blend(rgb, box, colour, coverage)
    return care


def _text(rng: Generator, script: Script, length: int) -> str:
    if script != "latin" or (length > 3 and rng.random() < 0.4):
        words = " ".join(pick(rng, _WORDS[script].split()) for _ in range(length // 3 + 1))[:length].strip()
        return words.upper() if rng.random() < 0.5 else words
    characters = [pick(rng, string.digits) for _ in range(length)]
    if length > 3 and rng.random() < 0.7:
        characters[-3] = pick(rng, "..,/-")
    return "".join(characters)


def _coverage(text: str, font_path: Path, height: int, rng: Generator) -> Array:
    is_hinted = rng.random() < 0.5  # typed at its size, as against scaled from outlines
    size = 2 * round(0.69 * height) if is_hinted else _OUTLINE_SIZE
    canvas = Image.new("L", (size * (len(text) + 2), 2 * size))
    ImageDraw.Draw(canvas).text((size // 2, size // 4), text, 255, load_font(font_path, size))
    letters = np.asarray(canvas.crop(canvas.getbbox()), np.float32) / 255
    if is_hinted and abs(letters.shape[0] - height) <= 0.2 * height:
        return letters
    width = max(round(letters.shape[1] * height / letters.shape[0]), 2)
    return cv2.resize(letters, (width, height), interpolation=cv2.INTER_AREA)
