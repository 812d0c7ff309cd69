"""Other scanners, papers and exposures, imitated on a crop before it is forged."""

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image

from forgeguard.geometry import Array
from forgeguard.page.ink import paper_shade
from forgeguard.synth.chance import pick, white_noise
from forgeguard.synth.channels import JpegSave, decode
from forgeguard.synth.edits.brushes import grey_of


def toned(rgb: Array, rng: Generator) -> Array:
    """Another tone curve and tint. It moves no pixel, so it may also follow an edit."""
    levels = np.linspace(0, 1, 256)[:, None] ** rng.uniform(0.7, 1.6)
    black, white = rng.uniform(-25, 45), rng.uniform(200, 275)
    tint = 1 + rng.normal(0, 0.025, 3) * (rng.random() < 0.5)
    curve = np.clip((black + (white - black) * levels) * tint + 0.5, 0, 255).astype(np.uint8)
    return cv2.LUT(rgb, curve[:, None, :])


def text_mode(rgb: Array, rng: Generator) -> Array:
    """A scanner's text mode: nearly everything is forced to black or white, which makes like glyphs more alike."""
    middle = cv2.threshold(grey_of(rgb), 0, 1, cv2.THRESH_OTSU)[0]
    curve = np.clip(128 + (np.arange(256) - middle) * rng.uniform(3, 20), 0, 255).astype(np.uint8)
    return cv2.LUT(without_colour(rgb), curve)


def cleaned_up(rgb: Array, rng: Generator) -> Array:
    """What phones, scanner apps and web sites do to a picture. It is smooth, as a generated one is, and genuine."""
    method, (rows, columns) = pick(rng, ("denoised", "median", "enlarged", "whitened", "webp", "text")), rgb.shape[:2]
    if method == "denoised":
        rgb = cv2.bilateralFilter(rgb, 5, rng.uniform(10, 60), 3)
        return cv2.addWeighted(rgb, 1.6, cv2.GaussianBlur(rgb, (0, 0), rng.uniform(0.8, 2)), -0.6, 0)
    if method == "median":
        return cv2.medianBlur(rgb, 3)
    if method == "enlarged":
        scale = rng.uniform(0.45, 0.9)
        small = resampled(rgb, round(columns * scale), round(rows * scale), rng)
        return resampled(JpegSave(int(rng.integers(60, 95))).round_trip(small), columns, rows, rng)
    if method == "whitened":
        flat = cv2.divide(rgb, cv2.merge([paper_shade(grey_of(rgb))] * 3), scale=255)
        return cv2.addWeighted(flat, gain := rng.uniform(1.1, 1.8), flat, 0, 255 - gain * rng.uniform(215, 245))
    if method == "webp":
        return decode(
            cv2.imencode(".webp", rgb[..., ::-1], [cv2.IMWRITE_WEBP_QUALITY, rng.integers(40, 90)])[1].tobytes()
        )
    return text_mode(rgb, rng)


def resampled(rgb: Array, columns: int, rows: int, rng: Generator) -> Array:
    filters = (Image.Resampling.BILINEAR, Image.Resampling.BICUBIC, Image.Resampling.LANCZOS)
    return np.array(Image.fromarray(rgb).resize((columns, rows), pick(rng, filters)))


def without_colour(rgb: Array) -> Array:
    return cv2.cvtColor(grey_of(rgb), cv2.COLOR_GRAY2RGB)


def rescanned(rgb: Array, rng: Generator, thoroughly: bool = False) -> Array:
    """`thoroughly` always adds noise and a JPEG save, so that whatever lies on the crop shares them."""
    if rng.random() < 0.7:
        rgb = toned(rgb, rng)
    if rng.random() < 0.4:
        sharpening = rng.uniform(-1, 1.5)
        rgb = cv2.addWeighted(rgb, 1 + sharpening, cv2.GaussianBlur(rgb, (0, 0), rng.uniform(0.6, 1.5)), -sharpening, 0)
    if thoroughly or rng.random() < 0.45:
        grain = cv2.GaussianBlur(white_noise(rng, rgb.shape[:2]), (5, 5), rng.uniform(0.3, 1))
        rgb = cv2.add(rgb, cv2.merge([grain * (rng.uniform(0.5, 5) / grain.std())] * 3), dtype=cv2.CV_8U)
    if thoroughly or rng.random() < 0.6:
        rgb = JpegSave(int(rng.integers(50, 98))).round_trip(rgb)
    return rgb
