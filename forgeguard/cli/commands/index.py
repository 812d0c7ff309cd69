"""`forgeguard index`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from forgeguard.errors import UsageError


def command(
    index: Annotated[Path, typer.Argument(metavar="FILE", help="An index that scan --index made.")],
    unwanted: Annotated[
        list[str] | None,
        typer.Option(
            "--remove", metavar="PATH", help="Erase this file's entries, all under this folder, or this SHA-256."
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one entry per line as JSON.")] = False,
) -> None:
    """List the files in an index of earlier claims, or remove some."""
    from forgeguard.cli.console import plain, say
    from forgeguard.results import printable
    from forgeguard.reuse.index import Entry, entries, remove

    listed = entries(index)
    if unwanted:
        chosen: dict[int, Entry] = {}
        for name in unwanted:
            place = Path(name).resolve()
            named = {e.id: e for e in listed if name and (e.sha256 == name.lower() or e.path.is_relative_to(place))}
            if not named:
                raise UsageError(f"{name!r} is not in {index}, so nothing was removed. Leave out --remove to list it.")
            chosen |= named
        remove(index, listed := list(chosen.values()))
    for entry in listed:
        file = printable(entry.path)
        if as_json:
            print(json.dumps({"file": file, "sha256": entry.sha256, "pages": entry.pages, "added": entry.added}))
        else:
            print(f"{entry.added}  {entry.pages:4} page{'s' if entry.pages > 1 else ' '}  {plain(file)}")
    say(f"{len(listed):,} file{'s' * (len(listed) != 1)}{' removed' * bool(unwanted)}.")
