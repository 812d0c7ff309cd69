"""`forgeguard scan`."""

import os
from collections import Counter
from pathlib import Path
from typing import Annotated, Literal

import typer

from forgeguard.cli.options import AskPassword, ConfigFile, Jobs, Lang, PasswordFile, ProfileName, password_from

_MOST_FILES_IN_FULL = 10


def command(
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH", help="PDFs, images, or folders of them.", readable=False)
    ],
    out: Annotated[Path, typer.Option("--out", "-o", metavar="DIR", help="Where reports go.")] = Path(
        "forgeguard-reports"
    ),
    config_file: ConfigFile = None,
    profile: ProfileName = None,
    only: Annotated[list[str] | None, typer.Option(metavar="T1,T4", help="Look for these categories alone.")] = None,
    lang: Lang = None,
    jobs: Jobs = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one report per line on stdout.")] = False,
    fail_on: Annotated[
        Literal["review", "high_risk"] | None, typer.Option(help="Exit with 1 if a file reaches this verdict.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Scan again files whose reports are current.")] = False,
    annotate: Annotated[bool, typer.Option("--annotate", help="Also write a PDF with the findings marked.")] = False,
    index: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Compare with the earlier claims in this index, and add to it.")
    ] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")] = None,
    password_file: PasswordFile = None,
    ask_password: AskPassword = False,
) -> None:
    """Scan files and folders for forgery, and write a report on each.

    Exit status: 0 all scanned, 1 the --fail-on level was reached, 2 wrong usage or config, 3 some file ended error or
    incomplete, 130 interrupted. After an interruption the same command carries on.
    """
    from forgeguard.batch.cores import ONE_THREAD

    os.environ.update(ONE_THREAD)  # or NumPy would start a thread for every core here too

    from forgeguard.batch.cluster import DaskPool
    from forgeguard.batch.inputs import find_inputs
    from forgeguard.batch.local import LocalPool
    from forgeguard.batch.output import locked
    from forgeguard.batch.run import Batch
    from forgeguard.cli.console import say
    from forgeguard.cli.progress import Progress
    from forgeguard.cli.verdicts import print_json, print_verdict, say_problems, say_totals
    from forgeguard.config import load_config
    from forgeguard.pipeline import Scanner
    from forgeguard.report.folder import HTML
    from forgeguard.report.overview import QUEUE
    from forgeguard.results import Verdict

    password = password_from(password_file, ask_password)
    inputs, skipped = find_inputs(paths, out)
    scanner = Scanner.checked(load_config(config_file, profile).narrowed(only or None, lang), password, index)
    verdicts: Counter[Verdict] = Counter()
    resumed, page = 0, out / QUEUE
    in_full = len(inputs) <= _MOST_FILES_IN_FULL
    with DaskPool(scheduler, say) if scheduler else LocalPool(jobs) as pool, locked(out):
        try:
            for scanned in Batch(scanner, pool, out, Progress, force, annotate).run(inputs):
                verdicts[scanned.report.verdict] += 1
                resumed += scanned.resumed
                if as_json:
                    print_json(scanned.report)
                elif scanned.report.findings or (in_full and scanned.report.verdict is not Verdict.ERROR):
                    print_verdict(scanned.report, in_full)
                say_problems(scanned.report)
                if len(inputs) == 1:
                    page = out / scanned.folder.relative_to(out.absolute()) / HTML
        except KeyboardInterrupt:
            say("Interrupted. The same command carries on from here.")
            raise
    say_totals(verdicts, resumed, skipped, page)
    if fail_on and (verdicts[Verdict.HIGH_RISK] or verdicts[Verdict(fail_on)]):
        raise typer.Exit(1)
    if verdicts[Verdict.ERROR] or verdicts[Verdict.INCOMPLETE]:
        raise typer.Exit(3)
