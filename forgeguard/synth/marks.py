"""Stamps, signatures and watermarks, as uint8 RGBA arrays cropped tight to their ink."""

import math

import cv2
import numpy as np
from PIL import Image, ImageDraw

from forgeguard.geometry import Array
from forgeguard.synth.chance import Rng, between, blotches, pick
from forgeguard.synth.fonts import load_font, random_family, script_of

Colour = tuple[int, int, int]

STAMP_INKS = ((70, 50, 160), (40, 60, 170), (105, 60, 165), (195, 40, 50), (30, 30, 40), (30, 115, 75), (35, 95, 190))
PEN_INKS = ((25, 40, 140), (20, 25, 90), (35, 65, 175), (25, 25, 30), (45, 45, 55), (20, 30, 120), (160, 30, 40))
_WATERMARK_INKS = ((128, 128, 128), (90, 90, 90), (40, 40, 40), (200, 60, 60), (70, 110, 190), (70, 150, 110))
_OWNERS = ("SUNVALE", "NAVKIRAN", "AMBERHILL", "TRIVANI", "LOTUSBAY", "MEGHDHARA", "KESARVAN", "HANBIT")
_TRADES = ("HOSPITAL", "MEDICAL CENTRE", "DIAGNOSTICS", "PHARMACY", "NURSING HOME", "TRADING CO.", "CLINIC PVT. LTD.")
_VERDICTS = ("PAID", "RECEIVED", "APPROVED", "VERIFIED", "CASH PAID", "POSTED", "TRUE COPY", "CHECKED", "प्राप्त", "영수")
_SMALL_PRINT = ("Accounts Dept.", "Authorised Signatory", "Medical Officer", "M.B.B.S., M.D.", "Cashier", "Thank You")
_MONTHS = ("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC")
_WATERMARKS = (
    *("COPY", "DUPLICATE", "DRAFT", "SAMPLE", "CONFIDENTIAL", "VOID", "ORIGINAL", "SPECIMEN", "CANCELLED", "PAID"),
    *("NOT FOR CLAIM", "Provisional", "Patient Copy", "ESTIMATE", "प्रतिलिपि", "사본", *_OWNERS),
)


def stamp(rng: Rng, size: int, held_out: bool = False) -> Array:
    """A rubber stamp's impression, about `size` pixels wide: round, oval, boxed or bare, crisp or worn."""
    side = int(np.clip(size, 160, 420))
    if rng.random() < 0.45:
        ink = _seal(rng, side, held_out)
        ink = cv2.resize(ink, None, fx=1, fy=pick(rng, (1, 1, rng.uniform(0.6, 0.8))), interpolation=cv2.INTER_AREA)
    else:
        ink = _block_stamp(rng, side, held_out)
    ink = cv2.GaussianBlur(ink.astype(np.float32) / 255, (0, 0), side * rng.uniform(0.0015, 0.004))
    wear = pick(rng, (0, 0.4, 1, 1)) * rng.uniform(0.1, 0.35)
    pressure = 1 + wear * (blotches(rng, ink.shape, side / 2.5) + 0.8 * blotches(rng, ink.shape, rng.uniform(1.5, 4)))
    ink = np.clip(ink * 1.2, 0, 1) * np.clip(pressure, 0.08, 1) * rng.uniform(0.7, 1)
    return _inked(rng, turned(ink, rng.normal(0, pick(rng, (2, 8, 16)))), pick(rng, STAMP_INKS), size, 4 * size)


def signature(rng: Rng, width: int) -> Array:
    """A signature `width` pixels wide: an initial, a run of loops and perhaps a flourish, in varying pen pressure."""
    strokes, start = [], 0.0
    for _ in range(between(rng, 1, 3)):
        strokes.append(_scribble(rng, start))
        start = strokes[-1][:, 0].max() + rng.uniform(-0.4, 0.7)
    if rng.random() < 0.6:
        along = np.linspace(0, 1, 40)
        sag = rng.uniform(0.9, 1.7) + rng.normal(0, 0.4) * np.sin(along * math.pi) - along * rng.uniform(0, 0.8)
        strokes.append(np.column_stack([start * (rng.uniform(-0.1, 0.3) + along * 0.9), sag]))
    lean = np.array([[1, -rng.uniform(-0.05, 0.35)], [-rng.uniform(-0.1, 0.6), 1]])
    strokes = [stroke @ lean for stroke in strokes]
    low, high = np.vstack(strokes).min(axis=0), np.vstack(strokes).max(axis=0)
    across = 480 / (high - low)[0]
    scale = np.array([across, min(across, rng.uniform(150, 290) / (high - low)[1])])
    ink = np.zeros((int((high - low)[1] * scale[1]) + 24, 504), np.uint8)
    nib = rng.uniform(3, 6.5)
    for stroke in strokes:
        points = (((stroke - low) * scale + 12) * 16).astype(np.int32)
        pressure = rng.uniform(0.7, 1)
        for index in range(0, len(points) - 1, 5):
            pressure = float(np.clip(pressure + rng.normal(0, 0.09), 0.55, 1))
            nib_now = max(round(nib * pressure), 2)
            cv2.polylines(ink, [points[index : index + 6]], False, 70 + 185 * pressure, nib_now, cv2.LINE_AA, 4)
    skips = np.clip(1 + rng.uniform(0, 0.2) * blotches(rng, ink.shape, 3), 0, 1)
    return _inked(rng, ink * skips / 255, pick(rng, PEN_INKS), width, 4 * width)


