"""The localiser's training loop, with checkpoints."""

from collections import deque
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn
from torch.utils.data import DataLoader, Dataset

from forgeguard.geometry import Array
from forgeguard.page.network_input import Trace
from forgeguard.synth.chance import pick
from forgeguard.train.crops import CropSource, Place
from forgeguard.train.muon import Optimiser
from forgeguard.train.network import Localiser

# (crops, rows, columns). Small crops teach the most per pixel; large ones teach the context that a whole page gives.
_BATCH_SHAPES = ((16, 128, 256), (12, 160, 288), (8, 192, 384), (4, 352, 448))
_SETTLED_SHARE = 0.85  # of the steps; from here on batch statistics stay fixed, as they are in a scan
_HARDEST_SHARE = 0.004  # of a batch's genuine cells, which count again
_SAVE_EVERY = 200

Order = tuple[int, Place | None]  # a step, and an earlier false alarm to show again


class _Batches(Dataset):
    def __init__(self, source: CropSource, seed: int) -> None:
        self.source, self.seed = source, seed

    def __getitem__(self, order: Order) -> tuple[list[Array], list[Place | None]]:
        step, retry = order
        rng = np.random.default_rng([self.seed, step])
        return self.source.batch(rng, *_BATCH_SHAPES[step % len(_BATCH_SHAPES)], retry)


def fit(model: Localiser, source: CropSource, checkpoint: Path, steps: int, seed: int) -> Iterator[int]:
    """Train until `steps`, carrying on from the checkpoint if there is one, and yield each step that is done.

    The model ends with the running average of its weights. One more process forges the crops.
    """
    torch.set_num_threads(max(torch.get_num_threads() - 1, 1))
    torch.set_flush_denormal(True)
    model.to(memory_format=torch.channels_last).train()
    average = AveragedModel(model, multi_avg_fn=get_ema_multi_avg_fn(0.995), use_buffers=True)
    first_step = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        model.load_state_dict(saved["weights"])
        first_step = saved["step"]
        yield from range(1, min(first_step, steps) + 1)
    average.update_parameters(model)
    optimiser = Optimiser(model)
    false_alarms: deque[Place] = deque(maxlen=1500)
    rng = np.random.default_rng(seed)
    remaining = range(first_step + 1, steps + 1)
    orders = ((step, pick(rng, false_alarms) if false_alarms else None) for step in remaining)
    batches = DataLoader(_Batches(source, seed), None, sampler=orders, num_workers=1)
    for step, ((planes, colour, traces, weights), places) in zip(remaining, batches, strict=True):
        if model.training and step > _SETTLED_SHARE * steps:
            model.load_state_dict(average.module.state_dict())
            model.eval()
        logits = model(planes.contiguous(memory_format=torch.channels_last).float(), colour.float())
        loss, worst_alarms = _loss(logits, traces, weights)
        optimiser.step(loss, pace=min((step - first_step) / 50, 1.02 - step / steps))
        average.update_parameters(model)
        if place := places[int(worst_alarms.argmax())]:
            false_alarms.append(place)
        if step % _SAVE_EVERY == 0 or step == steps:
            saved = {"weights": average.module.state_dict(), "step": step}
            torch.save(saved, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
        yield step
    model.load_state_dict(average.module.state_dict())


def _loss(logits: Tensor, traces: Tensor, weights: Tensor) -> tuple[Tensor, Tensor]:
    """Weighted cross-entropy, and each crop's worst false alarm."""
    surprise = functional.cross_entropy(logits, traces, reduction="none")
    is_near_edit = functional.max_pool2d((traces != Trace.NONE).float()[:, None], 5, 1, 2)[:, 0]
    alarms = (surprise * (1 - is_near_edit)).flatten(1)
    hardest = alarms.flatten().topk(int(alarms.numel() * _HARDEST_SHARE), sorted=False).values
    return (surprise * weights).mean() + 0.008 * hardest.mean(), alarms.detach().topk(20).values.mean(1)
