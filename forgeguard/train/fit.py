"""The training loop of a network that learns from forged crops, with checkpoints."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import torch
from torch.utils.data import DataLoader, Dataset

from forgeguard.batch.cores import allowed_cores
from forgeguard.errors import UsageError
from forgeguard.geometry import Array
from forgeguard.train.courses import Course
from forgeguard.train.crops import Crops
from forgeguard.train.learner import Learner

_SAVE_EVERY = 200


@dataclass
class _Batches(Dataset):
    sources: Sequence[Crops]
    course: Course
    seed: int

    def __getitem__(self, step: int) -> list[Array]:
        rng = np.random.default_rng([self.seed, step])
        shares = [source.batch(rng, self.course.crops, self.course.window) for source in self.sources]
        return [np.concatenate(parts) for parts in zip(*shares, strict=True)]


def _pace(step: int, progress: float) -> float:
    """The share of the full learning rate: it rises for 50 steps, holds, and falls to nearly nothing."""
    return min(step / 50, 1, 1.5 * (1.01 - progress))


def fit(
    learner: Learner,
    course: Course,
    sources: Sequence[Crops],
    checkpoint: Path,
    steps: int,
    seed: int,
    vigour: float = 1,
) -> Iterator[int]:
    """Train until `steps`, carrying on from the checkpoint if there is one, and yield each step that is done.

    A batch has as many crops from each source, in their order.
    """
    first = _resume(learner, checkpoint)
    yield from range(1, min(first, steps) + 1)
    workers = max(allowed_cores() // 3 if learner.device.type == "cpu" else allowed_cores() - 1, 1)
    torch.set_num_threads(max(allowed_cores() - workers, 1))
    cv2.setNumThreads(1)  # here, since a forked process would wait for ever on threads that it lacks
    owed = range(first + 1, steps + 1)
    batches = DataLoader(_Batches(sources, course, seed), None, sampler=owed, num_workers=workers)
    for step, batch in zip(owed, batches, strict=True):
        learner.step(batch, vigour * _pace(step - first, step / steps))
        if step % _SAVE_EVERY == 0 or step == steps:
            learner.save(checkpoint, step)
        yield step


def _resume(learner: Learner, checkpoint: Path) -> int:
    if not checkpoint.exists():
        return 0
    try:
        saved = torch.load(checkpoint, map_location="cpu")
        for model in (learner.model, learner.average):
            model.load_state_dict(saved["weights"])
    except (RuntimeError, KeyError):
        raise UsageError(f"{checkpoint} is not a checkpoint of this network. Name another --out.") from None
    return saved["step"]
