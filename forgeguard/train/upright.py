"""The small network that tells upright text from turned text."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.random import Generator
from torch import nn
from torch.nn import functional

from forgeguard.geometry import Array
from forgeguard.page.upright import PATCH_SPAN, text_patch
from forgeguard.synth.chance import pick
from forgeguard.synth.edits import Sheet
from forgeguard.train.muon import Optimiser
from forgeguard.train.network import layer

_PAGES_PER_STEP = 32


def fit_upright(sheets: Sequence[Sheet], steps: int, seed: int) -> nn.Module:
    """The sheets must be upright, but for a stray few. The network gives one logit a patch."""
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)
    sheets = [sheet for sheet in sheets if sheet.lines]
    stages = [layer(1, 16, 3, 2), layer(16, 24, 3, 2), layer(24, 40, 3, 2), layer(40, 40)]
    model = nn.Sequential(*stages, nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(40, 1))
    model.to(memory_format=torch.channels_last)
    optimiser = Optimiser(model)
    for step in range(steps):
        patches = torch.from_numpy(np.stack([_patch(pick(rng, sheets), rng) for _ in range(_PAGES_PER_STEP)]))
        logits = model(torch.cat([patches.rot90(turns, (1, 2)) for turns in range(4)])[:, None]).view(4, -1).T
        loss = functional.cross_entropy(logits, torch.zeros(len(logits), dtype=torch.long), label_smoothing=0.03)
        optimiser.step(loss, pace=2 * (1 - step / steps))
    return model.eval()


def _patch(sheet: Sheet, rng: Generator) -> Array:
    line = max((pick(rng, sheet.lines) for _ in range(2)), key=lambda candidate: len(candidate.words))
    # On a page that lies sideways the text's height is measured across the letters, so the scale varies widely.
    span = PATCH_SPAN * sheet.text_height * rng.uniform(0.55, 1.25)
    around = pick(rng, pick(rng, line.words).glyphs).padded(span).clipped(sheet.box.w, sheet.box.h)
    # Cut from a turned page and turned back, or the network would learn the resampler's slight lean and not the text.
    turns = int(rng.integers(4))
    green = np.ascontiguousarray(np.rot90(sheet.rgb[around.slices][..., 1], turns))
    x, y = np.array(green.shape[::-1]) / 2 + rng.normal(0, 0.03 * span, 2)
    return np.rot90(text_patch(green, (x, y), span), -turns)
