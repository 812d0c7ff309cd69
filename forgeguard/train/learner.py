"""One network's training step, and the running average of its weights."""

import copy
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from forgeguard.page.network_input import Trace
from forgeguard.synth.accelerator import mixed_precision
from forgeguard.train.muon import Optimiser

_HARDEST_SHARE = 0.002  # of a batch's genuine cells, which count again
_HARDEST_WEIGHT = 0.006
_MEMORY = 200  # steps, of the running average


class Learner:
    def __init__(self, model: nn.Module, device: torch.device, pretrained: bool = False) -> None:
        self.device = device
        self.model = model.to(device, memory_format=torch.channels_last)
        self.average = copy.deepcopy(self.model).eval()
        self._optimiser = Optimiser(self.model, muon=not pretrained)
        self._steps = 0

    def step(self, batch: list[Tensor], pace: float) -> None:
        """`pace` scales the learning rates."""
        planes, colour, traces, weights = (part.to(self.device) for part in batch)
        planes, colour = (part.to(torch.float32, memory_format=torch.channels_last) for part in (planes, colour))
        torch.set_flush_denormal(True)  # tiny gradients are slow on some processors
        with mixed_precision(self.device):
            loss = self.batch_loss(planes, colour, traces, weights)
        self._optimiser.step(loss, pace)
        torch.set_flush_denormal(False)
        self._steps += 1
        pull = max(1 / _MEMORY, min(4 / self._steps, 1))
        with torch.no_grad():
            for kept, latest in zip(self.average.state_dict().values(), self.model.state_dict().values(), strict=True):
                if kept.is_floating_point():
                    kept.lerp_(latest, pull)

    def save(self, checkpoint: Path, step: int) -> None:
        torch.save({"weights": self.average.state_dict(), "step": step}, checkpoint.with_suffix(".part"))
        checkpoint.with_suffix(".part").replace(checkpoint)

    def batch_loss(self, planes: Tensor, colour: Tensor, traces: Tensor, weights: Tensor) -> Tensor:
        return trace_loss(self.model(planes, colour), traces, weights)


def trace_loss(logits: Tensor, traces: Tensor, weights: Tensor) -> Tensor:
    """Weighted cross-entropy, with the worst false alarms counted again."""
    surprise = functional.cross_entropy(logits.float().contiguous(), traces.long(), reduction="none")
    is_near_edit = functional.max_pool2d((traces != Trace.NONE).float()[:, None], 5, 1, 2)[:, 0]
    alarms = (surprise * (1 - is_near_edit)).flatten()
    hardest = alarms.topk(int(len(alarms) * _HARDEST_SHARE), sorted=False).values
    return (surprise * weights).mean() + _HARDEST_WEIGHT * hardest.mean()
