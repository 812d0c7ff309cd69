"""The paper's nine augmentations, one to three at a time, less those that would destroy a category's evidence."""

import cv2
import numpy as np

from forgeguard.geometry import Array, Box
from forgeguard.results import Category
from forgeguard.synth.chance import Rng, between, pick_some, white_noise
from forgeguard.synth.channels import Channel, Delivered, JpegSave

AUGMENTATIONS = ("brightness", "contrast", "shadow", "blur", "noise", "rotation", "crop", "scale", "jpeg")
_EXCLUDED: dict[Category | None, str] = {Category.T2: "jpeg", Category.T3: "jpeg", Category.T8: "noise"}


def choose_augmentations(rng: Rng, category: Category | None) -> list[str]:
    allowed = [name for name in AUGMENTATIONS if name != _EXCLUDED.get(category)]
    return pick_some(rng, allowed, between(rng, 1, 3))


def augment(rng: Rng, pixels: Array, names: list[str], keep: Box | None = None) -> Delivered:
    """Apply the named augmentations to RGB pixels. A crop stops short of `keep`."""
    rows, columns = pixels.shape[:2]
    if "brightness" in names:
        pixels = cv2.convertScaleAbs(pixels, alpha=rng.uniform(0.7, 1.3))
    if "contrast" in names:
        factor = rng.uniform(0.8, 1.2)
        pixels = cv2.addWeighted(pixels, factor, pixels, 0, (1 - factor) * pixels.mean())
    if "shadow" in names:
        pixels = (pixels * _fold_shadow(rng, rows, columns)[..., None]).astype(np.uint8)
    if "blur" in names:
        pixels = cv2.GaussianBlur(pixels, (0, 0), rng.uniform(0.5, 1.5))
    if "noise" in names:
        pixels = cv2.add(pixels, white_noise(rng, pixels.shape) * rng.uniform(2, 8), dtype=cv2.CV_8U)
    turn = np.eye(3)
    if "rotation" in names:
        turn[:2] = cv2.getRotationMatrix2D((columns / 2, rows / 2), rng.uniform(-3, 3), 1)
        pixels = cv2.warpAffine(pixels, turn[:2], (columns, rows), borderMode=cv2.BORDER_REPLICATE)
    result = Channel(
        "augmented",
        trim=tuple(rng.uniform(0.05, 0.1, 4) * ("crop" in names)),
        scale=rng.uniform(0.9, 1.1) if "scale" in names else 1,
        saves=(JpegSave(between(rng, 60, 85)),) if "jpeg" in names else (),
    ).apply(pixels, keep.transformed(turn) if keep else None)
    return Delivered(result.pixels, result.matrix @ turn, result.jpeg)


def _fold_shadow(rng: Rng, rows: int, columns: int) -> Array:
    """Light from 0 to 1: darkest at a fold, and fading slowly on its far side."""
    down, across = (np.linspace(-0.5, 0.5, length, dtype=np.float32) for length in (rows, columns))
    tilt, place = rng.normal(0, 0.05), rng.uniform(-0.3, 0.3)
    beyond = (down[:, None] + tilt * across if rng.random() < 0.6 else across + tilt * down[:, None]) - place
    return 1 - rng.uniform(0.1, 0.35) * np.exp(np.minimum(beyond * 120, -beyond * 8))
