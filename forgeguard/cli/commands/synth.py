"""`forgeguard synth`: make a labelled set."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from forgeguard.cli.options import Jobs
from forgeguard.errors import ForgeGuardError, UsageError

if TYPE_CHECKING:
    from forgeguard.synth.dataset import Recipe
    from forgeguard.synth.originals import UserPage


def command(
    out: Annotated[Path, typer.Argument(metavar="OUT", help="A new or empty folder, for files/ and labels.json.")],
    count: Annotated[
        int, typer.Option(min=1, max=1_000_000, metavar="N", help="How many files, before augmented copies.")
    ] = 100,
    seed: Annotated[int, typer.Option(min=0, metavar="N", help="The same seed and options make the same set.")] = 0,
    sources: Annotated[
        list[Path] | None,
        typer.Option(
            "--from", metavar="PATH", help="Your own genuine files, or a folder of them, to forge. May be repeated."
        ),
    ] = None,
    categories: Annotated[
        str, typer.Option(metavar="T1,T4", help="Or all. T8 and T9 need the train extra and a download, and are slow.")
    ] = "T1,T2,T3,T4,T5,T6,T7",
    genuine: Annotated[
        float, typer.Option(min=0, max=1, metavar="SHARE", help="The share of files left genuine.")
    ] = 0.3,
    languages: Annotated[
        str | None, typer.Option(metavar="en,hi", help="Of generated pages.  [default: en,hi,ko]")
    ] = None,
    held_out: Annotated[
        bool, typer.Option("--held-out", help="Use the fonts, devices and techniques that training never sees.")
    ] = False,
    augment: Annotated[
        int, typer.Option(min=0, max=50, metavar="N", help="Augmented copies to add for each file.")
    ] = 0,
    jpeg_tables: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A JSON list of real quantisation tables, 64 steps each, to save with."),
    ] = None,
    jobs: Jobs = None,
) -> None:
    """Make a labelled set of forged and genuine files, from generated pages or your own."""
    from forgeguard.results import Category
    from forgeguard.synth.channels import load_tables
    from forgeguard.synth.dataset import Recipe
    from forgeguard.synth.documents import LANGUAGES

    if sources and languages:
        raise UsageError("--languages chooses the language of generated pages, so it cannot go with --from.")
    if not 0 <= genuine <= 1:  # nan passes Typer's range
        raise UsageError("--genuine is a share from 0 to 1.")
    chosen = tuple(map(Category, _chosen("--categories", categories, list(Category))))
    tongues = _chosen("--languages", languages or "all", LANGUAGES)
    if jpeg_tables:
        load_tables(jpeg_tables)
    pages, all_read = _user_pages(sources, out) if sources else ((), True)
    all_made = _make(Recipe(count, chosen, seed, genuine, tongues, held_out, augment, jpeg_tables, pages), out, jobs)
    if not (all_read and all_made):
        raise typer.Exit(ForgeGuardError.exit_code)


def _chosen(option: str, typed: str, known: Sequence[str]) -> tuple[str, ...]:
    names = set(typed.lower().replace(",", " ").replace("+", " ").split())
    if not names or names - {"all", *map(str.lower, known)}:
        raise UsageError(f"{option} {typed!r}: choose from {', '.join(known)}, or say all.")
    return tuple(name for name in known if names & {name.lower(), "all"})


def _user_pages(sources: list[Path], out: Path) -> "tuple[tuple[UserPage, ...], bool]":
    from forgeguard.cli.console import say
    from forgeguard.synth.originals import find_user_pages

    pages, problems = find_user_pages(sources, out)
    for problem in problems:
        say(problem, "yellow")
    if not pages:
        raise UsageError("--from holds no PDF or image that can be read.")
    return tuple(pages), not problems


def _make(recipe: "Recipe", out: Path, jobs: int | None) -> bool:
    from forgeguard.batch.local import LocalPool
    from forgeguard.batch.pool import mapped
    from forgeguard.cli.console import plain, say, stdout
    from forgeguard.cli.progress import tracked
    from forgeguard.synth import autoencoder, dataset

    dataset.prepare_folder(out, recipe)
    orders = dataset.plan_orders(recipe)
    if any(order.category in dataset.NEED_AUTOENCODER for order in orders):
        say(
            f"T8 and T9 are redrawn by {autoencoder.MODEL}, which is downloaded once. A T8 page takes minutes. "
            "If you stop, the same command reuses what was redrawn."
        )
    labels: dataset.Labels = {}
    all_made = True
    with LocalPool(jobs) as pool:
        results = mapped(pool, partial(dataset.fill_order, recipe, out), orders)
        for order, result in tracked(results, "Making", len(orders)):
            if isinstance(result, dict):
                labels |= result
            else:
                all_made = False
                reason = result if isinstance(result, str) else result.cause
                say(f"No file {order.index:04} ({order.category or 'genuine'}): {reason}", "yellow")
    if not labels:
        raise ForgeGuardError("No file could be made.")
    dataset.write_labels(out, labels)
    counts = Counter(str(label["category"] or "genuine") for label in labels.values())
    tally = ", ".join(f"{number} {name}" for name, number in sorted(counts.items()))
    stdout.print(plain(f"Made {tally} in {out}"), soft_wrap=True)
    return all_made
