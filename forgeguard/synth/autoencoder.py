"""A stand-in for an image generator: a round trip through a latent-diffusion autoencoder."""

import hashlib
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import cv2
import numpy as np
from PIL import Image

from forgeguard.errors import UsageError
from forgeguard.geometry import Array, Box

if TYPE_CHECKING:
    from diffusers import AutoencoderKL
    from torch.nn import Module

MODEL = "stabilityai/sd-vae-ft-mse"
SECOND_MODEL = "stabilityai/sdxl-vae"  # for variety in training
_TILE = 512  # bounds the memory of the autoencoder's attention
_CONTEXT = 16


def regenerate(rgb: Array, box: Box, cache_folder: Path | None = None) -> Array:
    """The box's pixels as the autoencoder redraws them."""
    redrawn = np.empty((box.h, box.w, 3), np.uint8)
    for y in range(box.y, box.bottom, _TILE):
        for x in range(box.x, box.right, _TILE):
            tile = Box(x, y, _TILE, _TILE).clipped(box.right, box.bottom)
            window = tile.padded(_CONTEXT).clipped(rgb.shape[1], rgb.shape[0])
            pixels = round_trip(rgb[window.slices], cache_folder)
            redrawn[tile.moved(-box.x, -box.y).slices] = pixels[tile.moved(-window.x, -window.y).slices]
    return redrawn


def round_trip(rgb: Array, cache_folder: Path | None = None, model: str = MODEL) -> Array:
    """Half a minute a megapixel on a core with bfloat16, two minutes without. A GPU is used if there is one."""
    if cache_folder is None:
        return _round_trip(rgb, model)
    path = cache_folder / f"{hashlib.sha256(model.encode() + rgb.tobytes()).hexdigest()[:32]}-{rgb.shape[1]}.png"
    if not path.exists():
        cache_folder.mkdir(parents=True, exist_ok=True)
        Image.fromarray(_round_trip(rgb, model)).save(path.with_suffix(".part"), "PNG")
        path.with_suffix(".part").replace(path)
    return np.array(Image.open(path))


def _round_trip(rgb: Array, name: str) -> Array:
    model, last_layer = _autoencoder(name)
    import torch

    from forgeguard.synth.accelerator import mixed_precision

    rows, columns = rgb.shape[:2]
    padded = cv2.copyMakeBorder(rgb, 0, -rows % 8, 0, -columns % 8, cv2.BORDER_REFLECT)
    with torch.no_grad():
        pixels = torch.from_numpy(padded)[None].to(model.device).permute(0, 3, 1, 2) / 127.5 - 1
        with mixed_precision(model.device):
            features = model(pixels).sample
        redrawn = (last_layer(features.float())[0] + 1) * 127.5
    return redrawn.round().clamp(0, 255).byte().permute(1, 2, 0).cpu().numpy()[:rows, :columns].copy()


@cache
def _autoencoder(name: str) -> tuple["AutoencoderKL", "Module"]:
    """Its last layer apart, to run in full precision: bfloat16 would round away the paper's grain."""
    try:
        import torch
        from diffusers import AutoencoderKL

        from forgeguard.synth.accelerator import best_device
    except ImportError:
        raise UsageError('T8 and T9 need the train extra: run pip install ".[train]" in the checkout') from None
    model = AutoencoderKL.from_pretrained(name, low_cpu_mem_usage=False).eval()
    model = model.to(best_device(), memory_format=torch.channels_last)
    last_layer, model.decoder.conv_out = model.decoder.conv_out, torch.nn.Identity()
    return model, last_layer
