"""The bare paper: the page with its ink lifted off, and the grain that is left."""

from dataclasses import dataclass

import cv2
import numpy as np

from forgeguard.geometry import Array
from forgeguard.page import Page
from forgeguard.page.ink import ink

_STEP = 8


@dataclass(frozen=True)
class Background:
    is_paper: Array  # uint8, 1 away from ink and its blurred rim
    grey: Array  # uint8, with ink replaced by the shade of the paper around it


def background(page: Page) -> Background:
    is_paper = 1 - cv2.dilate(page.view(ink).mask, np.ones((7, 7), np.uint8))
    size = -(-page.width // _STEP), -(-page.height // _STEP)
    total, weight = (
        cv2.GaussianBlur(cv2.resize(image.astype(np.float32), size, interpolation=cv2.INTER_AREA), (0, 0), 2)
        for image in (page.grey * is_paper, is_paper)
    )
    shade = cv2.convertScaleAbs((total + 1e-4 * np.median(page.grey[::_STEP, ::_STEP])) / (weight + 1e-4))
    return Background(is_paper, np.where(is_paper, page.grey, cv2.resize(shade, (page.width, page.height))))


def grain(page: Page) -> Array:
    """Float32 grey levels by which each paper pixel differs from its neighbours; 0 on ink."""
    paper = page.view(background)
    grey = paper.grey.astype(np.float32)
    return (grey - cv2.blur(grey, (5, 5))) * paper.is_paper
