"""How much a page's print, as a whole, has an image generator's texture."""

import numpy as np

from forgeguard.assets import MODELS
from forgeguard.geometry import Box
from forgeguard.page import Page
from forgeguard.page.ink import ink
from forgeguard.page.networks import run_network
from forgeguard.page.texture import TEXTURE_WINDOW, texture_features
from forgeguard.page.traces import pixels_around

_FEWEST_MARKS = 40
_SPREAD = (0.5, 0.2, 0.8, 0.35, 0.65, 0.05, 0.95, 0.28, 0.72, 0.42, 0.58, 0.12)  # any first few span the page
_FIRST_LOOK = 3
_PLAINLY_GENUINE = -2.0  # log-odds


def print_samples(page: Page) -> list[Box]:
    """Marks from all over the page; none if it has too little print to judge."""
    marks = page.view(ink).marks
    if len(marks) < _FEWEST_MARKS:
        return []
    chosen = marks[np.argsort(marks[:, 1])[(np.array(_SPREAD) * len(marks)).astype(int)]]
    return [Box(x + w // 2, y + h // 2, 1, 1) for x, y, w, h in chosen.tolist()]


def texture_odds(page: Page) -> float:
    """The texture judge's mean log-odds of a generator."""
    odds: list[float] = []
    for sample in print_samples(page):
        features = texture_features(pixels_around(page, sample, TEXTURE_WINDOW))
        odds.append(run_network(MODELS / "texture.onnx", {"features": features[None]})[0])
        if len(odds) >= _FIRST_LOOK and np.mean(odds) < _PLAINLY_GENUINE:
            break
    return float(np.mean(odds)) if odds else -np.inf
