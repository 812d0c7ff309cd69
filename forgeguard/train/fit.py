"""The localiser's training loop, with checkpoints."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from forgeguard.page.network_input import Trace
from forgeguard.train.crops import CropSource
from forgeguard.train.muon import Muon
from forgeguard.train.network import Localiser

# (crops, rows, columns). Small crops teach the most per pixel; large ones teach the context that a whole page gives.
_BATCH_SHAPES = ((16, 128, 256), (12, 160, 288), (8, 192, 384), (4, 352, 448))
_PEAK_RATE = 0.012
_DECAYING_SHARE = 0.5
_HARDEST_SHARE = 0.004  # of a batch's genuine cells, which count again
_REPORT_EVERY = 200


def fit(source: CropSource, checkpoint: Path, steps: int, seed: int, report: Callable[[int, float], None]) -> Localiser:
    """Train until `steps`, carrying on from the checkpoint if there is one."""
    torch.manual_seed(seed)
    model = Localiser().to(memory_format=torch.channels_last)
    first_step = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        model.load_state_dict(saved["weights"])
        first_step = saved["step"]
    hidden = [layer.weight for layer in model.modules() if isinstance(layer, torch.nn.Conv2d) and layer.bias is None]
    muon = Muon(hidden)
    adam = torch.optim.Adam([p for p in model.parameters() if all(p is not weight for weight in hidden)], fused=True)
    rng = np.random.default_rng([seed, first_step])
    losses = []
    for step in range(first_step + 1, steps + 1):
        pace = min((step - first_step) / 50, 1, (steps - step) / (_DECAYING_SHARE * steps) + 0.02)
        arrays, places = source.batch(rng, *_BATCH_SHAPES[step % len(_BATCH_SHAPES)])
        planes, colour, traces, weights = map(torch.from_numpy, arrays)
        logits = model(planes.contiguous(memory_format=torch.channels_last).float(), colour.float())
        loss, worst_alarms = _loss(logits, traces, weights)
        model.zero_grad()
        loss.backward()
        muon.step(_PEAK_RATE * pace)
        adam.param_groups[0]["lr"] = 3e-3 * pace
        adam.step()
        if place := places[int(worst_alarms.argmax())]:
            source.false_alarms[:] = [*source.false_alarms[-1500:], place]
        losses.append(loss.item())
        if step % _REPORT_EVERY == 0 or step == steps:
            torch.save({"weights": model.state_dict(), "step": step}, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
            report(step, float(np.mean(losses[-_REPORT_EVERY:])))
    return model.eval()


def _loss(logits: Tensor, traces: Tensor, weights: Tensor) -> tuple[Tensor, Tensor]:
    """Weighted cross-entropy, and each crop's worst false alarm."""
    surprise = functional.cross_entropy(logits, traces, reduction="none")
    is_near_edit = functional.max_pool2d((traces != Trace.NONE).float()[:, None], 5, 1, 2)[:, 0]
    alarms = (surprise * (1 - is_near_edit)).flatten(1)
    hardest = alarms.flatten().topk(int(alarms.numel() * _HARDEST_SHARE), sorted=False).values
    return (surprise * weights).mean() + 0.03 * hardest.mean(), alarms.detach().topk(20).values.mean(1)
