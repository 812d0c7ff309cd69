"""Stamps and signatures that were on the paper when it was scanned.

Nearly every bill has some. Without many of these, a network learns that any stamp is a pasted one.
"""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from forgeguard.geometry import Array, Box
from forgeguard.results import Category
from forgeguard.synth import marks
from forgeguard.synth.capture.optics import DEVICES, photograph
from forgeguard.synth.capture.printers import on_paper
from forgeguard.synth.chance import blotches, pick
from forgeguard.synth.channels import JpegSave
from forgeguard.synth.edits import Materials, Sheet, forge
from forgeguard.synth.edits.insertion import random_mark
from forgeguard.train.cuts import cut, place_on

_VIGNETTE = Box(0, 0, 960, 800)


def inked(sheet: Sheet, rng: Generator, signatures: Sequence[Array], count: int, blur: float) -> Array:
    """The sheet's pixels with marks soaked into the paper."""
    rgb = sheet.rgb.copy()
    for _ in range(count):
        mark = random_mark(sheet, rng, Materials(signatures=signatures), pick(rng, ("stamp", "signature")))
        uptake = np.clip(1 + rng.uniform(0.03, 0.2) * blotches(rng, mark.shape, rng.uniform(1, 5)), 0, 1.2)
        mark[..., 3] = cv2.GaussianBlur(np.minimum(mark[..., 3] * uptake, 255), (0, 0), blur)
        x, y = rng.uniform(0.1, 0.9, 2) * (sheet.box.w, sheet.box.h) - np.array(mark.shape[1::-1]) / 2
        marks.lay(rgb, mark, int(x), int(y), rng.uniform(0.6, 1))
    return rgb


def vignette(sheet: Sheet, rng: Generator, signatures: Sequence[Array]) -> Sheet:
    """A piece of the sheet, stamped, signed, perhaps printed over, and then seen by a simulated device."""
    piece = cut(sheet, place_on(sheet, rng), _VIGNETTE, rng)
    for _ in range(pick(rng, (0, 2, 5))):  # a form filled in by another printer; on a "render", T3 is always text
        if typed := forge(replace(piece, digital=True), Category.T3, rng, Materials(), tries=3):
            piece = replace(piece, rgb=typed.rgb)
    paper = on_paper(rng, inked(piece, rng, signatures, 4, 0.4), 250)
    device = pick(rng, [device for device in DEVICES if not device.held_out])
    rgb, _ = photograph(rng, paper, rng.uniform(0.7, 1), device)
    return Sheet.of(JpegSave(int(rng.integers(*device.quality))).round_trip(rgb) if device.quality else rgb)
