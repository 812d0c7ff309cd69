"""Remakes report.png from a real scan of the sample claim. Needs the dev extra and Chromium."""

import io
import shutil
import tempfile
from contextlib import chdir
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

import forgeguard
from forgeguard.report.folder import HTML, write_report

HERE = Path(__file__).resolve().parent
CLAIM = Path("sample_docs/claim.pdf")


def main() -> None:
    with chdir(HERE.parents[1]), tempfile.TemporaryDirectory() as out, sync_playwright() as playwright:
        report = forgeguard.scan(CLAIM)
        if not report.findings:
            raise SystemExit(f"{CLAIM} is {report.verdict}, so there is no finding to picture.")
        write_report(report, CLAIM, Path(out))
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tab = browser.new_page(viewport={"width": 1240, "height": 955})
        tab.goto(Path(out, HTML).as_uri())
        screenshot = Image.open(io.BytesIO(tab.screenshot()))
    screenshot.quantize(256, kmeans=1).save(HERE / "report.png", optimize=True)


if __name__ == "__main__":
    main()
