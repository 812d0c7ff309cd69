"""The paper's ImageNet networks, made to answer as the localiser does, so that they share its training."""

from functools import reduce

import timm
import torch
from torch import Tensor, nn
from torch.nn import functional

from forgeguard.page.network_input import CELL
from forgeguard.train.network import centred, doubled, layer, trace_head

_WIDTH = 64


class Backbone(nn.Module):
    def __init__(self, name: str, stages: tuple[int, ...], from_imagenet: bool) -> None:
        """`stages` are timm's, from number 2, whose stride is 8. What lies past the last is left out."""
        super().__init__()
        self.body = timm.create_model(name, from_imagenet, in_chans=5, features_only=True, out_indices=stages)
        self.sideways = nn.ModuleList(layer(channels, _WIDTH, 1) for channels in self.body.feature_info.channels())
        self.head = trace_head(_WIDTH)

    def forward(self, planes: Tensor, colour: Tensor) -> Tensor:
        levels = torch.cat([planes, functional.interpolate(colour, scale_factor=float(CELL))], 1)
        stages = [side(stage) for side, stage in zip(self.sideways, self.body(centred(levels)), strict=True)]
        return self.head(reduce(lambda coarse, fine: fine + doubled(coarse), reversed(stages)))
