"""`forgeguard train`: train one of the networks."""

from enum import StrEnum
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from forgeguard.errors import UsageError


class Model(StrEnum):
    LOCALISER = "localiser"
    TWINS = "twins"
    UPRIGHT = "upright"


_USUAL_STEPS = {Model.LOCALISER: 30_000, Model.TWINS: 1200, Model.UPRIGHT: 3000}


def command(
    model: Annotated[Model, typer.Argument(help="Which network.")],
    out: Annotated[Path, typer.Option(help="A folder for the model and its checkpoint.")] = Path("forgeguard-models"),
    sources: Annotated[
        list[Path] | None, typer.Option("--from", exists=True, help="Genuine files, or a folder. May be repeated.")
    ] = None,
    generated: Annotated[int, typer.Option(min=0, help="Generated pages to add.")] = 150,
    steps: Annotated[int | None, typer.Option(min=10, help="[default: as for the shipped model]")] = None,
    tiles: Annotated[
        int, typer.Option(min=0, help="Tiles for the autoencoder to redraw, for T8 and T9; about 4 s each.")
    ] = 360,
    signatures: Annotated[
        Path | None, typer.Option(exists=True, help="A folder of scanned signatures to insert.")
    ] = None,
    jpeg_tables: Annotated[Path | None, typer.Option(help="A JSON list of real quantisation tables.")] = None,
    from_scratch: Annotated[
        bool, typer.Option("--from-scratch", help="Do not start the localiser from the shipped weights.")
    ] = False,
    seed: Annotated[int, typer.Option(min=0)] = 0,
) -> None:
    """Train a network on forgeries of genuine pages. Needs the train extra."""
    if not (find_spec("torch") and find_spec("onnx")):
        raise UsageError('Training needs the train extra: run pip install ".[train]" in the checkout.')
    from forgeguard.cli.console import plain, stdout
    from forgeguard.cli.progress import tracked
    from forgeguard.synth.channels import load_tables
    from forgeguard.train import recipes

    tables = load_tables(jpeg_tables) if jpeg_tables else None
    steps = steps or _USUAL_STEPS[model]
    plan = recipes.Plan(out, steps, seed, sources or (), generated, tiles, signatures, tables, from_scratch)
    train = {
        Model.LOCALISER: recipes.train_localiser,
        Model.TWINS: recipes.train_twins,
        Model.UPRIGHT: recipes.train_upright,
    }[model]
    out.mkdir(parents=True, exist_ok=True)
    stdout.print(plain(f"Wrote {train(plan, tracked)}"), soft_wrap=True)
