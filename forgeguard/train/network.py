"""The localiser: a dense network that gives each 4 px cell of a page a class of trace."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from forgeguard.page.network_input import Trace

# Channels, and further layers, at strides of 2, 4, 8, 16 and 32 pixels.
_WIDTHS = (16, 32, 48, 80, 112)
_DEPTHS = (0, 1, 1, 2, 1)


def layer(inputs: int, outputs: int, kernel: int = 3, stride: int = 1, dilation: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, dilation * (kernel - 1) // 2, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def centred(levels: Tensor) -> Tensor:
    return (levels - 128) / 64


def doubled(features: Tensor) -> Tensor:
    return functional.interpolate(features, scale_factor=2.0, mode="nearest")


def trace_head(channels: int) -> nn.Sequential:
    """From features at a stride of 8 to logits at 4. It starts out sure that nothing was edited."""
    logits = nn.Conv2d(channels, 4 * len(Trace), 1)
    with torch.no_grad():
        logits.weight *= 0.1
        logits.bias[: 4 * (Trace.NONE + 1)] = 5.0
    return nn.Sequential(layer(channels, channels), logits, nn.PixelShuffle(2))


class _Residual(nn.Module):
    def __init__(self, channels: int, dilation: int = 1) -> None:
        super().__init__()
        self.layer = layer(channels, channels, dilation=dilation)

    def forward(self, features: Tensor) -> Tensor:
        return features + self.layer(features)


class Localiser(nn.Module):
    """Takes `network_input`'s planes and returns logits shaped (batch, traces, rows / 4, columns / 4)."""

    def __init__(self) -> None:
        super().__init__()
        at_2, at_4, at_8, at_16, at_32 = _WIDTHS
        self.to_2 = layer(3, at_2, 4, 2)
        self.to_4, self.to_8, self.to_16, self.to_32 = (
            nn.Sequential(layer(inputs, outputs, 3, 2), *(_Residual(outputs) for _ in range(depth)))
            for inputs, outputs, depth in zip(_WIDTHS, _WIDTHS[1:], _DEPTHS[1:], strict=False)
        )
        self.colour = nn.Conv2d(2, at_4, 1)
        self.compare = nn.Sequential(
            layer(3 * at_32, at_32, 1), _Residual(at_32, 2), _Residual(at_32), layer(at_32, at_16, 1)
        )
        self.back_at_16 = nn.Sequential(_Residual(at_16), layer(at_16, at_8, 1))
        self.head = trace_head(at_8)

    def forward(self, planes: Tensor, colour: Tensor) -> Tensor:
        return self.head(self.features(planes, colour))

    def features(self, planes: Tensor, colour: Tensor) -> Tensor:
        """At a stride of 8."""
        at_8 = self.to_8(self.to_4(self.to_2(centred(planes))) + self.colour(centred(colour)))
        at_16 = self.to_16(at_8)
        at_32 = self.to_32(at_16)
        # An edit shows against its surroundings: the rest of its line, and the page around it.
        line = functional.avg_pool2d(at_32, (1, 11), 1, (0, 5), count_include_pad=False)
        around = functional.avg_pool2d(line, (7, 1), 1, (3, 0), count_include_pad=False)
        compared = self.compare(torch.cat([at_32, line, around], 1))
        return at_8 + doubled(self.back_at_16(at_16 + doubled(compared)))
