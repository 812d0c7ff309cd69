"""The shipped localiser, fine-tuned on a user's own pages with the MMD domain loss of patch-based adaptation."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from forgeguard.errors import UsageError
from forgeguard.evaluate.labels import read_labels
from forgeguard.geometry import Array, Box
from forgeguard.page.network_input import Trace
from forgeguard.report.atomic import write_atomically
from forgeguard.synth.accelerator import best_device
from forgeguard.train.courses import COURSES
from forgeguard.train.crops import Crops, CropSource, Diet
from forgeguard.train.dense import GENTLY, crop_source, shipped_model, source_of
from forgeguard.train.export import export_dense
from forgeguard.train.fit import fit
from forgeguard.train.known import known_crops
from forgeguard.train.learner import Learner, trace_loss
from forgeguard.train.mmd import mmd
from forgeguard.train.plan import Plan, Tracker
from forgeguard.train.quantise import compute_in_bytes
from forgeguard.train.sources import sheets_for

_COURSE = replace(COURSES["localiser"], window=Box(0, 0, 384, 256), crops=3)
_MMD_WEIGHT = 0.02
_COMPARED_CELLS = 96
_UNSEEN_CROPS = 400
_UNTOUCHED = Diet(small_edits=[], page_wide=0, redrawn=0)


class _Adapter(Learner):
    """Each half of a batch is one domain, and the network should describe the edits of both alike."""

    def batch_loss(self, planes: Tensor, colour: Tensor, traces: Tensor, weights: Tensor) -> Tensor:
        features = self.model.features(planes, colour)
        is_edited = functional.avg_pool2d((traces != Trace.NONE).float()[:, None], 2).view(2, -1)
        chosen = (is_edited + 0.5 * torch.rand_like(is_edited)).topk(_COMPARED_CELLS).indices
        cells = features.permute(0, 2, 3, 1).reshape(2, -1, features.shape[1])
        both_have_edits = is_edited.gather(1, chosen).min().ceil()
        distance = mmd(cells[0, chosen[0]], cells[1, chosen[1]]) * both_have_edits
        return trace_loss(self.model.head(features), traces, weights) + _MMD_WEIGHT * distance


def adapt(plan: Plan, track: Tracker) -> Path:
    """Writes the model, and returns a config that names it."""
    if not plan.sources:
        raise UsageError("Adapting needs your genuine documents: give --from FOLDER.")
    other: Crops | None = known_crops(read_labels(plan.known)) if plan.known else None
    own, unseen = _without_a_fifth(plan, track)
    other = other or crop_source(replace(plan, sources=(), generated=max(plan.generated, 1), tiles=0), track, Diet())
    torch.manual_seed(plan.seed)
    learner = _Adapter(shipped_model("localiser"), best_device())
    steps = fit(learner, _COURSE, [own, other], plan.out / "adapted.pt", plan.steps, plan.seed, GENTLY)
    for _ in track(steps, "Adapting", plan.steps, "steps"):
        pass
    export_dense(_restrained(learner.average.cpu(), unseen, plan.seed), plan.out / "adapted.onnx")
    compute_in_bytes(plan.out / "adapted.onnx", own)
    write_atomically(plan.out / "adapted.yaml", b"config_version: 1\nlocaliser: adapted.onnx\n")
    return plan.out / "adapted.yaml"


def _without_a_fifth(plan: Plan, track: Tracker) -> tuple[CropSource, CropSource]:
    """The pages to learn from, and the others left genuine. A lone page has to be both."""
    rng = np.random.default_rng(plan.seed)
    sheets, groups = sheets_for(replace(plan, generated=0), rng, track)
    taught = [number for number in range(len(sheets)) if number % 5 != 1]
    own = source_of([sheets[n] for n in taught], [groups[n] for n in taught], plan, rng, track, _COURSE.diet)
    unseen = source_of(sheets[1::5] or sheets, groups[1::5] or groups, plan, rng, track, _UNTOUCHED)
    return own, unseen


@torch.no_grad()
def _restrained(adapted: nn.Module, unseen: CropSource, seed: int) -> nn.Module:
    """Halfway back to the shipped weights, and no readier than they are to accuse a genuine page that it never saw."""
    shipped = shipped_model("localiser")
    for learnt, original in zip(adapted.parameters(), shipped.parameters(), strict=True):
        learnt.lerp_(original, 0.5)
    crops = unseen.batch(np.random.default_rng(seed), _UNSEEN_CROPS, _COURSE.window)[:2]
    rise = _worst_alarms(adapted, crops) - _worst_alarms(shipped, crops)
    adapted.head[1].bias.view(len(Trace), -1).sub_(rise.clamp(min=0)[:, None])
    return adapted


def _worst_alarms(model: nn.Module, crops: list[Array]) -> Tensor:
    """For each trace, its log-odds in the twentieth of the crops where they peak highest."""
    batches = zip(*(torch.from_numpy(part).split(10) for part in crops), strict=True)
    logits = (model(planes.float(), colour.float()) for planes, colour in batches)
    peaks = torch.cat([(batch - batch[:, Trace.NONE, None]).amax((2, 3)) for batch in logits])
    return peaks.topk(len(peaks) // 20, dim=0).values.mean(0)
