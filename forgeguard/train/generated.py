"""Generated pages for training: claim documents, and the payment apps' screens that patients send as proof."""

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw

from forgeguard.geometry import Array
from forgeguard.synth.capture import make_page
from forgeguard.synth.chance import between, pick
from forgeguard.synth.edits import Sheet
from forgeguard.synth.fonts import load_font, random_family

_SCREEN_SHARE = 0.07
_LABELS = (
    "Payment successful",
    "Paid to",
    "Amount",
    "Transaction ID",
    "From",
    "Bank",
    "Share",
    "Done",
    "Sunvale Clinic",
)
_DRAWN_WIDTH = 1600


def generated_sheet(rng: Generator) -> tuple[Sheet, str]:
    """A page, and the kind of device that it came from."""
    if rng.random() < _SCREEN_SHARE:
        return Sheet.of(_payment_screen(rng), digital=True), "screen"
    page = make_page(rng)
    return Sheet.of(page.file.pixels, page.kind == "digital", page.fonts), page.kind


def _payment_screen(rng: Generator) -> Array:
    """Large smooth type on flat cards of strong colour, which no scan has."""
    unit, family = _DRAWN_WIDTH // 40, random_family(rng)
    brand = tuple(rng.permutation([between(rng, 0, 60), between(rng, 30, 150), between(rng, 110, 255)]).tolist())
    tint = tuple(255 - (255 - level) // between(rng, 4, 14) for level in brand)
    image = Image.new("RGB", (_DRAWN_WIDTH, 80 * unit), pick(rng, (brand, brand, tint, (255,) * 3, (18,) * 3)))
    draw, top = ImageDraw.Draw(image), float(between(rng, 1, 5) * unit)
    while top < image.height:
        card, inks = pick(rng, [((255,) * 3, [brand, (20,) * 3, (110,) * 3])] * 3 + [(tint, [brand]), (brand, [tint])])
        heights = [unit * rng.uniform(2.6, pick(rng, (3.6, 3.6, 6.5))) for _ in range(between(rng, 1, 7))]
        draw.rounded_rectangle((2 * unit, top, 38 * unit, top + sum(heights) + unit), rng.uniform(0, 2) * unit, card)
        for height in heights:
            top += height
            font = load_font(pick(rng, (family.regular, family.bold)), round(0.45 * height))
            value = pick(rng, (f"{rng.uniform(10, 90_000):,.2f}", str(between(rng, 10**5, 10**9)), ""))
            draw.text((4 * unit, top - unit), pick(rng, _LABELS), pick(rng, inks), font, "ls")
            draw.text((36 * unit, top - unit), value, pick(rng, inks), font, "rs")
            if rng.random() < 0.25:
                draw.line((4 * unit, top, 36 * unit, top), pick(rng, inks), 2)
            if not value and rng.random() < 0.5:
                draw.circle((34 * unit, top - height / 2), 0.4 * height, pick(rng, inks))
        top += between(rng, 2, 4) * unit
    scale = pick(rng, (640, 720, 828, 1080, 1170)) / _DRAWN_WIDTH
    return cv2.resize(np.asarray(image), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
