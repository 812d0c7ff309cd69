"""Fields with more or less noise than the paper around them. The score is |log2| of the ratio: 0.5 and 2 score 1."""

import numpy as np

from forgeguard.page import Page
from forgeguard.page.background import background, grain
from forgeguard.page.fields import fields
from forgeguard.page.origin import CAPTURED
from forgeguard.signals import Regions
from forgeguard.signals._fields import field_region

APPLIES_TO = CAPTURED

_LEAST_NOISE = 0.3  # grey levels, what rounding alone leaves


def measure(page: Page) -> Regions:
    noise, is_paper = page.view(grain), page.view(background).is_paper
    regions = []
    for field in page.view(fields):
        inner, outer = (
            np.array([np.square(noise[box.slices]).sum(), is_paper[box.slices].sum()], float)
            for box in (field.box.padded(2), field.box.padded(2 * field.box.h))
        )
        if min(inner[1], outer[1] - inner[1]) >= 20:
            own, around = (max(energy / count, _LEAST_NOISE**2) ** 0.5 for energy, count in (inner, outer - inner))
            remark = f"has {own / around:.1f} times the noise of the paper around it"
            regions.append(field_region(field, abs(np.log2(own / around)), remark))
    return Regions(regions)
