"""The papers' networks. Each takes a reader's values as floats, and gives a logit for each class."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from forgeguard.train.edges import edge_layers
from forgeguard.train.network import layer

Window = tuple[int, int]  # rows and columns of the middle of a crop

_EDGE_CHANNELS = 4
_DESCRIPTION = 256


def middle(crops: Tensor, window: Window) -> Tensor:
    top, left = ((side - seen) // 2 for side, seen in zip(crops.shape[2:], window, strict=True))
    return crops[:, :, top : top + window[0], left : left + window[1]]


class WordNetwork(nn.Module):
    def __init__(self, describe: nn.Module, width: int, classes: int) -> None:
        super().__init__()
        self.describe, self.decide = describe, nn.Linear(width, classes)

    def forward(self, words: Tensor) -> Tensor:
        return self.decide(self.describe(words))


class Standardise(nn.Module):
    """Features scaled by the training set's mean and deviation."""

    def __init__(self, features: Tensor) -> None:
        super().__init__()
        self.register_buffer("mean", features.mean(0))
        self.register_buffer("deviation", features.std(0, correction=0) + 1e-3)

    def forward(self, features: Tensor) -> Tensor:
        return (features - self.mean) / self.deviation


class _Middle(nn.Module):
    """The middle of a crop, less its mean colour."""

    def __init__(self, window: Window, spread: float = 48) -> None:
        super().__init__()
        self.window, self.spread = window, spread

    def forward(self, crops: Tensor) -> Tensor:
        seen = middle(crops, self.window)
        return (seen - seen.mean((2, 3), keepdim=True)) / self.spread


class _Grain(nn.Module):
    """Appends the fine noise, with small differences magnified: the traces of an edit are a few grey levels deep."""

    def forward(self, pixels: Tensor) -> Tensor:
        grey = pixels.mean(1, keepdim=True)
        fine = (grey - functional.avg_pool2d(grey, 3, 1, 1, count_include_pad=False)) * 64
        depth = (1 + fine.abs()).log()
        return torch.cat([pixels, fine.sign() * depth, depth - 1], 1)


class _Pooled(nn.Module):
    """Each channel's mean and peak."""

    def forward(self, features: Tensor) -> Tensor:
        return torch.cat([features.mean((2, 3)), features.amax((2, 3))], 1)


class _Block(nn.Module):
    def __init__(self, inputs: int, outputs: int, stride: int) -> None:
        super().__init__()
        self.layers = nn.Sequential(layer(inputs, outputs, 3, stride), layer(outputs, outputs)[:2])
        self.skip = layer(inputs, outputs, 1, stride)[:2] if stride > 1 else nn.Identity()

    def forward(self, features: Tensor) -> Tensor:
        return (self.layers(features) + self.skip(features)).relu()


def basic_cnn(classes: int, window: Window, kernel: int, width: int, edges: bool, as_published: bool) -> WordNetwork:
    """Two convolutions, with the edge layers between them. `as_published` gives every channel its own edge map."""
    added, step = (width, 1) if as_published else (_EDGE_CHANNELS, max(min(window) // 32, 1))
    first = nn.Sequential(_Middle(window), nn.Conv2d(3, width, kernel, 1, kernel // 2), nn.ReLU(), nn.MaxPool2d(4))
    between = edge_layers(width, added, step) if edges else nn.Identity()
    second = nn.Sequential(nn.Conv2d(width + added * edges, width, kernel, 1, kernel // 2), nn.ReLU())
    summary = nn.Sequential(_Pooled(), nn.BatchNorm1d(2 * width))
    return WordNetwork(nn.Sequential(first, between, second, summary), 2 * width, classes)


def backbone(classes: int, window: Window, name: str, edges: bool, pretrained: bool) -> WordNetwork:
    """One of timm's networks. The edge layers come first, so its first filters are repeated for their channels."""
    import timm

    options = {"img_size": window} if name.startswith("vit") else {}
    body = timm.create_model(name, pretrained, num_classes=0, in_chans=6 if edges else 3, **options)
    front = [_Middle(window), edge_layers(3, 3)] if edges else [_Middle(window)]
    return WordNetwork(nn.Sequential(*front, body), body.num_features, classes)


def patch_network(classes: int, window: Window, depth: int) -> WordNetwork:
    """3 or 5 plain convolutions, or a narrow ResNet-18, and two dense layers that describe the patch in 256 numbers."""
    if depth == 18:
        blocks = [
            (16, 16, 1),
            (16, 16, 1),
            (16, 32, 2),
            (32, 32, 1),
            (32, 48, 2),
            (48, 48, 1),
            (48, 64, 2),
            (64, 64, 1),
        ]
        body = [layer(5, 16, 3, 2), *(_Block(*block) for block in blocks)]
    else:
        body = _plain((5, 16, 32, 64) if depth == 3 else (5, 16, 32, 32, 64, 64))
    dense = [nn.Linear(128, _DESCRIPTION), nn.ReLU(), nn.Linear(_DESCRIPTION, _DESCRIPTION), nn.ReLU()]
    return WordNetwork(nn.Sequential(_Middle(window), _Grain(), *body, _Pooled(), *dense), _DESCRIPTION, classes)


def error_level_cnn(classes: int, window: Window) -> WordNetwork:
    return WordNetwork(nn.Sequential(_Middle(window, spread=1), *_plain((1, 16, 32, 64)), _Pooled()), 128, classes)


def feature_cnn(classes: int, features: Tensor) -> WordNetwork:
    def convolution(inputs: int, outputs: int) -> nn.Module:
        return nn.Sequential(nn.Conv1d(inputs, outputs, 3, padding=1), nn.ReLU())

    count = features.shape[1]
    describe = nn.Sequential(
        *(Standardise(features), nn.Unflatten(1, (1, count))),
        *(convolution(1, 32), convolution(32, 128), nn.MaxPool1d(2), convolution(128, 32), nn.MaxPool1d(2)),
        *(nn.Flatten(), nn.Linear(count // 4 * 32, 128), nn.ReLU()),
    )
    return WordNetwork(describe, 128, classes)


class Autoencoder(nn.Module):
    """Redraws a grey square of 64 px from a code of 4,096 numbers."""

    def __init__(self, edges: bool) -> None:
        super().__init__()
        self.encode = nn.Sequential(_Middle((64, 64)), edge_layers(1, 1) if edges else nn.Identity())
        self.decode = nn.Sequential()
        for inputs, outputs in ((1 + edges, 16), (16, 32), (32, 64)):
            self.encode.extend([nn.Conv2d(inputs, outputs, 3, 2, 1), nn.ReLU()])
        for inputs, outputs in ((64, 32), (32, 16), (16, 1)):
            self.decode.extend([nn.ConvTranspose2d(inputs, outputs, 2, 2), nn.ReLU() if outputs > 1 else nn.Sigmoid()])

    def forward(self, squares: Tensor) -> Tensor:
        return self.decode(self.encode(squares))


def _plain(widths: Sequence[int]) -> list[nn.Module]:
    return [layer(a, b, 3, 2 if b > a else 1) for a, b in zip(widths, widths[1:], strict=False)]
