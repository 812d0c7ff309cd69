"""`forgeguard eval`."""

from pathlib import Path
from typing import Annotated

import typer

from forgeguard.cli.options import AskPassword, ConfigFile, Jobs, Lang, PasswordFile, ProfileName, password_from

_USUAL_TAGS = ("channel", "language")


def command(
    dataset: Annotated[
        Path, typer.Argument(metavar="DATASET", help="A folder with labels.json and files/, or the labels file.")
    ],
    config_file: ConfigFile = None,
    profile: ProfileName = None,
    only: Annotated[
        list[str] | None, typer.Option(metavar="T1,T4", help="Look for these alone; the rest count as misses.")
    ] = None,
    by: Annotated[
        list[str] | None, typer.Option(metavar="TAG", help="Split the figures by this tag. [default: channel,language]")
    ] = None,
    overlays: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Draw the hits, misses and false boxes into this folder.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
    lang: Lang = None,
    jobs: Jobs = None,
    password_file: PasswordFile = None,
    ask_password: AskPassword = False,
) -> None:
    """Scan a labelled set, and print precision, recall, F1 and false alarms."""
    from forgeguard.batch.local import LocalPool
    from forgeguard.cli.figures import print_evaluation
    from forgeguard.cli.progress import tracked
    from forgeguard.cli.verdicts import say_problems
    from forgeguard.config import load_config
    from forgeguard.errors import UsageError
    from forgeguard.evaluate.labels import read_labels
    from forgeguard.evaluate.metrics import Outcome, evaluation
    from forgeguard.evaluate.overlays import clear_overlays
    from forgeguard.evaluate.running import scan_set
    from forgeguard.pipeline import Scanner

    labels = read_labels(dataset)
    known = sorted({tag for label in labels for tag in label.tags})
    tags = [tag.strip() for tag in ",".join(by).split(",")] if by else [tag for tag in _USUAL_TAGS if tag in known]
    if unknown := [tag for tag in tags if tag not in known]:
        raise UsageError(f"--by: no file has the tag {unknown[0]!r}. The tags are: {', '.join(known) or 'none'}")
    config = load_config(config_file, profile).narrowed(only or None, lang)
    scanner = Scanner.checked(config, password_from(password_file, ask_password))
    if overlays:
        clear_overlays(overlays, labels)
    outcomes = []
    with LocalPool(jobs) as pool:
        for label, report in tracked(scan_set(pool, scanner, labels, overlays), "Scanning", len(labels)):
            say_problems(report)
            outcomes.append(Outcome.of(label, report))
    result = evaluation(outcomes, tags)
    if as_json:
        print(result.model_dump_json(indent=2))
    else:
        print_evaluation(result)
