"""An image editor's tools: sampling colours, covering ink and pasting. Each changes `rgb` in place."""

import cv2
import numpy as np
from numpy.random import Generator

from forgeguard.geometry import Array, Box
from forgeguard.synth.chance import blotches, pick

_COVERS = (
    ("flat", "noisy", "clone", "inpaint") * 4 + ("eyedropper", "brush", "eraser", "ink-fill") * 2 + ("white", "smudge")
)
_HELD_OUT_COVERS = ("gradient", "median")
_PASTES = ("block", "block", "feathered", "toned", "darken", "ink-only")
_HELD_OUT_PASTES = ("poisson",)


def grey_of(rgb: Array) -> Array:
    return cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY)


def paper_pixels(patch: Array) -> Array:
    """(n, 3) colours of the patch's paper, away from its ink where there is room."""
    grey = grey_of(patch)
    is_paper = cv2.erode(grey, np.ones((3, 3), np.uint8)) >= np.percentile(grey, 75) - 25
    return patch[is_paper] if is_paper.sum() > 8 else patch[grey >= np.median(grey)]


def paper_colour(patch: Array) -> Array:
    return np.median(paper_pixels(patch), axis=0)


def ink_colour(patch: Array, darkest_share: float = 0.06) -> Array:
    grey = grey_of(patch)
    return patch[grey <= np.quantile(grey, darkest_share)].mean(axis=0)


def ink_alpha(patch: Array) -> Array:
    """0 on paper to 1 on the darkest ink."""
    grey = grey_of(patch).astype(np.float32)
    dark, paper = np.percentile(grey, (2, 75))
    return np.clip((paper - grey - 6) / max(paper - dark - 6, 20), 0, 1).astype(np.float32)


def is_blank(patch: Array) -> bool:
    grey = grey_of(patch)
    return bool(np.mean(grey < int(cv2.mean(grey)[0]) - 35) < 0.004) and cv2.mean(grey)[0] > 90


def blank_place(rgb: Array, width: int, height: int, rng: Generator, near: Box | None = None) -> Box | None:
    rows, columns = rgb.shape[:2]
    area = near.padded(4 * height + width, 6 * height).clipped(columns, rows) if near else Box(0, 0, columns, rows)
    if area.w <= width or area.h <= height:
        return None
    for _ in range(25):
        place = Box(
            area.x + int(rng.integers(area.w - width)), area.y + int(rng.integers(area.h - height)), width, height
        )
        if is_blank(rgb[place.slices]):
            return place
    return None


def blend(rgb: Array, box: Box, colours: Array, alpha: Array | float = 1.0) -> None:
    patch = rgb[box.slices]
    weight = np.atleast_3d(alpha)
    patch[:] = np.clip(patch * (1 - weight) + colours * weight + 0.5, 0, 255)


def feather(box: Box, radius: float) -> Array:
    down, across = (np.minimum(np.arange(n) + 1, n - np.arange(n)) / (radius + 1) for n in (box.h, box.w))
    return np.minimum(np.minimum.outer(down, across), 1).astype(np.float32)


