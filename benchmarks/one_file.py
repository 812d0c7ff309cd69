"""Every quick command from a cold start, and how a scan's time and memory grow with pixels, glyphs and pages.

python benchmarks/one_file.py [--repeats 5] [--megapixels 5 50] [--glyphs 1000 10000] [--pages 20 200]
"""

import argparse
import random
import string
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from measuring import FORGEGUARD, SAMPLE, Cost, measured

FORGED = SAMPLE.with_name("claim.pdf")


def enlarged(folder: Path, megapixels: int) -> Path:
    from PIL import Image

    from forgeguard.ingest.document import open_document

    with open_document(SAMPLE) as document:
        page = Image.fromarray(document.page(1).pixels)
    scale = (megapixels * 1e6 / (page.width * page.height)) ** 0.5
    page.resize((round(page.width * scale), round(page.height * scale))).save(folder / "large.jpg", quality=90)
    return folder / "large.jpg"


def filled(folder: Path, glyphs: int) -> Path:
    """A crooked, grainy A4 scan of 6-point type, 100 glyphs to the line."""
    import numpy as np
    import pymupdf
    from PIL import Image

    chance, page = random.Random(0), pymupdf.open().new_page()
    for line in range(glyphs // 100):
        words = ("".join(chance.choices(string.ascii_lowercase + string.digits, k=5)) for _ in range(20))
        page.insert_text((60, 30 + 7.8 * line), "  ".join(words), fontsize=6)
    grey = np.asarray(page.get_pixmap(dpi=300, colorspace="gray").pil_image().rotate(0.3, Image.BICUBIC, fillcolor=255))
    grey = 0.85 * grey + np.random.default_rng(0).normal(20, 4, grey.shape)
    Image.fromarray(grey.clip(0, 255).astype(np.uint8)).save(folder / "dense.jpg", quality=90)
    return folder / "dense.jpg"


def lengthened(folder: Path, pages: int) -> Path:
    import pymupdf

    long = pymupdf.open()
    for _ in range(pages):
        long.insert_pdf(pymupdf.open(SAMPLE))
    long.save(folder / "long.pdf")
    return folder / "long.pdf"


def print_row(name: str, costs: list[Cost]) -> None:
    cost = sorted(costs, key=lambda cost: cost.wall)[len(costs) // 2]
    print(f"| {name} | {cost.wall:.2f} | {cost.cpu:.2f} | {cost.peak:.0f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5, help="of each quick command; the median is printed")
    parser.add_argument("--megapixels", type=int, nargs="*", default=[5, 50])
    parser.add_argument("--glyphs", type=int, nargs="*", default=[1000, 10_000], help="up to 10,000")
    parser.add_argument("--pages", type=int, nargs="*", default=[20, 200])
    asked = parser.parse_args()
    print("| | Wall, s | CPU, s | Largest process, MB |\n|---|---|---|---|")
    # Files are made in another process, because a child's peak memory starts from its parent's.
    with tempfile.TemporaryDirectory() as temporary, ProcessPoolExecutor(1) as maker:
        folder = Path(temporary)
        scan = [*FORGEGUARD, "scan", "--force", "--out", folder / "out"]
        call = [sys.executable, "-c", "import forgeguard, sys; forgeguard.scan(sys.argv[1])"]
        quick = {
            "`--help`": [*FORGEGUARD, "--help"],
            "`doctor`": [*FORGEGUARD, "doctor"],
            "`scan`, a genuine A4 page at 300 dpi": [*scan, SAMPLE],
            "`scan`, the same page forged, so that it is also read": [*scan, FORGED],
            "`forgeguard.scan`, the genuine page, with Python's start": [*call, SAMPLE],
            "`compare`, the two pages": [*FORGEGUARD, "compare", SAMPLE, FORGED, "--out", folder / "both.png"],
        }
        for name, command in quick.items():
            print_row(name, [measured(command) for _ in range(asked.repeats)])
        paper = [*scan, "--profile", "paper", "--jobs", "1"]
        print_row("`scan --profile paper --jobs 1`, the genuine page", [measured([*paper, SAMPLE])])
        print_row("The same, 3 such pages", [measured([*paper, maker.submit(lengthened, folder, 3).result()])])
        for make, sizes, unit in (
            (enlarged, asked.megapixels, "megapixels"),
            (filled, asked.glyphs, "glyphs on an A4 scan"),
            (lengthened, asked.pages, "scanned A4 pages"),
        ):
            for size in sizes:
                print_row(f"`scan`, {size:,} {unit}", [measured([*scan, maker.submit(make, folder, size).result()])])


if __name__ == "__main__":
    main()
