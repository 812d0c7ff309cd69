"""A batch scan, reports included, against plain `tesseract FILE -` on the same pages and the same cores.

python benchmarks/against_tesseract.py FOLDER... [--files 20] [--jobs 2] [--no-paper]

Each folder gives a row. Only its images are taken, since Tesseract reads no PDF. A folder with too few is
taken again from the start: nothing is cached between files, so a copy costs as much as a new page.
"""

import argparse
import itertools
import os
import shutil
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from measuring import FORGEGUARD, measured


def read_by_tesseract(pages: list[Path], jobs: int) -> tuple[float, float]:
    began = time.perf_counter()
    with ThreadPoolExecutor(jobs) as pool:
        costs = list(pool.map(measured, (["tesseract", str(page), "-"] for page in pages)))
    return time.perf_counter() - began, sum(cost.cpu for cost in costs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--files", type=int, default=20, help="from each folder")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--no-paper", action="store_true", help="leave out the slow paper profile")
    asked = parser.parse_args()
    os.environ["OMP_THREAD_LIMIT"] = "1"
    profiles = ["default"] if asked.no_paper else ["default", "paper"]
    print("Wall seconds (CPU seconds a page), and wall time as a share of Tesseract's.\n")
    print("| Pages | Tesseract |", *(f"{profile} |" for profile in profiles))
    print("|---" * (2 + len(profiles)) + "|")
    for folder in asked.folders:
        images = sorted(p for p in folder.iterdir() if p.suffix.lower() in (".jpg", ".jpeg", ".png", ".tif", ".tiff"))
        if not images:
            parser.error(f"{folder} holds no images")
        with tempfile.TemporaryDirectory() as temporary:
            chosen = images[:: max(len(images) // asked.files, 1)][: asked.files]
            numbered = zip(range(asked.files), itertools.cycle(chosen))
            pages = [Path(shutil.copy(image, f"{temporary}/{number}{image.suffix}")) for number, image in numbered]
            wall, cpu = read_by_tesseract(pages, asked.jobs)
            cells = [f"{len(pages)} of {folder.name}, {len(chosen)} different", f"{wall:.1f} ({cpu / len(pages):.2f})"]
            for profile in profiles:
                options = ["--profile", profile, "--jobs", str(asked.jobs), "--out", f"{temporary}/{profile}"]
                cost = measured([*FORGEGUARD, "scan", *pages, *options])
                cells.append(f"{cost.wall:.1f} ({cost.cpu / len(pages):.2f}), {cost.wall / wall:.2f}")
        print("|", " | ".join(cells), "|")


if __name__ == "__main__":
    main()
