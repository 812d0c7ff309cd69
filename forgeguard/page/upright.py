"""A page turned so that its text reads left to right, however it went through the scanner."""

import cv2
import numpy as np

from forgeguard.assets import MODELS
from forgeguard.config import Config
from forgeguard.geometry import Array
from forgeguard.ingest.source import SourcePage
from forgeguard.page import Page
from forgeguard.page.ink import ink
from forgeguard.page.networks import run_network

PATCH = 40
PATCH_SPAN = 3.2  # text heights across a patch
_PATCHES = 48
_FEWEST_MARKS = 12
_MARGIN = 0.6  # mean log-odds by which a turn must beat leaving the page alone


def upright_page(source: SourcePage, config: Config) -> Page:
    page = Page(source, config)
    turns = _turns_to_upright(page)
    return Page(source.turned(turns), config) if turns else page


def text_patch(grey: Array, centre: tuple[float, float], span: float) -> Array:
    side = max(round(span), 2)
    patch = cv2.resize(cv2.getRectSubPix(grey, (side, side), centre), (PATCH, PATCH), interpolation=cv2.INTER_AREA)
    return ((patch - patch.mean()) / (patch.std() + 8)).astype(np.float32)


def _turns_to_upright(page: Page) -> int:
    found = page.view(ink)
    marks = found.marks[found.marks[:, 2:].max(axis=1) > 0.6 * found.text_height]
    if len(marks) < _FEWEST_MARKS:
        return 0
    chosen = marks[np.linspace(0, len(marks) - 1, _PATCHES).astype(int)].tolist()
    # On a sideways page the "height" of joined-up letters is their word's length.
    span = PATCH_SPAN * min(found.text_height, 1.4 * float(np.median(marks[:, 2:].min(axis=1))))
    patches = np.stack([text_patch(page.grey, (x + w / 2, y + h / 2), span) for x, y, w, h in chosen])
    turned = np.concatenate([np.rot90(patches, turns, (1, 2)) for turns in range(4)])
    uprightness = run_network(MODELS / "upright.onnx", {"patches": turned[:, None]}).reshape(4, -1).mean(axis=1)
    return int(uprightness.argmax()) if uprightness.max() > uprightness[0] + _MARGIN else 0
