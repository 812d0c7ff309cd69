"""Runs of glyphs that are more like another run than this page's print allows, and the measurements that judge them."""

from dataclasses import dataclass

import cv2
import numpy as np

from forgeguard.geometry import Array, Box
from forgeguard.page import Page
from forgeguard.page.ink import ink
from forgeguard.page.lookalikes import Lookalikes, lookalikes

_MOST_SEEDS = 14
_SAME_OFFSET = 1.6  # pixels
_LOOSEST_MEMBER = 1.9  # a glyph joins a run if it differs from its twin at most this many times as much as the seed
_FLOOR = 0.01  # keeps the logarithm of an exact match finite


@dataclass(frozen=True)
class Twins:
    first: Box  # the earlier in reading order
    second: Box
    offset: tuple[float, float]  # from the first to the second, to a fraction of a pixel
    glyphs: int
    features: Array


def twins(page: Page) -> list[Twins]:
    if (alike := page.view(lookalikes)) is None:
        return []
    logs = np.log(alike.differences + _FLOOR)
    offsets = alike.centres[alike.nearest] - alike.centres[:, None]
    is_forward = np.where(np.abs(offsets[..., 1]) > 3, offsets[..., 1], offsets[..., 0]) > 0
    # A twin is close in itself, and much closer than the next look-alike.
    suspicion = 0.6 * np.minimum(logs[:, 2], np.median(logs[:, 0]) + 0.4) - logs[:, 0]
    page_features = _page_features(page, alike, logs, offsets[:, 0])
    found: list[Twins] = []
    taken = np.zeros(len(logs), bool)
    for seed in np.argsort(-suspicion)[: 40 * _MOST_SEEDS]:
        if taken[seed] or len(found) == _MOST_SEEDS:
            continue
        members, ranks = _run(alike, offsets, seed, page.view(ink).text_height)
        taken[members] = taken[alike.nearest[members, ranks]] = True
        offset = np.median(offsets[members, ranks], axis=0)
        box = Box.around(Box.from_edges(x, y, x + w, y + h) for x, y, w, h in alike.boxes[members].tolist())
        twin = box.moved(round(offset[0]), round(offset[1]))
        if box.overlap(twin) > 0.2:  # a row of stars or dashes matches itself one step on
            continue
        features = [*page_features, *_run_features(alike, logs, members, ranks), *_pixel_features(page, box, offset)]
        if not is_forward[seed, 0]:
            box, twin, offset = twin, box, -offset
        found.append(Twins(box, twin, tuple(offset.tolist()), len(members), np.array(features, np.float32)))
    return found


def _run(alike: Lookalikes, offsets: Array, seed: int, text_height: float) -> tuple[Array, Array]:
    """The glyphs around the seed that have a close twin at its offset, and which neighbour that twin is."""
    limit = max(_LOOSEST_MEMBER * alike.differences[seed, 0], 0.45 * np.median(alike.differences[:, 0]))
    matches = (np.abs(offsets - offsets[seed, 0]).max(axis=2) < _SAME_OFFSET) & (alike.differences <= limit)
    glyphs = np.flatnonzero(matches.any(axis=1))
    apart = np.abs(alike.centres[glyphs, None] - alike.centres[glyphs]) / text_height
    adjacent = (apart[..., 0] < 2.8) & (apart[..., 1] < 2)
    inside = glyphs == seed
    while ((grown := adjacent[inside].any(axis=0)) != inside).any():
        inside = grown
    partners = alike.nearest[glyphs[inside]][matches[glyphs[inside]]]
    if inside.sum() == 2 and np.isin(partners, glyphs[inside]).any():
        inside = glyphs == seed  # three alike in a row are not a pair and its copy
    return glyphs[inside], matches[glyphs[inside]].argmax(axis=1)


