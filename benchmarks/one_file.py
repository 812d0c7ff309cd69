"""A cold start on one A4 page at 300 dpi, and how time and memory grow with pixels and with pages.

python benchmarks/one_file.py [--repeats 5] [--megapixels 10 100] [--pages 5 50] [-- SCAN OPTIONS]
"""

import argparse
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from measuring import FORGEGUARD, SAMPLE, Cost, measured


def enlarged(folder: Path, megapixels: int) -> Path:
    from PIL import Image

    from forgeguard.ingest.document import open_document

    with open_document(SAMPLE) as document:
        page = Image.fromarray(document.page(1).pixels)
    scale = (megapixels * 1e6 / (page.width * page.height)) ** 0.5
    page.resize((round(page.width * scale), round(page.height * scale))).save(folder / "large.jpg", quality=90)
    return folder / "large.jpg"


def lengthened(folder: Path, pages: int) -> Path:
    import pymupdf

    long = pymupdf.open()
    for _ in range(pages):
        long.insert_pdf(pymupdf.open(SAMPLE))
    long.save(folder / "long.pdf")
    return folder / "long.pdf"


def median(costs: list[Cost]) -> Cost:
    return sorted(costs, key=lambda cost: cost.wall)[len(costs) // 2]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--megapixels", type=int, nargs="*", default=[10, 100])
    parser.add_argument("--pages", type=int, nargs="*", default=[5, 50])
    parser.add_argument("options", nargs="*", help="passed on to scan")
    asked = parser.parse_args()
    # Files are made in another process, because a child's peak memory starts from its parent's.
    with tempfile.TemporaryDirectory() as temporary, ProcessPoolExecutor(1) as maker:
        folder = Path(temporary)
        scan = [*FORGEGUARD, "scan", "--force", "--out", folder / "out", *asked.options]
        print(f"{'--help':<16}", median([measured([*FORGEGUARD, "--help"]) for _ in range(asked.repeats)]))
        print(f"{'A4, cold start':<16}", median([measured([*scan, SAMPLE]) for _ in range(asked.repeats)]))
        for make, sizes, unit in ((enlarged, asked.megapixels, "megapixels"), (lengthened, asked.pages, "pages")):
            for size in sizes:
                print(f"{f'{size} {unit}':<16}", measured([*scan, maker.submit(make, folder, size).result()]))


if __name__ == "__main__":
    main()
