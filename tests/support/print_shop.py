"""A small printed bill and a scanner for it, so that a test can make one edit and know exactly where."""

from functools import cache
from io import BytesIO

import cv2
import numpy as np
import pymupdf
from PIL import Image, ImageDraw, ImageFont

from forgeguard.config import load_config
from forgeguard.geometry import Box
from tests.support.pages import page_of

PAPER, INK = 232, 40
LEFT, TOP, LEADING = 60, 70, 52
LINES = [
    "Lotus Valley Hospital final bill for the stay",
    "Patient Name: Asha Verma",
    "Policy No: LV/2024/778812",
    "Date of admission: 14/03/2024",
    "The patient was seen in the ward each day and was",
    "sent home in good health on the fifth day of care",
    "Room and nursing care for five days Rs. 12,500.00",
    "Surgeon and theatre fees as agreed Rs. 1,05,000.00",
    "Medicine given in the ward and at home Rs. 8,340.00",
    "Blood tests and one scan of the chest Rs. 6,900.00",
    "Please keep this bill and send it with the claim",
    "Any query must reach us within ten days of issue",
    "We thank you and wish you a quick and full recovery",
]
PAPER_PROFILE = load_config(profile="paper").model_copy(update={"lang": "eng"})


@cache
def font(name="helv", size=28):
    return ImageFont.truetype(BytesIO(pymupdf.Font(name).buffer), size, layout_engine=ImageFont.Layout.BASIC)


def written(rgb, text, x, y, face=None, colour=(INK,) * 3):
    picture = Image.fromarray(rgb)
    ImageDraw.Draw(picture).text((x, y), text, colour, face or font())
    return np.array(picture)


def printed(lines=LINES, face=None, paper=(PAPER,) * 3, size=(832, 896)):
    rgb = np.full((*size, 3), paper, np.uint8)
    for row, text in enumerate(lines):
        rgb = written(rgb, text, LEFT, TOP + row * LEADING, face)
    return rgb


def box_of(text, lines=LINES, face=None):
    """Where `printed` put the first occurrence of the text."""
    face = face or font()
    row, line = next((row, line) for row, line in enumerate(lines) if text in line)
    return Box.from_edges(*face.getbbox(text)).moved(
        LEFT + round(face.getlength(line[: line.index(text)])), TOP + row * LEADING
    )


def scanned(rgb, noise=3.0, seed=0):
    grain = np.random.default_rng(seed).normal(0, noise, (*rgb.shape[:2], 1))
    return np.clip(cv2.GaussianBlur(rgb, (0, 0), 0.8) + grain, 0, 255).round().astype(np.uint8)


def saved(rgb, quality):
    return cv2.imdecode(cv2.imencode(".jpg", rgb, (cv2.IMWRITE_JPEG_QUALITY, quality))[1], cv2.IMREAD_COLOR)


def paper_page(rgb, **source_fields):
    return page_of(rgb, PAPER_PROFILE, **source_fields)
