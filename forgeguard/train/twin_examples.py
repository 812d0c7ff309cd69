"""Candidate twins from genuine pages with a few copies made on them, each known to be a copy or not."""

import io
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
from numpy.random import Generator
from PIL.JpegImagePlugin import JpegImageFile

from forgeguard.config import load_config
from forgeguard.geometry import Array, Box
from forgeguard.ingest.source import LastJpeg, SourceFile, SourcePage
from forgeguard.page import Page
from forgeguard.page.twins import twins
from forgeguard.results import Category
from forgeguard.synth.chance import pick
from forgeguard.synth.channels import Delivered, Table, random_channel
from forgeguard.synth.edits import Materials, Sheet, forge
from forgeguard.train.scanners import text_mode, toned

_CHANNELS = ["lossless"] * 2 + ["resaved"] * 5 + ["messenger"] * 3 + ["screenshot"]
_default_config = cache(load_config)


@dataclass(frozen=True)
class TwinExamples:
    features: list[Array]
    overlaps: list[float]  # each candidate's IoU with a copy or its source; 0 for a genuine repeat
    copies: int
    channel: str


def examples(sheet: Sheet, rng: Generator, tables: tuple[Table, ...] | None) -> TwinExamples:
    if rng.random() < 0.25:
        sheet = replace(sheet, rgb=toned(sheet.rgb, rng))
    if rng.random() < 0.15:
        sheet = replace(sheet, rgb=text_mode(sheet.rgb, rng))
    copies: list[tuple[Box, ...]] = []
    # On a render every repeat is exact, so a copy proves nothing there.
    for _ in range(0 if sheet.digital else rng.integers(0, 6)):
        forgery = forge(sheet, Category.T1, rng, Materials())
        if forgery and not any(a.shared_area(b) for a in forgery.boxes for pair in copies for b in pair):
            sheet = replace(sheet, rgb=forgery.rgb)
            copies.append(forgery.boxes)
    channel = random_channel(rng, pick(rng, _CHANNELS), tables)
    delivered = channel.apply(sheet.rgb)
    pairs = [[box.transformed(delivered.matrix) for box in pair] for pair in copies]
    features, overlaps = [], []
    for found in twins(_page(delivered)):
        ends = (found.first.padded(2), found.second.padded(2))
        matches = [min(max(end.iou(box) for box in pair) for end in ends) for pair in pairs]
        features.append(found.features)
        overlaps.append(max(matches, default=0))
    return TwinExamples(features, overlaps, len(copies), channel.name)


def _page(delivered: Delivered) -> Page:
    rows, columns = delivered.pixels.shape[:2]
    jpeg = None
    if delivered.jpeg:
        jpeg = LastJpeg(np.reshape(JpegImageFile(io.BytesIO(delivered.jpeg)).quantization[0], (8, 8)))
    file = SourceFile(Path(), "", "", b"")
    return Page(SourcePage(file, 1, columns, rows, delivered.pixels, np.eye(3), jpeg=jpeg), _default_config())
