"""The one training loop of every word network."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from forgeguard.geometry import Array
from forgeguard.train.mmd import mmd
from forgeguard.train.plan import Tracker
from forgeguard.train.words.networks import WordNetwork

BATCH = 32
MMD_WEIGHT = 0.5
_WARM_UP = 0.1  # of the steps
_PREDICTED_AT_ONCE = 64


@dataclass(frozen=True)
class Examples:
    inputs: Array  # as the model's reader gives them
    labels: Array
    classes: int = 2

    def batches(self) -> Iterator[tuple[Tensor, Tensor]]:
        """Without end, shuffled anew for each pass."""
        while True:
            order = torch.randperm(len(self.labels)).numpy()
            for start in range(0, max(len(order) - BATCH + 1, 1), BATCH):
                chosen = order[start : start + BATCH]
                yield as_floats(self.inputs[chosen]), torch.from_numpy(self.labels[chosen])

    def surprise(self, logits: Tensor, labels: Tensor) -> Tensor:
        """Cross-entropy in which each class counts the same, however rare."""
        counts = torch.from_numpy(self.labels).bincount(minlength=self.classes)
        return functional.cross_entropy(logits, labels, 1 / counts.clamp(min=1))


@dataclass(frozen=True)
class Lesson:
    examples: Examples
    steps: int
    source: Examples | None = None  # another domain, learnt alongside
    mmd_weight: float = 0.0  # how hard the two domains' descriptions are pulled together
    pretrained: bool = True
    track: Tracker | None = None


def descend(model: nn.Module, loss: Callable[[], Tensor], rate: float, lesson: Lesson) -> None:
    """Adam, warming up and then slowing along a cosine."""
    torch.set_flush_denormal(True)
    model.to(memory_format=torch.channels_last).train()
    optimiser = torch.optim.Adam(model.parameters(), fused=True)
    steps = range(lesson.steps)
    for step in lesson.track(steps, "Training", len(steps), "steps") if lesson.track else steps:
        share = (step + 0.5) / len(steps)
        optimiser.param_groups[0]["lr"] = rate * min(share / _WARM_UP, 1) * (1 + math.cos(math.pi * share)) / 2
        optimiser.zero_grad()
        loss().backward()
        optimiser.step()
    model.eval()
    torch.set_flush_denormal(False)


def teach(network: WordNetwork, rate: float, lesson: Lesson) -> WordNetwork:
    domains = [lesson.examples, *filter(None, [lesson.source])]
    supplies = [domain.batches() for domain in domains]

    def loss() -> Tensor:
        inputs, labels = zip(*map(next, supplies), strict=True)
        # Together, so that batch statistics cannot tell the domains apart.
        described = network.describe(torch.cat(inputs)).split([len(part) for part in inputs])
        parts = zip(domains, described, labels, strict=True)
        total = sum(domain.surprise(network.decide(own), truth) for domain, own, truth in parts)
        return total + lesson.mmd_weight * mmd(*described) if lesson.source and lesson.mmd_weight else total

    descend(network, loss, rate, lesson)
    return network


def answers(model: nn.Module, inputs: Array) -> Tensor:
    with torch.no_grad():
        starts = range(0, len(inputs), _PREDICTED_AT_ONCE)
        return torch.cat([model(as_floats(inputs[start : start + _PREDICTED_AT_ONCE])) for start in starts])


def as_floats(inputs: Array) -> Tensor:
    floats = torch.from_numpy(inputs).float()
    return floats.contiguous(memory_format=torch.channels_last) if floats.dim() == 4 else floats
