"""Resubmissions found, and false matches, on a folder of genuine documents.

Every first page is indexed and looked up. Each is then recompressed and, at random, cropped and resized: once as it is,
and once with one glyph replaced by another. Those copies are looked up against the same index.
A match between two of the folder's own files is false unless it repeats a document, so each is printed to be checked.
"""

import argparse
import hashlib
import sqlite3
import tempfile
from collections import Counter
from pathlib import Path

import cv2
import numpy as np

from forgeguard.config import Config, load_config
from forgeguard.geometry import Array, Box
from forgeguard.ingest.document import open_document
from forgeguard.ingest.formats import is_document
from forgeguard.page import Page
from forgeguard.page.layout import layout
from forgeguard.page.upright import upright_page
from forgeguard.results import Category, Finding
from forgeguard.reuse.database import opened
from forgeguard.reuse.fingerprint import fingerprint
from forgeguard.reuse.index import add, entries, register, remove, stored
from forgeguard.reuse.lookup import lookalikes
from forgeguard.reuse.matches import earlier_claims


def first_page(path: Path, config: Config) -> Page:
    with open_document(path) as document:
        return upright_page(document.page(1), config)


def resubmitted(rng: np.random.Generator, rgb: Array, path: Path) -> Array:
    """Writes a JPEG, and returns the matrix from the page's pixels to its own."""
    matrix = np.eye(3)
    if rng.random() < 0.6:
        rows, columns = rgb.shape[:2]
        left, top, right, bottom = (rng.uniform(0, 0.1, 4) * (columns, rows, columns, rows)).astype(int)
        rgb, matrix[:2, 2] = rgb[top : rows - bottom, left : columns - right], (-left, -top)
    if rng.random() < 0.7:
        scale = max(rng.uniform(0.45, 1.2), min(400 / min(rgb.shape[:2]), 1))
        method = int(rng.choice((cv2.INTER_AREA, cv2.INTER_LINEAR, cv2.INTER_CUBIC)))
        rgb = cv2.resize(rgb, None, fx=scale, fy=scale, interpolation=method)
        matrix = np.diag([scale, scale, 1]) @ matrix
    cv2.imwrite(path, cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR), (cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(50, 92))))
    return matrix


def with_a_glyph_replaced(rng: np.random.Generator, page: Page) -> tuple[Array, Box] | None:
    found = page.view(layout)
    middle = Box(0, 0, page.width, page.height).padded(-0.12 * page.width, -0.12 * page.height)
    glyphs = [g for g in found.glyphs if 0.45 < g.w / g.h < 0.8 and g.h >= found.text_height and g.overlap(middle) == 1]
    for target, source in rng.choice(np.array(glyphs), (50, 2)) if glyphs else ():
        patch = cv2.resize(page.rgb[source.slices], (target.w, target.h))
        if cv2.matchTemplate(patch, page.rgb[target.slices], cv2.TM_CCOEFF_NORMED)[0, 0] < 0.6:
            rgb = page.rgb.copy()
            rgb[target.slices] = patch
            return rgb, target
    return None


def looked_up(index: Path, copy: Path, config: Config) -> list[Finding]:
    register(index, copy, config)
    findings, _ = earlier_claims(index, first_page(copy, config))
    remove(index, entries(index)[-1:])
    return findings


def false_matches(database: sqlite3.Connection, index: Path, files: list[Path], config: Config) -> int:
    count = 0
    for number, file in enumerate(files, 1):
        if lookalikes(database, stored(database, number), number):
            findings, notes = earlier_claims(index, first_page(file, config))
            count += bool(findings)
            print(f"  lookalike: {file.name}: {[f.explanation for f in findings[:1]] or notes}")
    return count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--resubmit", default="6789", help="the tenths, by hash of the file's name, to resubmit")
    parser.add_argument("--every", type=int, default=1, help="resubmit only every nth of those")
    arguments = parser.parse_args()
    files = sorted(f for folder in arguments.folders for f in folder.rglob("*") if f.is_file() and is_document(f))
    chosen = [f for f in files if str(int(hashlib.sha256(f.name.encode()).hexdigest(), 16) % 10) in arguments.resubmit]
    config, counts = load_config(), Counter[str]()
    with tempfile.TemporaryDirectory() as scratch, opened(index := Path(scratch) / "claims.db", True) as database:
        database.execute("BEGIN")
        for file in files:
            with open_document(file) as document:
                add(database, file, document.file.sha256, 0, document.page_count, {1: fingerprint(document.page(1))})
        database.execute("COMMIT")
        print(f"{len(files)} pages, {index.stat().st_size / len(files) / 1000:.0f} kB each")
        print(f"matched with another file: {false_matches(database, index, files, config)}")
        copy = Path(scratch) / "copy.jpg"
        for seed, file in enumerate(chosen[:: arguments.every]):
            rng, page, name = np.random.default_rng(seed), first_page(file, config), str(file.resolve())
            resubmitted(rng, page.rgb, copy)
            found = [f for f in looked_up(index, copy, config) if f.details["earlier_file"] == name]
            told = {"resubmitted": True, "  found": found, "  with a change that was not made": _changes(found)}
            if edit := with_a_glyph_replaced(rng, page):
                box = edit[1].transformed(resubmitted(rng, edit[0], copy))
                altered = [f for f in looked_up(index, copy, config) if f.details["earlier_file"] == name]
                boxed = any(change.shared_area(box) for change in _changes(altered))
                told |= {"resubmitted with one glyph changed": True, "  matched": altered, "  change boxed": boxed}
            counts.update({what: int(bool(value)) for what, value in told.items()})
            if missed := [what.strip() for what in ("  found", "  change boxed") if not told.get(what, True)]:
                print(f"  {file.parent.name}/{file.name}: not {', not '.join(missed)}", flush=True)
    for what, count in counts.items():
        print(f"{what}: {count}")


def _changes(findings: list[Finding]) -> list[Box]:
    return [finding.box for finding in findings if finding.box and finding.category is not Category.T5]


if __name__ == "__main__":
    main()