def watermark(rng: Rng, width: int, height: int, held_out: bool = False) -> Array:
    """A watermark that fits inside `width` by `height`, at full strength: scale its alpha by 0.1 to 0.4 to lay it."""
    if rng.random() < 0.2:
        ink = _seal(rng, 420, held_out)
    else:
        ink = _words(rng, pick(rng, _WATERMARKS), 110, held_out)
        if rng.random() < 0.2:
            ink = cv2.morphologyEx(np.pad(ink, 3), cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
        if rng.random() < 0.12:
            ink = np.tile(np.pad(ink, ((0, between(rng, 60, 160)), (0, 0))), (between(rng, 2, 3), 1))
        ink = turned(ink, pick(rng, (0, 30, 45, 45, rng.uniform(20, 60), rng.uniform(20, 60), -rng.uniform(20, 50))))
    fill = rng.uniform(0.6, 0.97)
    return _inked(rng, ink / np.float32(255), pick(rng, _WATERMARK_INKS), width * fill, height * fill, drift=4)


def lay(pixels: Array, mark: Array, x: int, y: int, strength: float = 1.0) -> None:
    """Put a mark on RGB pixels in place, as ink lies on paper: it darkens what is under it and hides nothing."""
    under = pixels[max(y, 0) : max(y + mark.shape[0], 0), max(x, 0) : max(x + mark.shape[1], 0)]
    mark = mark[max(-y, 0) :, max(-x, 0) :][: under.shape[0], : under.shape[1]]
    if under.size:
        alpha = cv2.cvtColor(mark[..., 3], cv2.COLOR_GRAY2RGB)
        absorbed = cv2.multiply(255 - mark[..., :3], alpha, scale=strength / 255)
        under[:] = cv2.multiply(under, 255 - absorbed, scale=1 / 255)


def turned(ink: Array, degrees: float) -> Array:
    """One channel turned anticlockwise, on a canvas large enough to hold it."""
    return np.asarray(Image.fromarray(ink).rotate(degrees, Image.Resampling.BILINEAR, expand=True))


def _inked(rng: Rng, ink: Array, colour: Colour, width: float, height: float, drift: float = 12) -> Array:
    """Coverage from 0 to 1 as RGBA, cropped and then scaled to fit `width` by `height`."""
    alpha = cv2.convertScaleAbs(ink, alpha=255)
    x, y, w, h = cv2.boundingRect((alpha > 16).view(np.uint8))
    scale = min(width / w, height / h)
    size = max(int(w * scale + 1e-6), 1), max(int(h * scale + 1e-6), 1)
    alpha = cv2.resize(
        alpha[y : y + h, x : x + w], size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    )
    shade = np.clip(rng.normal(colour, drift), 0, 255).astype(np.uint8)
    return cv2.merge([*(np.full_like(alpha, level) for level in shade), alpha])


def _words(rng: Rng, text: str, size: float, held_out: bool, width: float = math.inf) -> Array:
    """The text's coverage, squeezed to `width` if it is wider."""
    family = random_family(rng, script_of(text), held_out=held_out)
    font = load_font(pick(rng, (family.bold, family.bold, family.regular)), round(size))
    left, top, right, bottom = (int(edge) for edge in font.getbbox(text))
    image = Image.new("L", (right - left + 2, bottom - top + 2))
    ImageDraw.Draw(image).text((1 - left, 1 - top), text, 255, font)
    return np.asarray(image.resize((int(min(image.width, width)), image.height)))


def _date(rng: Rng) -> str:
    return f"{between(rng, 1, 28):02} {pick(rng, _MONTHS)} {between(rng, 2016, 2026)}"


def _centre(ink: Array, part: Array, row: float) -> None:
    top, left = max(int(row - part.shape[0] / 2), 0), (ink.shape[1] - part.shape[1]) // 2
    under = ink[top : top + part.shape[0], left : left + part.shape[1]]
    np.maximum(under, part[: len(under)], out=under)


def _seal(rng: Rng, side: int, held_out: bool) -> Array:
    """Rings, a name that runs round between them, and a word, date or cross in the middle."""
    middle, inner = side // 2, side * rng.uniform(0.29, 0.34)
    turn = int(side * 2.5)
    words = f"* {pick(rng, _OWNERS)} {pick(rng, _TRADES)} * {pick(rng, _SMALL_PRINT)}"
    legend = _words(rng, words, side * 0.11, held_out)
    band = np.zeros((middle, turn), np.uint8)  # the row is the distance from the rim
    _centre(band, cv2.resize(legend, (int(turn * 0.97), len(legend))), (middle - inner) / 2 + side * 0.015)
    down, across = np.mgrid[-middle : side - middle, -middle : side - middle].astype(np.float32)
    radius, angle = cv2.cartToPolar(-across, -down)
    ink = cv2.remap(band, angle * np.float32(turn / math.tau), middle - radius, cv2.INTER_LINEAR)
    for ring in (side * 0.48, inner, side * 0.455)[: between(rng, 1, 3)]:
        cv2.circle(ink, (middle, middle), int(ring), 255, max(round(side * rng.uniform(0.006, 0.018)), 1), cv2.LINE_AA)
    if rng.random() < 0.25:
        arm = np.full((int(inner * 1.1), int(inner * 0.35)), 255, np.uint8)
        _centre(ink, arm, middle)
        _centre(ink, arm.T, middle)
    else:
        word = pick(rng, (_date(rng), pick(rng, _VERDICTS), pick(rng, _OWNERS)))
        _centre(ink, _words(rng, word, side * rng.uniform(0.11, 0.17), held_out, inner * 1.75), middle)
    return ink


def _block_stamp(rng: Rng, side: int, held_out: bool) -> Array:
    owner, verdict = (f"{pick(rng, _OWNERS)} {pick(rng, _TRADES)}", 0.1), (pick(rng, _VERDICTS), 0.24)
    date, small = (_date(rng), 0.13), (pick(rng, _SMALL_PRINT), 0.085)
    number = (f"Reg. No. {between(rng, 10000, 99999)}", 0.08)
    designs = ([verdict], [verdict, date], [owner, verdict, date], [owner, small, number], [verdict, date, small])
    lines = [_words(rng, text, side * size, held_out, side * 0.88) for text, size in pick(rng, designs)]
    gap = int(side * rng.uniform(0.04, 0.07))
    ink = np.zeros((sum(len(line) + gap for line in lines) + 2 * gap, side), np.uint8)
    row = 1.5 * gap
    for line in lines:
        _centre(ink, line, row + len(line) / 2)
        row += len(line) + gap
    for inset in (3, 3 + side // 40)[: pick(rng, (0, 1, 1, 1, 2))]:
        cv2.rectangle(ink, (inset, inset), (side - inset, len(ink) - inset), 255, between(rng, 1, side // 70))
    return ink


def _scribble(rng: Rng, start: float) -> Array:
    """One word of joined-up writing: the pen swings round while the hand moves on. A small letter is 1 high."""
    letters = between(rng, 3, 8)
    time = np.linspace(0, letters, letters * 28)
    knots = np.linspace(0, letters, 2 * letters + 1)
    heights = rng.uniform(0.15, 0.7, len(knots)) * rng.choice([1, 1, 1, 1, 3.5], len(knots))
    swings = rng.uniform(0.05, 0.55, len(knots))
    heights[:3], swings[:3] = rng.uniform(1, 2.6, 3), rng.uniform(0.4, 1.6, 3)
    advance = np.cumsum(rng.uniform(0.2, 0.75, len(knots)))
    curves = np.column_stack([np.interp(time, knots, values) for values in (heights, swings, advance)])
    height, swing, x = cv2.GaussianBlur(curves, (1, 13), 0).T
    phase = math.tau * time + rng.uniform(0, math.tau)
    lag = rng.uniform(0.5, 2.2) + np.sin(time * rng.uniform(0.5, 2.5)) * rng.uniform(0, 1.4)
    return np.column_stack([start + x + swing * np.sin(phase + lag), -height * (np.sin(phase) + 0.5)])
