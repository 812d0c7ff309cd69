"""`forgeguard train`: train or adapt a model."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from forgeguard.errors import UsageError


class _Size(NamedTuple):
    steps: int = 30_000
    generated: int = 150
    tiles: int = 360


_USUAL = {
    "adapt": _Size(2000, 20, 20),
    "texture": _Size(40_000),
    "twins": _Size(8000),
    "upright": _Size(3000),
    "fields": _Size(4000),
}
_MODELS = (
    "adapt, to fit the localiser to your documents. Or a shipped network: localiser, mobilenet, efficientnet, "
    "resnet, fields, texture, twins, upright. Or a companion paper's model, such as word-cnn-edges or rgb-glcm-svm."
)


def command(
    model: Annotated[str, typer.Argument(help=_MODELS)],
    out: Annotated[Path, typer.Option(help="A folder for the model and its checkpoint.")] = Path("forgeguard-models"),
    sources: Annotated[
        list[Path] | None, typer.Option("--from", exists=True, help="Genuine files, or a folder. May be repeated.")
    ] = None,
    known: Annotated[Path | None, typer.Option(exists=True, help="For `adapt`: a labelled set of forgeries.")] = None,
    generated: Annotated[int | None, typer.Option(min=0, help="Generated pages to add: 150, or 20 to adapt.")] = None,
    steps: Annotated[int | None, typer.Option(min=10, help="Each model has its own usual number.")] = None,
    tiles: Annotated[
        int | None, typer.Option(min=0, help="Tiles to redraw for T8 and T9, 1 to 5 s each: 360, or 20 to adapt.")
    ] = None,
    signatures: Annotated[
        Path | None, typer.Option(exists=True, help="A folder of scanned signatures to insert.")
    ] = None,
    jpeg_tables: Annotated[Path | None, typer.Option(help="A JSON list of real quantisation tables.")] = None,
    from_scratch: Annotated[
        bool, typer.Option("--from-scratch", help="Start from neither the shipped weights nor ImageNet's.")
    ] = False,
    seed: Annotated[int, typer.Option(min=0)] = 0,
) -> None:
    """Train a model on forgeries of genuine pages, or adapt the localiser to yours. Needs the train extra."""
    if not all(map(find_spec, ("torch", "onnx", "timm"))):
        raise UsageError('Training needs the train extra: run pip install ".[train]" in the checkout.')
    if known and model != "adapt":
        raise UsageError("--known is for `forgeguard train adapt` only.")
    if from_scratch and model == "adapt":
        raise UsageError("Adapting starts from the shipped weights. Use `forgeguard train localiser --from-scratch`.")
    from forgeguard.cli.console import plain, say, stdout
    from forgeguard.cli.progress import tracked
    from forgeguard.synth.channels import load_tables
    from forgeguard.train.plan import Plan
    from forgeguard.train.recipes import RECIPES
    from forgeguard.train.words import recipes as companions

    recipes = RECIPES | companions.RECIPES
    if model not in recipes:
        raise UsageError(f"There is no model called {model!r}. Choose from: {', '.join(recipes)}.")
    usual = _Size(companions.USUAL_STEPS) if model in companions.RECIPES else _USUAL.get(model, _Size())
    plan = Plan(
        out=out,
        steps=steps or usual.steps,
        seed=seed,
        sources=sources or (),
        generated=usual.generated if generated is None else generated,
        tiles=usual.tiles if tiles is None else tiles,
        signatures=signatures,
        tables=load_tables(jpeg_tables) if jpeg_tables else None,
        from_scratch=from_scratch,
        known=known,
        tell=say,
    )
    out.mkdir(parents=True, exist_ok=True)
    stdout.print(plain(f"Wrote {recipes[model](plan, tracked)}"), soft_wrap=True)