def cover(rgb: Array, box: Box, rng: Generator, held_out: bool) -> str:
    """Hide the ink in the box. Returns the technique's name."""
    method = pick(rng, _COVERS + _HELD_OUT_COVERS * 4 * held_out)
    around = box.padded(6).clipped(rgb.shape[1], rgb.shape[0])
    inner = box.moved(-around.x, -around.y)
    patch, paper = rgb[around.slices], paper_pixels(rgb[around.slices])
    shade = np.median(paper, axis=0)
    if method == "clone" and (donor := blank_place(rgb, box.w, box.h, rng, near=box)):
        blend(rgb, box, rgb[donor.slices].copy(), feather(box, pick(rng, (0, 0, 2))))
    elif method in ("noisy", "clone"):
        grain = rng.normal(0, paper[:, 1].std() * rng.uniform(0.5, 1.2) + rng.uniform(0, 1), (box.h, box.w, 3))
        if rng.random() < 0.4:
            grain = 1.8 * cv2.GaussianBlur(grain, (3, 3), 0.7)
        blend(rgb, box, shade + grain[..., : pick(rng, (1, 1, 3))], feather(box, pick(rng, (0, 0, 2))))
        method = "noisy"
    elif method == "eyedropper":
        blend(rgb, box, paper[rng.integers(len(paper))] + rng.normal(0, 1.5))
    elif method == "brush":
        blend(rgb, around, shade + rng.normal(0, 1.5), _brush_strokes(around, inner, rng))
    elif method in ("inpaint", "ink-fill"):
        mask = np.zeros(patch.shape[:2], np.uint8)
        mask[inner.slices] = 1
        if method == "ink-fill" or rng.random() < 0.7:
            reach = pick(rng, (3, 5, 5, 7, 9))
            mask &= cv2.dilate((ink_alpha(patch) > rng.uniform(0.1, 0.4)).astype(np.uint8), np.ones((reach, reach)))
        if method == "inpaint":
            patch[:] = cv2.inpaint(patch, mask, pick(rng, (2, 3, 4)), pick(rng, (cv2.INPAINT_TELEA, cv2.INPAINT_NS)))
        else:
            patch[mask > 0] = shade
    elif method == "eraser":  # a phone's or a photo editor's, which leaves faint blotches and a ghost of the ink
        fill = (
            shade
            + rng.normal(-1, 1)
            + rng.uniform(0.3, 2.5) * blotches(rng, patch.shape, rng.uniform(3, 14))[..., None]
        )
        ghost = cv2.GaussianBlur(ink_alpha(patch), (0, 0), rng.uniform(0.5, 3))[..., None] * rng.uniform(0, 12)
        blend(rgb, around, fill - ghost, np.minimum(1.5 * _brush_strokes(around, inner, rng), 1))
    elif method == "white":
        blend(rgb, box, np.minimum(shade + rng.uniform(3, 30), 255))
    elif method == "smudge":
        patch = np.where(cv2.dilate(ink_alpha(patch), np.ones((3, 3)))[..., None] > 0.2, shade, patch)
        blend(rgb, box, cv2.GaussianBlur(patch, (0, 0), rng.uniform(1, 4))[inner.slices], feather(box, 1))
    elif method == "gradient":
        edges = cv2.blur(cv2.dilate(patch, np.ones((3, 3), np.uint8)), (5, 5))[[0, -1]]
        blend(rgb, box, cv2.resize(edges, (around.w, around.h))[inner.slices])
    elif method == "median":
        blend(rgb, box, cv2.medianBlur(cv2.dilate(patch, np.ones((2, 2), np.uint8)), 21)[inner.slices])
    else:
        blend(rgb, box, shade)
    return method


def _brush_strokes(around: Box, inner: Box, rng: Generator) -> Array:
    strokes = np.zeros((around.h, around.w), np.float32)
    strokes[inner.padded(-1).slices] = 1
    for y in (inner.y + 3, inner.bottom - 3):
        path = np.column_stack([np.linspace(inner.x + 3, inner.right - 3, 5), y + rng.normal(0, 1.2, 5)])
        cv2.polylines(strokes, [path.astype(np.int32)], False, 1, 6)
    return cv2.GaussianBlur(strokes, (0, 0), rng.uniform(0.5, 2)) * pick(rng, (1, 1, 0.97))


def paste(rgb: Array, box: Box, pixels: Array, rng: Generator, held_out: bool) -> str:
    """Put `pixels` in place of what the box holds. Returns the technique's name."""
    method = pick(rng, _PASTES + _HELD_OUT_PASTES * 2 * held_out)
    if method == "poisson" and min(box.w, box.h) > 6:
        whole = np.full(pixels.shape[:2], 255, np.uint8)
        rgb[box.slices] = cv2.seamlessClone(
            pixels, rgb[box.slices].copy(), whole, (box.w // 2, box.h // 2), cv2.NORMAL_CLONE
        )
    elif method in ("darken", "ink-only"):
        if not is_blank(rgb[box.slices]):
            cover(rgb, box, rng, held_out)
        if method == "darken":
            rgb[box.slices] = np.minimum(rgb[box.slices], pixels)
        else:
            blend(rgb, box, pixels, np.minimum(cv2.dilate(ink_alpha(pixels), np.ones((3, 3), np.uint8)) * 3, 1))
    elif method == "toned":
        blend(rgb, box, pixels * paper_colour(rgb[box.slices]) / np.maximum(paper_colour(pixels), 1), feather(box, 1))
    else:
        blend(rgb, box, pixels, feather(box, 1.5 if method == "feathered" else 0))
    return method
