"""Multi-quality error level analysis. A word's score is |ELA 90 - ELA 70| as a share of its ELA 50."""

import cv2

from forgeguard.page import Page
from forgeguard.page.layout import layout
from forgeguard.page.origin import CAPTURED
from forgeguard.signals import Region, Regions
from forgeguard.signals._resave import resave_error

APPLIES_TO = CAPTURED

_SEEN = "This word reacts to JPEG compression differently from the rest, as if it had another history."


def measure(page: Page) -> Regions:
    errors = [resave_error(page.grey, quality) for quality in (50, 70, 90)]
    regions = []
    for word in page.view(layout).words:
        at_50, at_70, at_90 = (cv2.mean(error[word.box.slices])[0] for error in errors)
        regions.append(Region(word.box, abs(at_90 - at_70) / max(at_50, 1), _SEEN))
    return Regions(regions)
