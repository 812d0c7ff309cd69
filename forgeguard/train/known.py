"""Crops around the forgeries that a user already knows of."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from forgeguard.detectors.added_ink import kind_of_ink
from forgeguard.errors import NotExamined, Unreadable, UsageError
from forgeguard.evaluate.labels import Label, Truth
from forgeguard.geometry import Box
from forgeguard.page import Page
from forgeguard.page.ink import ink
from forgeguard.page.network_input import reduced
from forgeguard.results import Category
from forgeguard.synth.chance import pick
from forgeguard.synth.channels import random_save
from forgeguard.synth.edits import Forgery
from forgeguard.synth.originals import opened
from forgeguard.train.crops import Crop, Crops
from forgeguard.train.cuts import extended, window_around
from forgeguard.train.scanners import toned
from forgeguard.train.targets import targets

_WEIGHT = 0.25  # a handful of pages is soon learnt by heart


@dataclass
class KnownCrops(Crops):
    pages: Sequence[Sequence[Forgery]]

    def endless(self, rng: Generator, size: Box) -> Iterator[Crop]:
        while True:
            yield self._crop(rng, size)

    def _crop(self, rng: Generator, size: Box) -> Crop:
        forgeries = pick(rng, self.pages)
        rgb, box = forgeries[0].rgb, pick(rng, forgeries).boxes[0]
        place = rng.uniform(box.x, box.right), pick(rng, (box.y, box.bottom))
        window = window_around(place, size, Box(0, 0, *rgb.shape[1::-1]), rng)
        rgb = extended(rgb[window.slices], size)
        inside = [
            replace(forgery, boxes=(forgery.boxes[0].moved(-window.x, -window.y).clipped(size.w, size.h),))
            for forgery in forgeries
            if forgery.boxes[0].shared_area(window)
        ]
        traces, weights = targets(inside, rgb, size)
        rgb = toned(rgb, rng) if rng.random() < 0.5 else rgb
        return random_save(rng).round_trip(rgb) if rng.random() < 0.3 else rgb, traces, weights * _WEIGHT


def known_crops(labels: Sequence[Label]) -> KnownCrops:
    pages = []
    for label in labels:
        for number in sorted({truth.page or 1 for truth in label.truths}):
            truths = [truth for truth in label.truths if (truth.page or 1) == number]
            # A watermark's box does not say which pixels were changed.
            if all(truth.category is not Category.T6 for truth in truths):
                try:
                    with opened(label.path, number) as page:
                        pages.append(_forgeries(page, truths))
                except (Unreadable, NotExamined) as error:
                    raise UsageError(f"--known: {label.name}: {error}") from None
    if not pages:
        raise UsageError("--known holds no forgery to learn from. Pages with a removed watermark (T6) are not used.")
    return KnownCrops(pages)


def _forgeries(page: Page, truths: Sequence[Truth]) -> list[Forgery]:
    rgb, factor = reduced(page.rgb, page.view(ink).text_height)
    from_frame = np.linalg.inv(page.source.to_frame)
    forgeries = []
    for truth in truths:
        x, y, w, h = np.multiply(truth.box, (page.source.width, page.source.height) * 2)
        box = Box.from_edges(x, y, x + w, y + h).transformed(from_frame).clipped(page.width, page.height)
        kind = kind_of_ink(page, box) if truth.category is Category.T3 else ""
        forgeries.append(Forgery(rgb, truth.category, (box.transformed(np.eye(3) / factor),), "known", kind))
    # A copy's boxes come in pairs, and the second is its untouched source.
    sources = [forgery for forgery in forgeries if forgery.category is Category.T1][1::2]
    return [forgery for forgery in forgeries if not any(forgery is source for source in sources)]
