"""A document as it arrives: a digital render, or printed and then scanned or photographed."""

from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from forgeguard.geometry import Array, Box
from forgeguard.synth.capture.optics import DEVICES, Device, photograph
from forgeguard.synth.capture.printers import HELD_OUT_PRINTERS, PRINTERS, THERMAL, Printer, on_paper, print_page
from forgeguard.synth.chance import Rng, between, pick
from forgeguard.synth.channels import Channel, Delivered, JpegSave
from forgeguard.synth.documents import Document, make_document
from forgeguard.synth.documents.canvas import Field

CAPTURES = ("digital", "flatbed", "bilevel", "phone")
_SHARES = (0.3, 0.4, 0.08, 0.22)
_DPIS = {
    "digital": (72, 96, 110, 120, 144, 150, 150, 150, 200, 200, 300),
    "flatbed": (100, 150, 150, 150, 200, 200, 200, 200, 240, 300, 300),
    "bilevel": (200, 200, 300),
    "phone": (72, 110, 120, 135, 150, 165, 180, 200, 220),
}


@dataclass(frozen=True, eq=False)
class Capture:
    kind: str  # one of CAPTURES
    language: str
    dpi: float
    file: Delivered  # as the device saved it
    fields: list[Field]
    fonts: tuple[Path, ...]


def make_page(
    rng: Rng,
    kind: str | None = None,
    language: str | None = None,
    held_out: bool = False,
    dpi: float | None = None,
    garbled: bool = False,
) -> Capture:
    """A new document, captured in one of the ways in `CAPTURES`. What is None is chosen at random.

    `held_out` uses only the fonts, printers and devices that are kept out of training.
    """
    kind = kind or str(rng.choice(CAPTURES, p=_SHARES))
    dpi = dpi or pick(rng, _DPIS[kind])
    # Drawn at its final size, type is hinted to the pixel grid, as on a screen. Drawn larger, it is as in a PDF viewer.
    hinted = kind == "digital" and rng.random() < 0.35
    drawn_at = dpi if hinted else max(dpi, min(dpi * (2 if kind == "digital" else 1.4), 300))
    document = make_document(rng, None, language, held_out, drawn_at, garbled, digital=kind == "digital")
    if kind == "digital":
        return render(document, dpi)
    is_till_roll = document.printed.shape[1] < 4 * drawn_at
    printer = THERMAL if is_till_roll else pick(rng, HELD_OUT_PRINTERS if held_out else PRINTERS)
    device = pick(rng, [device for device in DEVICES if (device.kind, device.held_out) == (kind, held_out)])
    return print_and_capture(rng, document, printer, device, dpi)


def render(document: Document, dpi: float) -> Capture:
    scale = dpi / document.dpi
    pixels = cv2.resize(document.pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    fields = _moved(document.fields, np.diag([scale, scale, 1]))
    return Capture("digital", document.language, dpi, Channel("device").apply(pixels), fields, document.fonts)


def print_and_capture(rng: Rng, document: Document, printer: Printer, device: Device, dpi: float) -> Capture:
    sheet = document.finished(print_page(rng, document.printed, document.dpi, printer))
    pixels, homography = photograph(rng, on_paper(rng, sheet, document.dpi), dpi / document.dpi, device)
    saves = (JpegSave(between(rng, *device.quality), pick(rng, (1, 2, 2))),) if device.quality else ()
    file = Channel("device", saves=saves).apply(pixels)
    return Capture(device.kind, document.language, dpi, file, _moved(document.fields, homography), document.fonts)


def _moved(fields: list[Field], homography: Array) -> list[Field]:
    def moved(box: Box) -> Box:
        corners = np.array([[[x, y] for x in (box.x, box.right) for y in (box.y, box.bottom)]], float)
        placed = cv2.perspectiveTransform(corners, homography)[0]
        return Box.from_edges(*placed.min(axis=0), *placed.max(axis=0))

    return [replace(field, box=moved(field.box)) for field in fields]
