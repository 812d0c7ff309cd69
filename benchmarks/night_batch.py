"""A night's batch: memory from start to end, resuming it, and two workers against one.

python benchmarks/night_batch.py [--files 2000] [--race 200] [--page FILE] [-- SCAN OPTIONS]

Every file is a copy of one page. Nothing is cached between files, so each costs as much as a new one.
"""

import argparse
import os
import shutil
import tempfile
from pathlib import Path

from measuring import FORGEGUARD, SAMPLE, measured


def copies(page: Path, folder: Path, count: int) -> Path:
    folder.mkdir()
    first = shutil.copy(page, folder / f"0{page.suffix}")
    for number in range(1, count):
        os.link(first, folder / f"{number}{page.suffix}")
    return folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=2000)
    parser.add_argument("--race", type=int, default=200, help="files on which two workers race one; 0 for none")
    parser.add_argument("--page", type=Path, default=SAMPLE)
    parser.add_argument("options", nargs="*", help="passed on to scan")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        scan = [*FORGEGUARD, "scan", *asked.options]
        night = [*scan, copies(asked.page, folder / "night", asked.files), "--out", folder / "out"]
        print(f"{asked.files} files ", cost := measured(night))
        quarter = max(len(cost.samples) // 4, 1)
        for name, column in zip(("parent", "largest worker"), zip(*cost.samples, strict=True), strict=False):
            peaks = (max(column[start : start + quarter], default=0) for start in range(0, 4 * quarter, quarter))
            print(f"  {name}, highest MB in each quarter of the run:", *(f"{peak:.0f}" for peak in peaks))
        print("resumed    ", measured(night))
        if asked.race:
            race = [*scan, copies(asked.page, folder / "race", asked.race), "--out", folder / "raced", "--force"]
            one, two = (measured([*race, "--jobs", jobs]) for jobs in "12")
            print(f"one worker  {one}\ntwo workers {two}\nspeed-up {one.wall / two.wall:.2f} on {asked.race} files")


if __name__ == "__main__":
    main()
