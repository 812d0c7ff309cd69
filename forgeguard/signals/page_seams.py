"""Straight seams across the page, and the band that they cut off. The score is the localiser's log-odds, plus 6."""

import cv2
import numpy as np

from forgeguard.geometry import Box
from forgeguard.page import Page
from forgeguard.page.network_input import Trace
from forgeguard.page.origin import ANY_ORIGIN, Origin
from forgeguard.page.traces import score_of, traces
from forgeguard.signals import Need, Region, Regions

APPLIES_TO = ANY_ORIGIN - {Origin.MIXED}  # there, every picture's edge is a seam
NEEDS = Need.STORED_PIXELS

_THINNEST_BAND = 0.05  # of the page's height
_TALLEST_BAND = 0.5
_SECOND_SEAM = 0.2  # of the first seam's strength


def measure(page: Page) -> Regions:
    found = page.view(traces)
    strength = cv2.blur(found.chances[Trace.SEAM].mean(axis=1, keepdims=True), (1, 3)).ravel()
    position = (np.arange(len(strength)) + 0.5) / len(strength)
    strength[np.minimum(position, 1 - position) < _THINNEST_BAND] = 0
    first = int(strength.argmax())
    apart = np.abs(position - position[first])
    others = strength * ((apart > _THINNEST_BAND) & (apart < _TALLEST_BAND))
    # A lone seam cuts off a header or a footer: the smaller part.
    has_second = others.max() > _SECOND_SEAM * strength[first]
    top, bottom = sorted((position[first], position[others.argmax()] if has_second else round(position[first])))
    box = Box.from_edges(0, top * page.height, page.width, bottom * page.height)
    seen = "Paper and print change along a straight line across the page, as if this band came from another document."
    return Regions([Region(box, score_of(float(strength[first])), seen)])
