"""ResNet50's opinion of a few crops of print, on a page that may be generated. The score is its log-odds, plus 6."""

import numpy as np

from forgeguard.page import Page
from forgeguard.page.generated import inked_chances, print_samples, texture_odds
from forgeguard.page.network_input import PRINT_WINDOW
from forgeguard.page.origin import ANY_ORIGIN, Origin
from forgeguard.page.traces import score_of, traces_around
from forgeguard.signals import Need, Region, Regions

APPLIES_TO = ANY_ORIGIN - {Origin.BILEVEL}
NEEDS = Need.STORED_PIXELS

_WORTH_ASKING = -1.0  # the texture judge's log-odds


def measure(page: Page) -> Regions:
    if page.view(texture_odds) < _WORTH_ASKING:
        return Regions()
    crops = [traces_around(page, "resnet", sample, PRINT_WINDOW) for sample in print_samples(page)]
    chances = np.concatenate([inked_chances(page, crop) for crop in crops])
    seen = "Samples of print from across this page have the strokes that an image generator draws."
    return Regions([Region(None, score_of(float(np.median(chances))), seen)] if len(chances) else [])
