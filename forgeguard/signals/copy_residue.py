"""Fields inside a copied region or its source. The score is that region's, from `block_dct`."""

from forgeguard.page import Page
from forgeguard.page.fields import fields
from forgeguard.page.origin import CAPTURED
from forgeguard.signals import Regions, block_dct
from forgeguard.signals._fields import field_region

APPLIES_TO = CAPTURED


def measure(page: Page) -> Regions:
    copies = page.view(block_dct.measure).regions
    regions = []
    for field in page.view(fields):
        scores = [c.score for c in copies if any(box and box.overlap(field.box) > 0.5 for box in (c.box, c.source))]
        regions.append(field_region(field, max(scores, default=0), "repeats pixels from elsewhere on the page"))
    return Regions(regions)
