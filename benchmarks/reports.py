"""What reports cost: time beside the scan's, a clear file's size, and how soon a long queue can be used.

python benchmarks/reports.py FOLDER_OF_DOCUMENTS [--files 60] [--queue 20000]
"""

import argparse
import itertools
import os
import shutil
import statistics
import tempfile
import time
from pathlib import Path

import cv2
from playwright.sync_api import sync_playwright

from forgeguard.config import load_config
from forgeguard.pipeline import Scanner
from forgeguard.report.folder import read_report, write_report
from forgeguard.report.overview import QUEUE, write_overview
from forgeguard.results import Report, Verdict

Entry = tuple[Path, Report]


def cpu_seconds() -> float:
    """Tesseract's included."""
    spent = os.times()
    return time.process_time() + spent.children_user + spent.children_system


def scan_and_write(paths: list[Path], out: Path) -> list[Entry]:
    scanner = Scanner.checked(load_config())
    write_report(scanner.scan(paths[0]), paths[0], out / "warm-up")
    entries, scanning, writing = [], [], []
    for number, path in enumerate(paths):
        started = cpu_seconds()
        report = scanner.scan(path)
        scanned = cpu_seconds()
        write_report(report, path, out / str(number))
        scanning.append(scanned - started)
        writing.append(cpu_seconds() - scanned)
        entries.append((Path(str(number)), report))
    flagged = [bool(report.findings) for _, report in entries]
    for name, chosen in (("all", [True] * len(paths)), ("flagged", flagged), ("unflagged", [not f for f in flagged])):
        if count := sum(chosen):
            scan, write = (sum(itertools.compress(times, chosen)) / count for times in (scanning, writing))
            print(f"{count} files, {name}: scan {scan:.3f} s, report {write:.3f} s of CPU each: +{write / scan:.1%}")
    return entries


def print_clear_sizes(entries: list[Entry], out: Path) -> None:
    clear = [folder for folder, report in entries if report.verdict is Verdict.CLEAR and len(report.pages) == 1]
    if sizes := [sum(path.stat().st_size for path in (out / folder).iterdir()) / 1000 for folder in clear]:
        print(f"{len(sizes)} clear one-page files: median {statistics.median(sizes):.0f} kB, most {max(sizes):.0f} kB")


def write_long_queue(entries: list[Entry], out: Path, length: int) -> None:
    """The scanned reports over and over under new names, each read from disk as on resuming."""
    folders = itertools.islice(itertools.cycle(folder for folder, _ in entries), length)
    started = cpu_seconds()
    renamed = (
        (folder, report.model_copy(update={"file": f"claims/{number:06}/bill.pdf"}))
        for number, folder in enumerate(folders)
        if (report := read_report(out / folder))
    )
    write_overview(out, renamed)
    megabytes = (out / QUEUE).stat().st_size / 1e6
    print(f"queue of {length:,}: read and written in {cpu_seconds() - started:.1f} s of CPU, {megabytes:.1f} MB")


def time_queue(out: Path) -> None:
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        started = time.perf_counter()
        tab.goto((out / QUEUE).as_uri(), wait_until="commit")
        tab.frame_locator("iframe").locator(".queued").wait_for()
        opened = time.perf_counter()
        tab.get_by_label("Search").fill("000007/")
        tab.get_by_text("1 file", exact=True).wait_for()
        print(f"in Chromium: list and first report in {opened - started:.2f} s")
        print(f"first search in {time.perf_counter() - opened:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--files", type=int, default=60, help="how many to scan, spread evenly over the folder")
    parser.add_argument("--queue", type=int, default=20_000)
    options = parser.parse_args()
    paths = sorted(path for path in options.folder.rglob("*") if path.suffix.lower() in (".pdf", ".jpg", ".png"))
    cv2.setNumThreads(1)
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch)
        entries = scan_and_write(paths[:: max(len(paths) // options.files, 1)][: options.files], out)
        print_clear_sizes(entries, out)
        write_long_queue(entries, out, options.queue)
        time_queue(out)


if __name__ == "__main__":
    main()
