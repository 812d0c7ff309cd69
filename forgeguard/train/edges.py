"""Edge Attention and Edge Concatenation: layers that make a network attend to the outlines of print.

As published, both run Sobel's filter over every pixel of every channel, which doubles a small network's time. `step`
and `edge_channels` make them cheap; `step=1` with an edge channel for every channel is the paper's arithmetic.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

TOP_CHANNELS = 3
FIRST_EMPHASIS = 1.5


class _Sobel(nn.Module):
    """Each channel's gradient magnitude."""

    def __init__(self, channels: int, step: int) -> None:
        super().__init__()
        self.channels, self.step = channels, step
        across = torch.outer(torch.tensor([1.0, 2, 1]), torch.tensor([-1.0, 0, 1])).repeat(channels, 1, 1, 1)
        self.register_buffer("across", across, persistent=False)
        self.register_buffer("down", across.transpose(2, 3).contiguous(), persistent=False)

    def forward(self, features: Tensor) -> Tensor:
        across, down = (
            functional.conv2d(features, kernel, None, self.step, 1, groups=self.channels)
            for kernel in (self.across, self.down)
        )
        return (across * across + down * down + 1e-6).sqrt()  # the root of zero has no gradient


class EdgeAttention(nn.Module):
    """Multiplies each picture's three channels with the strongest edges by 1 + a learnt emphasis.

    Edge strength only ranks the channels, so it is sampled at every `step`th row and column, which should leave
    six or more of each. The ranking is over the whole input: a network that runs in tiles may choose other channels in
    each.
    """

    def __init__(self, channels: int, step: int = 4) -> None:
        super().__init__()
        self.sobel = _Sobel(channels, step)
        self.emphasis = nn.Parameter(torch.tensor(FIRST_EMPHASIS))

    def forward(self, features: Tensor) -> Tensor:
        if self.sobel.channels <= TOP_CHANNELS:
            return features * (1 + self.emphasis)
        # The rim is left out, because there the padding looks like an edge.
        strength = self.sobel(features.detach())[:, :, 1:-1, 1:-1].sum((2, 3))
        chosen = torch.zeros_like(strength).scatter(1, strength.topk(TOP_CHANNELS).indices, 1.0)
        return features * (1 + self.emphasis * chosen).to(features.dtype)[:, :, None, None]


class EdgeConcatenation(nn.Module):
    """Appends `edge_channels` edge maps, each of the mean of an equal share of the channels."""

    def __init__(self, channels: int, edge_channels: int) -> None:
        super().__init__()
        if channels % edge_channels:
            raise ValueError(f"{channels} channels cannot be shared equally among {edge_channels} edge maps")
        self.shares = (edge_channels, channels // edge_channels)
        self.sobel = _Sobel(edge_channels, step=1)

    def forward(self, features: Tensor) -> Tensor:
        merged = features.view(-1, *self.shares, *features.shape[2:]).mean(2) if self.shares[1] > 1 else features
        return torch.cat([features, self.sobel(merged)], 1)


def edge_layers(channels: int, edge_channels: int, step: int = 4) -> nn.Sequential:
    """Attention and then concatenation: (batch, channels, rows, columns) gains `edge_channels` channels."""
    return nn.Sequential(EdgeAttention(channels, step), EdgeConcatenation(channels, edge_channels))
