"""The networks that learn from forged crops, and how each is taught."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from torch import nn

from forgeguard.geometry import Box
from forgeguard.page.network_input import FIELD_WINDOW, PRINT_WINDOW
from forgeguard.results import Category
from forgeguard.train.backbones import Backbone
from forgeguard.train.crops import Diet
from forgeguard.train.network import Localiser


@dataclass(frozen=True)
class Course:
    build: Callable[[bool], nn.Module]  # given whether to download ImageNet's weights
    window: Box  # the size of its crops
    crops: int  # in a step
    diet: Diet = Diet()
    pretrained: bool = True  # on ImageNet


WHOLE_PRINT = Diet(small_edits=[], page_wide=0, redrawn=0.6, wholly_generated=True)

COURSES = {
    "localiser": Course(lambda _: Localiser(), Box(0, 0, 448, 288), 8, pretrained=False),
    "mobilenet": Course(
        partial(Backbone, "mobilenetv2_100.ra_in1k", (2, 3, 4)),
        FIELD_WINDOW,
        8,
        Diet(small_edits=[Category.T3], page_wide=0, inked=0.25, redrawn=0),
    ),
    "efficientnet": Course(
        partial(Backbone, "efficientnet_b0.ra_in1k", (2, 3)),
        FIELD_WINDOW,
        8,
        Diet(page_wide=0, redrawn=0.8),
    ),
    "resnet": Course(partial(Backbone, "resnet50.a1_in1k", (2,)), PRINT_WINDOW, 14, WHOLE_PRINT),
}
