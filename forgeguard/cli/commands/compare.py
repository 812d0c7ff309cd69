"""`forgeguard compare`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from forgeguard.cli.options import AskPassword, ConfigFile, PasswordFile, password_from
from forgeguard.errors import UsageError

if TYPE_CHECKING:
    from forgeguard.reuse.compare import Comparison

_VERBS = {"T2": "changed", "T3": "added", "T4": "removed"}
_MOST_LISTED = 30


def command(
    first: Annotated[Path, typer.Argument(metavar="A", help="The earlier version.")],
    second: Annotated[Path, typer.Argument(metavar="B", help="The later version.")],
    out: Annotated[
        Path, typer.Option("--out", "-o", metavar="FILE", help="The picture of both pages, differences boxed.")
    ] = Path("forgeguard-compare.png"),
    page: Annotated[int | None, typer.Option(min=1, metavar="N", help="The page of A, where it has several.")] = None,
    page_b: Annotated[int | None, typer.Option(min=1, metavar="N", help="The page of B. [default: --page]")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the differences as JSON.")] = False,
    config_file: ConfigFile = None,
    password_file: PasswordFile = None,
    ask_password: AskPassword = False,
) -> None:
    """Align two versions of a page, and show what differs."""
    from PIL import Image

    from forgeguard.cli.console import say
    from forgeguard.config import load_config
    from forgeguard.reuse.compare import compare, page_as_shown
    from forgeguard.reuse.drawing import side_by_side

    if out.suffix.lower() not in (".png", ".jpg", ".jpeg"):
        raise UsageError(f"--out takes the name of a PNG or JPEG file, not {out}")
    for path in (first, second):
        if not path.is_file():
            raise UsageError(f"there is no file {path}")
        if out.exists() and out.samefile(path):
            raise UsageError(f"--out would overwrite {path}")
    config, password = load_config(config_file), password_from(password_file, ask_password)
    before = page_as_shown(first, page, config, password)
    after = page_as_shown(second, page_b or page, config, password, only_page_will_do=not page_b)
    comparison = compare(before, after)
    boxes = [change.box for change in comparison.changes]
    panels = (before, list(map(comparison.in_first, boxes))), (after, boxes)
    out.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(side_by_side([(shown.rgb, shown.source.height, marks) for shown, marks in panels])).save(out)
    (_print_json if as_json else _print_lines)(comparison)
    say(f"Open {out}")


def _print_lines(comparison: "Comparison") -> None:
    count = len(comparison.changes)
    print(f"{count} difference{'s' * (count > 1)}, at x, y, width and height in B:" if count else "No differences.")
    for number, change in enumerate(comparison.changes[:_MOST_LISTED], 1):
        box = change.box
        print(f"{number:4}  {_VERBS[change.category]:8} {box.x}, {box.y}, {box.w}, {box.h}")
    if count > _MOST_LISTED:
        print(f"and {count - _MOST_LISTED} more, which --json lists.")
    if not comparison.one_picture:
        print("These are two separate scans or photos, so a change as small as one digit can go unseen.")
    for name, other, share in zip("AB", "BA", comparison.covered, strict=True):
        if share < 0.99:
            print(f"{1 - share:.0%} of the print on {name} lies outside {other}, and was not compared.")


def _print_json(comparison: "Comparison") -> None:
    differences = [
        {"category": c.category, "box": asdict(c.box), "box_in_a": asdict(comparison.in_first(c.box))}
        for c in comparison.changes
    ]
    covered = {name: round(share, 3) for name, share in zip("ab", comparison.covered, strict=True)}
    result = {"schema_version": 1, "one_picture": comparison.one_picture, "covered": covered}
    print(json.dumps(result | {"differences": differences}))