def _page_features(page: Page, alike: Lookalikes, logs: Array, offsets: Array) -> list[float]:
    closest = logs[:, 0] <= np.quantile(logs[:, 0], 0.3)
    jpeg = page.source.jpeg
    return [
        *np.quantile(logs[:, 0], (0.04, 0.12, 0.3, 0.6)),
        np.quantile(logs[:, 2], 0.05),
        np.log(len(logs)),
        np.log(page.view(ink).text_height),
        np.log(jpeg.table[:4, :4].mean()) if jpeg else -0.5,
        np.abs(offsets[closest] - offsets[closest].round()).mean(),  # rendered type repeats at whole pixels
        np.mean(np.abs(offsets[closest, 0]) < 0.5 * alike.boxes[closest, 3]),  # a print head repeats down a column
    ]


def _run_features(alike: Lookalikes, logs: Array, members: Array, ranks: Array) -> list[float]:
    own, partners = logs[members, ranks], alike.nearest[members, ranks]
    next_best = np.minimum(logs[members, np.where(ranks == 0, 1, 0)], logs[partners, 1])
    kin = logs[alike.nearest[members, 2], 0]  # how alike other prints of this letter are
    return [
        np.log(len(members)),
        own.mean(),
        own.min(),
        own.max(),
        (next_best - own).mean(),
        (next_best - own).max(),
        (logs[members, 2] - own).mean(),
        (kin - own).mean(),
        np.mean(alike.nearest[partners, 0] == members),
        np.log(alike.boxes[members, 2].mean()),
        np.log(alike.boxes[members, 3].mean()),
    ]


def _pixel_features(page: Page, box: Box, offset: Array) -> list[float]:
    """Whether the finest grain, of the ink and of the paper around it, is shared too."""
    window = box.padded(2)
    size, middle = (window.w, window.h), np.array(window.centre) - 0.5
    here = cv2.getRectSubPix(page.grey, size, tuple(middle), patchType=cv2.CV_32F)
    there = cv2.getRectSubPix(page.grey, size, tuple(middle + offset.round()), patchType=cv2.CV_32F)
    smooth = cv2.GaussianBlur((here + there) / 2, (0, 0), 1)
    slope_down, slope_across = np.gradient(smooth)
    basis = np.stack([slope_across, slope_down, np.ones_like(smooth), smooth - smooth.mean()], -1).reshape(-1, 4)
    fitted = np.linalg.lstsq(basis, (here - there).ravel(), rcond=None)[0]
    residue = (here - there).ravel() - basis @ fitted
    grain_here, grain_there = (patch - cv2.GaussianBlur(patch, (0, 0), 0.8) for patch in (here, there))
    is_paper = cv2.erode(smooth, np.ones((3, 3), np.uint8)) > smooth.max() - 0.15 * np.ptp(smooth)
    is_stroke = smooth < smooth.min() + 0.35 * np.ptp(smooth) + 1e-3
    return [
        *np.log(np.minimum(np.abs(fitted[[0, 1, 3]]), 1) + 0.02),
        np.log(abs(fitted[2]) + 0.3),
        np.log(residue.std() + 0.3),
        np.log(here.std() + 1),
        np.log(grain_here.std() + 0.3),
        np.log(np.abs(smooth - here).mean() + 0.3),
        *(_agreement(grain_here[where], grain_there[where]) for where in (is_paper, is_stroke, ~is_paper)),
        *np.log1p(np.minimum(np.abs(offset) / box.h, 3)),
        # A plain bar, such as a 1, has few ways to differ; nor has type that the scanner forced to black and white.
        np.log((np.square(slope_down).sum() + 1) / (np.square(slope_across).sum() + 1)),
        np.log(np.hypot(slope_down, slope_across).sum() / (np.ptp(smooth) + 1) + 1),
        np.log(np.mean(np.abs(here - (here.min() + here.max()) / 2) < 0.3 * np.ptp(here)) + 0.02),
        float(np.all(offset.round() % 8 == 0)),  # the same JPEG blocks make the same artefacts
    ]


def _agreement(a: Array, b: Array) -> float:
    return float(np.log((np.sum((a + b) ** 2) + 4) / (np.sum((a - b) ** 2) + 4 + 0.002 * np.sum(a * a))))
