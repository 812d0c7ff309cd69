"""The localiser: a small dense network that gives each 4 px cell of a page a class of trace."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from forgeguard.page.network_input import Trace


def layer(inputs: int, outputs: int, kernel: int = 3, stride: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, (kernel - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class _Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.layer = layer(channels, channels)

    def forward(self, features: Tensor) -> Tensor:
        return features + self.layer(features)


def _doubled(features: Tensor) -> Tensor:
    return functional.interpolate(features, scale_factor=2.0, mode="nearest")


class Localiser(nn.Module):
    """Takes `network_input`'s planes and returns logits shaped (batch, traces, rows / 4, columns / 4)."""

    def __init__(self) -> None:
        super().__init__()
        self.to_4 = nn.Sequential(layer(3, 16, 4, 2), layer(16, 32, 3, 2))
        self.colour = nn.Conv2d(2, 32, 1)
        self.to_8 = nn.Sequential(layer(32, 48, 3, 2), _Residual(48))
        self.to_16 = nn.Sequential(layer(48, 80, 3, 2), _Residual(80))
        self.to_32 = nn.Sequential(layer(80, 112, 3, 2), _Residual(112))
        self.compare = nn.Sequential(layer(3 * 112, 112, 1), _Residual(112), layer(112, 80, 1))
        self.back_at_16 = nn.Sequential(_Residual(80), layer(80, 48, 1))
        self.back_at_8 = nn.Sequential(layer(48, 48), nn.Conv2d(48, 4 * len(Trace), 1))
        with torch.no_grad():
            self.back_at_8[-1].weight *= 0.1
            self.back_at_8[-1].bias[: 4 * (Trace.NONE + 1)] = 5.0

    def forward(self, planes: Tensor, colour: Tensor) -> Tensor:
        at_8 = self.to_8(self.to_4((planes - 128) / 64) + self.colour((colour - 128) / 64))
        at_16 = self.to_16(at_8)
        at_32 = self.to_32(at_16)
        # An edit shows against its surroundings: the rest of its line, and the page around it.
        line = functional.avg_pool2d(at_32, (1, 11), 1, (0, 5), count_include_pad=False)
        around = functional.avg_pool2d(line, (7, 1), 1, (3, 0), count_include_pad=False)
        compared = self.compare(torch.cat([at_32, line, around], 1))
        at_16 = self.back_at_16(at_16 + _doubled(compared))
        return functional.pixel_shuffle(self.back_at_8(at_8 + _doubled(at_16)), 2)
