"""ResNet50's opinion of a few crops of print, on a page that may be generated. The score is its log-odds, plus 6."""

import numpy as np

from forgeguard.geometry import Array
from forgeguard.page import Page
from forgeguard.page.generated import print_samples, texture_odds
from forgeguard.page.ink import ink
from forgeguard.page.network_input import PRINT_WINDOW, Trace
from forgeguard.page.origin import ANY_ORIGIN, Origin
from forgeguard.page.traces import Traces, score_of, traces_around
from forgeguard.signals import Need, Region, Regions

APPLIES_TO = ANY_ORIGIN - {Origin.BILEVEL}
NEEDS = Need.STORED_PIXELS

_WORTH_ASKING = -1.0  # the texture judge's log-odds


def measure(page: Page) -> Regions:
    if page.view(texture_odds) < _WORTH_ASKING:
        return Regions()
    crops = [traces_around(page, "resnet", sample, PRINT_WINDOW) for sample in print_samples(page)]
    chances = np.concatenate([_inked_chances(page, crop) for crop in crops])
    seen = "Samples of print from across this page have the strokes that an image generator draws."
    return Regions([Region(None, score_of(float(np.median(chances))), seen)] if len(chances) else [])


def _inked_chances(page: Page, found: Traces) -> Array:
    """The network's chance of a generator, for each cell with ink at its middle."""
    size = found.cell_size
    inked = page.view(ink).mask[found.pixels(found.extent).slices][size // 2 :: size, size // 2 :: size]
    return found.chances[Trace.GENERATED, : inked.shape[0], : inked.shape[1]][inked > 0]
