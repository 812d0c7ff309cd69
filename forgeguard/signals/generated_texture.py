"""A page whose ink has an image generator's texture throughout. The score is the localiser's log-odds, plus 6."""

import cv2
import numpy as np

from forgeguard.page import Page
from forgeguard.page.ink import ink
from forgeguard.page.network_input import Trace
from forgeguard.page.origin import ANY_ORIGIN
from forgeguard.page.traces import score_of, traces
from forgeguard.signals import Region, Regions

APPLIES_TO = ANY_ORIGIN

_FEWEST_INKED_CELLS = 400


def measure(page: Page) -> Regions:
    if page.source.made_of == "drawn":
        return Regions()
    generated = page.view(traces).chances[Trace.GENERATED]
    inked = cv2.resize(page.view(ink).mask, generated.shape[::-1], interpolation=cv2.INTER_NEAREST) > 0
    if inked.sum() < _FEWEST_INKED_CELLS:
        return Regions()
    seen = "The print across this page has the texture of an image generator, not of a scanner or a camera."
    return Regions([Region(None, score_of(float(np.median(generated[inked]))), seen)])
