"""The documents under the paths that a user names, and where each one's report belongs."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from forgeguard.batch.output import is_output
from forgeguard.errors import UsageError
from forgeguard.ingest.formats import is_document


@dataclass(frozen=True, slots=True)
class Input:
    given: Path  # as the user would write it
    source: Path  # the same from any working folder
    mirror: Path  # its place in the input tree


def find_inputs(paths: Sequence[Path], out: Path) -> tuple[list[Input], int]:
    """The documents, in an order that does not depend on the arguments', and how many other files were skipped."""
    for path in paths:
        if not os.path.lexists(path):
            raise UsageError(f"{path}: no such file or folder")
        if path.resolve() == out.resolve():
            raise UsageError(f"{path} is also the output folder. Give --out another, such as {path / 'reports'}")
    roots = dict(sorted({_located(path): path for path in sorted(paths)}.items()))
    found: dict[Path, Input] = {}
    skipped: set[Path] = set()
    walked = {out.resolve()}
    base = _common_base(list(roots))
    for root, given in roots.items():
        top = root.relative_to(base) if base else Path(root.name)
        for inside in _files(root, Path(), walked) if root.is_dir() else [Path()]:
            if inside == Path() or (root / inside).is_dir() or is_document(root / inside):
                found.setdefault(root / inside, Input(given / inside, root / inside, top / inside))
            else:
                skipped.add(root / inside)
    return list(found.values()), len(skipped - found.keys())


def _located(path: Path) -> Path:
    # A link to a file keeps its own name, which is the one that the user knows.
    return path.resolve() if path.is_dir() else path.parent.resolve() / path.name


def _common_base(roots: Sequence[Path]) -> Path | None:
    """What the output mirrors: a lone folder, or what namesakes have in common. None where names alone will do."""
    if len(roots) == 1 and roots[0].is_dir():
        return roots[0]
    return Path(os.path.commonpath(roots)) if len({root.name for root in roots}) < len(roots) else None


def _files(root: Path, inside: Path, walked: set[Path]) -> Iterator[Path]:
    """Links are followed, each folder once. A folder that cannot be listed is yielded itself, to be reported."""
    folder = root / inside
    if (real := folder.resolve()) in walked:
        return
    walked.add(real)
    try:
        entries = sorted(folder.iterdir())
    except OSError:
        yield inside
        return
    is_ours = is_output(folder)
    for entry in entries:
        if os.path.isdir(entry):  # noqa: PTH112  (Path.is_dir raises where permission is denied)
            yield from _files(root, inside / entry.name, walked)
        elif not is_ours:
            yield inside / entry.name
