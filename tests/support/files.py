"""One printed page, saved in the ways that claimants send it."""

from functools import cache
from io import BytesIO

import cv2
import numpy as np
import pymupdf
from PIL import Image

WIDTH, HEIGHT = 603, 805  # not multiples of 8, so that turning a JPEG moves its grid


@cache
def printed(seed=0):
    rng = np.random.default_rng(seed)
    rgb = np.full((HEIGHT, WIDTH, 3), (238, 235, 228), np.uint8)
    words = ["room", "nursing", "fees", "paid", "Total", "ward", "tablets", "blood", "kidney", "4,250", "17/03"]
    for y in range(70, HEIGHT - 120, 36):
        text = " ".join(rng.choice(words, 5))
        cv2.putText(rgb, text, (40, y), cv2.FONT_HERSHEY_SIMPLEX, 0.7, (40, 40, 60), 1, cv2.LINE_AA)
    return (rgb + rng.normal(0, 1.5, (HEIGHT, WIDTH, 1))).clip(0, 255).astype(np.uint8)


def encoded(picture, format="PNG", **options):
    stream = BytesIO()
    (picture if isinstance(picture, Image.Image) else Image.fromarray(picture)).save(stream, format, **options)
    return stream.getvalue()


def scanned_pdf(*pictures):
    """A page for each encoded picture of WIDTH by HEIGHT pixels, at 150 dpi."""
    pdf = pymupdf.open()
    for picture in pictures:
        page = pdf.new_page(width=WIDTH * 72 / 150, height=HEIGHT * 72 / 150)
        page.insert_image(page.rect, stream=picture, keep_proportion=False)
    return pdf


def saved(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.tobytes())
    return path


def claim(path, seed=0, pages=1):
    """A JPEG, or a PDF where the name says so."""
    pictures = [encoded(printed(seed + page), "JPEG", quality=85) for page in range(pages)]
    return saved(path, scanned_pdf(*pictures) if path.suffix == ".pdf" else pictures[0])
