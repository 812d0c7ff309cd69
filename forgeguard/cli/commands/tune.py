"""`forgeguard tune`."""

from pathlib import Path
from typing import Annotated

import typer

from forgeguard.cli.options import AskPassword, ConfigFile, Jobs, Lang, PasswordFile, ProfileName, password_from
from forgeguard.errors import UsageError


def command(
    dataset: Annotated[
        Path, typer.Argument(metavar="DATASET", help="A folder with labels.json and files/, or the labels file.")
    ],
    out: Annotated[Path, typer.Option("--out", "-o", metavar="FILE", help="The config to write.")],
    config_file: ConfigFile = None,
    profile: ProfileName = None,
    max_false_alarms: Annotated[
        str | None,
        typer.Option(metavar="5%", help="Seek the most recall within this share of genuine files, not the best F1."),
    ] = None,
    calibrate: Annotated[
        bool, typer.Option("--calibrate", help="Fit the vote, so that a confidence is the share that are right.")
    ] = False,
    grid_file: Annotated[Path | None, typer.Option("--grid", metavar="FILE", help="The values to try.")] = None,
    folds: Annotated[int, typer.Option(min=2, max=20, metavar="N", help="Folds of the cross-validation.")] = 5,
    cache: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Where signals are kept. [default: forgeguard-cache beside --out]"),
    ] = None,
    lang: Lang = None,
    jobs: Jobs = None,
    password_file: PasswordFile = None,
    ask_password: AskPassword = False,
) -> None:
    """Fit thresholds and weights to a labelled set, and write a config for scan --config."""
    from forgeguard.batch.local import LocalPool
    from forgeguard.batch.output import writing
    from forgeguard.cli.console import say
    from forgeguard.cli.figures import print_tuning
    from forgeguard.cli.progress import tracked
    from forgeguard.config import load_config
    from forgeguard.evaluate.curves import curves_svg
    from forgeguard.evaluate.grid import load_grid
    from forgeguard.evaluate.labels import read_labels
    from forgeguard.evaluate.surveys import survey_set
    from forgeguard.evaluate.tuning import Plan, config_text, tune
    from forgeguard.pipeline import Scanner
    from forgeguard.report.atomic import write_atomically

    if out.is_dir() or out.suffix.lower() not in (".yaml", ".yml"):
        raise UsageError(f"--out takes the name of a YAML file, such as tuned.yaml, not {out}")
    labels = read_labels(dataset)
    start = load_config(config_file, profile).narrowed(None, lang)
    plan = Plan(load_grid(grid_file), _share(max_false_alarms), calibrate, folds).checked(labels, start)
    scanner = Scanner.checked(start, password_from(password_file, ask_password))
    with writing(out.parent):
        out.parent.mkdir(parents=True, exist_ok=True)
    with LocalPool(jobs) as pool:
        surveying = survey_set(pool, scanner, labels, cache or out.parent / "forgeguard-cache")
        cases = sorted(tracked(surveying, "Measuring", len(labels)), key=lambda case: case.label.name)
    for case in cases:
        if case.file.problems:
            say(f"{case.label.name}: {' '.join(case.file.problems)}", "magenta")
    if not any(case.file.pages for case in cases):
        raise UsageError("no file could be examined, so there is nothing to tune on")
    tuning = tune(cases, start, plan)
    written = {out: config_text(tuning.config), out.with_name(f"{out.stem}-curves.svg"): curves_svg(tuning)}
    print_tuning(tuning, start, plan)
    for path, text in written.items():
        if text:
            with writing(out.parent):
                write_atomically(path, text.encode())
            say(f"Wrote {path}")


def _share(text: str | None) -> float | None:
    """A bare 1 could mean 1% or all files, and nobody wants all."""
    if text is None:
        return None
    number, per_cent, rest = text.strip().replace(",", ".").partition("%")
    if rest or not number.strip().replace(".", "", 1).isdecimal() or float(number) >= (100 if per_cent else 1):
        raise UsageError(f"--max-false-alarms takes a share such as 0.05 or 5%, not {text!r}")
    return float(number) / (100 if per_cent else 1)
