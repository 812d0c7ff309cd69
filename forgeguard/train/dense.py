"""A dense network, from genuine files to its ONNX file."""

from pathlib import Path

import numpy as np
import torch

from forgeguard.assets import MODELS
from forgeguard.geometry import Box
from forgeguard.synth.accelerator import best_device
from forgeguard.synth.autoencoder import round_trip
from forgeguard.synth.edits import Sheet
from forgeguard.train.courses import COURSES
from forgeguard.train.crops import CropSource, Diet
from forgeguard.train.export import export_dense
from forgeguard.train.fit import fit
from forgeguard.train.inked import vignette
from forgeguard.train.learner import Learner
from forgeguard.train.plan import Plan, Tracker
from forgeguard.train.quantise import compute_in_bytes, store_as_bytes
from forgeguard.train.redrawn import redrawn_tile
from forgeguard.train.sources import shares, sheets_for, signatures_for

_VIGNETTE_SHARE = 0.1
_GPU_TILE, _CPU_TILE = Box(0, 0, 640, 512), Box(0, 0, 256, 128)
GENTLY = 0.15  # of the learning rate, where training starts from the shipped weights


def train_dense(name: str, plan: Plan, track: Tracker) -> Path:
    course = COURSES[name]
    source = crop_source(plan, track, course.diet)
    torch.manual_seed(plan.seed)
    is_shipped = (MODELS / f"{name}.pt").exists() and not plan.from_scratch
    model = shipped_model(name) if is_shipped else course.build(not plan.from_scratch)
    learner = Learner(model, best_device(), course.pretrained)
    steps = fit(learner, course, [source], plan.out / f"{name}.pt", plan.steps, plan.seed, GENTLY if is_shipped else 1)
    for _ in track(steps, "Training", plan.steps, "steps"):
        pass
    path = plan.out / f"{name}.onnx"
    export_dense(learner.average, path)
    if course.pretrained:
        store_as_bytes(path)
    else:
        compute_in_bytes(path, source)
    return path


def shipped_model(name: str) -> torch.nn.Module:
    """With its batch statistics fixed: a few crops a step would spoil what millions have set."""
    model = COURSES[name].build(False)
    model.load_state_dict(torch.load(MODELS / f"{name}.pt")["weights"])
    return model.eval()


def crop_source(plan: Plan, track: Tracker, diet: Diet) -> CropSource:
    rng = np.random.default_rng(plan.seed)
    return source_of(*sheets_for(plan, rng, track), plan, rng, track, diet)


def source_of(
    sheets: list[Sheet], groups: list[str], plan: Plan, rng: np.random.Generator, track: Tracker, diet: Diet
) -> CropSource:
    """With redrawn tiles and stamped pieces of these sheets."""
    weights, signatures = shares(sheets, groups), signatures_for(plan)
    size = _GPU_TILE if torch.cuda.is_available() else _CPU_TILE
    cache = plan.out / "autoencoder-cache"
    count = plan.tiles if diet.redrawn else 0
    tiles = [
        redrawn_tile(sheets[index], size, rng, lambda rgb, model: round_trip(rgb, cache, model))
        for index in track(rng.choice(len(sheets), count, p=weights), "Redrawing", count, "tiles")
    ]
    stamped = track(rng.choice(len(sheets), len(sheets), p=weights), "Stamping", len(sheets), "pieces")
    vignettes = [vignette(sheets[index], rng, signatures) for index in stamped]
    weights = np.r_[weights * (1 - _VIGNETTE_SHARE), np.full(len(vignettes), _VIGNETTE_SHARE / len(vignettes))]
    return CropSource(sheets + vignettes, weights, tiles, signatures, plan.tables, diet=diet)
