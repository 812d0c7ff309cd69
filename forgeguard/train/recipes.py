"""Each shipped network, from genuine files to its ONNX file."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.random import Generator

from forgeguard.assets import MODELS
from forgeguard.batch.inputs import find_inputs
from forgeguard.errors import UsageError
from forgeguard.synth.capture import make_page
from forgeguard.synth.channels import Table
from forgeguard.synth.edits import Sheet
from forgeguard.train.crops import CropSource
from forgeguard.train.export import export_localiser, export_twin_judge, export_upright
from forgeguard.train.fit import fit
from forgeguard.train.inked import vignette
from forgeguard.train.network import Localiser
from forgeguard.train.sources import read_sheets, redrawn_tile, shares
from forgeguard.train.twin_examples import examples
from forgeguard.train.twin_judge import fit_twin_judge
from forgeguard.train.upright import fit_upright

_VIGNETTE_SHARE = 0.12

Tracker = Callable[[Iterable, str, int, str], Iterator]  # items, what is being done, how many, and their unit


@dataclass(frozen=True)
class Plan:
    out: Path
    steps: int
    seed: int = 0
    sources: Sequence[Path] = ()  # genuine files and folders
    generated: int = 0  # pages
    tiles: int = 0  # for the autoencoder to redraw
    signatures: Path | None = None
    tables: tuple[Table, ...] | None = None
    from_scratch: bool = False


def train_localiser(plan: Plan, track: Tracker) -> Path:
    rng = np.random.default_rng(plan.seed)
    sheets, groups = _sheets(plan, rng, track)
    weights = shares(sheets, groups)
    chosen = track(rng.choice(len(sheets), plan.tiles, p=weights), "Redrawing", plan.tiles, "tiles")
    tiles = [tile for index in chosen if (tile := redrawn_tile(sheets[index], rng, plan.out / "autoencoder-cache"))]
    pictures = (
        [cv2.imread(path, cv2.IMREAD_GRAYSCALE) for path in _files([plan.signatures], plan)] if plan.signatures else []
    )
    signatures = [picture for picture in pictures if picture is not None]
    stamped = track(rng.choice(len(sheets), 2 * len(sheets), p=weights), "Stamping", 2 * len(sheets), "pieces")
    vignettes = [vignette(sheets[index], rng, signatures) for index in stamped]
    weights = np.r_[weights * (1 - _VIGNETTE_SHARE), np.full(len(vignettes), _VIGNETTE_SHARE / len(vignettes))]
    source = CropSource(sheets + vignettes, weights, tiles, signatures, plan.tables)
    torch.manual_seed(plan.seed)
    model = Localiser()
    if not plan.from_scratch:
        model.load_state_dict(torch.load(MODELS / "localiser.pt")["weights"])
    for _ in track(
        fit(model, source, plan.out / "localiser.pt", plan.steps, plan.seed), "Training", plan.steps, "steps"
    ):
        pass
    export_localiser(model, plan.out / "localiser.onnx")
    return plan.out / "localiser.onnx"


def train_twins(plan: Plan, track: Tracker) -> Path:
    """A step is one forged page."""
    rng = np.random.default_rng(plan.seed)
    sheets, groups = _sheets(plan, rng, track)
    chosen = track(rng.choice(len(sheets), plan.steps, p=shares(sheets, groups)), "Forging", plan.steps, "pages")
    judge = fit_twin_judge([examples(sheets[index], rng, plan.tables) for index in chosen], plan.seed)
    export_twin_judge(judge, plan.out / "twins.onnx")
    return plan.out / "twins.onnx"


def train_upright(plan: Plan, track: Tracker) -> Path:
    sheets, _ = _sheets(plan, np.random.default_rng(plan.seed), track)
    export_upright(fit_upright(sheets, plan.steps, plan.seed), plan.out / "upright.onnx")
    return plan.out / "upright.onnx"


def _sheets(plan: Plan, rng: Generator, track: Tracker) -> tuple[list[Sheet], list[str]]:
    """The pages, and for each its group: the folder that it came from, or the kind of simulated device."""
    files = _files(plan.sources, plan)
    grouped = [
        (sheet, str(path.parent))
        for path in track(files, "Reading", len(files), "files")
        for sheet in read_sheets(path, rng)
    ]
    if plan.sources and not grouped:
        raise UsageError("--from holds no PDF or image that can be read.")
    for _ in track(range(plan.generated), "Generating", plan.generated, "pages"):
        page = make_page(rng)
        grouped.append((Sheet.of(page.file.pixels, digital=page.kind == "digital"), page.kind))
    if not any(sheet.lines for sheet, _ in grouped):
        raise UsageError("There is no page with text to train on. Give --from, or --generated above 0.")
    return [sheet for sheet, _ in grouped], [group for _, group in grouped]


def _files(paths: Sequence[Path], plan: Plan) -> list[Path]:
    return [found.source for found in find_inputs(paths, plan.out)[0]] if paths else []
