"""`forgeguard study`: run a paper's comparison again."""

from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Literal

import typer

from forgeguard.cli.options import ConfigFile, Jobs
from forgeguard.errors import UsageError


def command(
    name: Annotated[
        Literal["edges", "languages", "ten-class", "adaptation", "ablation"], typer.Argument(help="Which comparison.")
    ],
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="For the tables and plots, and the finished work that a rerun reuses.")
    ] = Path("forgeguard-studies"),
    size: Annotated[
        Literal["tiny", "standard", "large"],
        typer.Option(help="tiny only shows that a study runs; large has five times the pages and steps."),
    ] = "standard",
    sources: Annotated[
        list[Path] | None,
        typer.Option("--from", exists=True, help="Genuine files, or a folder, to forge as well. May be repeated."),
    ] = None,
    dataset: Annotated[
        Path | None, typer.Option("--set", metavar="DATASET", help="For ablation: a labelled set, not a generated one.")
    ] = None,
    config_file: ConfigFile = None,
    seed: Annotated[int, typer.Option(min=0)] = 0,
    jobs: Jobs = None,
) -> None:
    """Run a published comparison again, and write its tables and plots. Needs the train extra."""
    if not all(map(find_spec, ("torch", "timm", "onnx", "matplotlib"))):
        raise UsageError('A study needs the train extra: run pip install ".[train]" in the checkout.')
    if dataset and (sources or name != "ablation"):
        raise UsageError("--set is for the ablation study alone, and takes the place of --from.")
    if sources and name == "languages":
        raise UsageError("The languages study needs the same transcript in each language, so it takes no --from.")
    if config_file and name not in ("languages", "ablation"):
        raise UsageError(f"--config sets up the scanner, which the {name} study does not compare.")
    from forgeguard.cli.console import say
    from forgeguard.cli.progress import tracked
    from forgeguard.config import load_config
    from forgeguard.studies.publish import publish
    from forgeguard.studies.setting import Setting
    from forgeguard.synth.originals import find_user_pages

    pages, problems = find_user_pages(sources, out) if sources else ([], [])
    for problem in problems:
        say(problem, "yellow")
    if sources and not pages:
        raise UsageError("--from holds no PDF or image that can be read.")
    first_pages = tuple(page for page in pages if page.number == 1)
    setting = Setting(out, size, seed, load_config(config_file), tracked, first_pages, dataset, jobs)
    tables = import_module(f"forgeguard.studies.{name.replace('-', '_')}").run(setting)
    written = publish(name, tables, setting)
    print("\n".join(table.markdown() for table in tables))
    say(f"Wrote {written}")
