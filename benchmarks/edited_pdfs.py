"""How many edited PDFs are found with the right box and old value, and how many genuine ones are flagged.

    python -m benchmarks.edited_pdfs --invoices FOLDER --genuine FOLDER

Only the checks on a PDF's structure, records and own text vote. Needs qpdf, Ghostscript and LibreOffice Writer.
"""

import argparse
import random
import re
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import pymupdf

from forgeguard.config import load_config
from forgeguard.ingest.document import open_document
from forgeguard.page.upright import upright_page
from forgeguard.signals import ocr_content
from tests.support import pdfs


def originals(folder: Path, count: int, invoices: Path | None) -> Iterator[tuple[str, Path, Path]]:
    """Its maker, the file to edit, and a file with the same text in the same places."""
    tables = [pdfs.table(seed) for seed in range(count)]
    for index, written in enumerate(pdfs.by_libreoffice(folder, tables)):
        yield "LibreOffice", written, written
        yield "scan", pdfs.scanned(written, folder / f"scan-{index}.pdf"), written
        for maker, make in (("PyMuPDF", pdfs.by_pymupdf), ("Ghostscript", pdfs.by_ghostscript)):
            yield maker, (path := make(folder / f"{maker}-{index}.pdf", tables[index])), path
    for path in sorted(invoices.glob("*.pdf")) if invoices else ():
        yield "real invoice", path, path


def measure_edits(folder: Path, count: int, invoices: Path | None, each: int, seed: int) -> None:
    chance = random.Random(seed)
    tally: Counter[tuple[str, str]] = Counter()
    for maker, source, text_source in originals(folder, count, invoices):
        with pymupdf.open(text_source) as document:
            amounts = [w[4] for w in document[0].get_text("words") if re.fullmatch(r"[1-9][\d,.]*[.,]\d\d", w[4])]
        ways = [(e, s) for e in pdfs.EDITS for s in pdfs.SAVES if maker != "scan" or e is not pdfs.retyped]
        for edit, save in chance.sample(ways, min(each, len(ways))) if amounts else ():
            value = pdfs.locate(text_source, chance.choice(amounts))
            new = str(int(value.text[0]) % 9 + 1) + value.text[1:]
            path = pdfs.edited(source, folder / "edited.pdf", partial(edit, value=value, new=new), save)
            findings = pdfs.scan(path).findings
            hit = next((f for f in findings if f.box and f.box.iou(value.box) >= 0.5), None)
            still_held = maker != "scan" and (edit is not pdfs.retyped or save == "incremental")
            exact = bool(hit and hit.details.get("old") == value.text)
            facts = {
                "files": True,
                "found": bool(hit),
                "as T2": bool(hit and hit.category == "T2"),
                "extra findings": len(findings) > bool(hit),
                "old held": still_held,
                "old exact": still_held and exact,
                "old recovered otherwise": not still_held and exact,
            }
            tally.update(
                (group, fact) for group in ("all", maker, edit.__name__, save) for fact in facts if facts[fact]
            )
            if not hit or still_held > exact or len(findings) > 1:
                told = [(f.category.value, f.box and round(f.box.iou(value.box), 2), f.explanation) for f in findings]
                print(f"  {source.name}, {edit.__name__}, {save}, {value.text}: {told}")
    for group in dict.fromkeys(group for group, _ in tally):
        print(f"{group:16}", ", ".join(f"{fact} {tally[group, fact]}" for fact in facts))


def measure_genuine(folder: Path) -> None:
    verdicts: Counter[str] = Counter()
    for path in sorted(folder.rglob("*.pdf")):
        report = pdfs.scan(path)
        verdicts[report.verdict.value] += 1
        if report.verdict != "clear":
            print(f"  {path.name}: {report.verdict}: {[f.explanation for f in report.findings] + report.problems}")
    print(f"{folder.name}: {verdicts.total()} PDFs, {dict(verdicts)}")


def measure_scans(folder: Path, count: int) -> None:
    """How often OCR text contradicts itself on genuine pages."""
    paths = sorted(folder.rglob("*.jpg"))
    config, kinds = load_config().narrowed(None, "eng"), Counter[str]()
    for path in (chosen := random.Random(0).sample(paths, min(count, len(paths)))):
        with open_document(path) as document:
            regions = ocr_content.measure(upright_page(document.page(1), config)).regions
        kinds.update({region.kind for region in regions})
        if regions:
            print(f"  {path.name}: {regions[0].kind}: {regions[0].seen}")
    print(f"Of {len(chosen)} scans, {kinds['involved']} contradict themselves, {kinds['contradiction']} with certainty")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--bills", type=int, default=2, help="generated bills for each maker; 0 skips the edits")
    parser.add_argument("--each", type=int, default=5, help="edits of each original")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--invoices", type=Path, help="a folder of born-digital PDFs to edit as well")
    parser.add_argument("--genuine", type=Path, action="append", default=[], help="a folder of unedited PDFs")
    parser.add_argument("--scans", type=Path, help="a folder of genuine JPEG scans, for the checks on OCR text")
    parser.add_argument("--scan-count", type=int, default=40)
    options = parser.parse_args()
    if options.bills:
        with tempfile.TemporaryDirectory() as folder:
            measure_edits(Path(folder), options.bills, options.invoices, options.each, options.seed)
    for genuine in options.genuine:
        measure_genuine(genuine)
    if options.scans:
        measure_scans(options.scans, options.scan_count)
    print(f"{time.process_time():.0f} CPU-seconds")


if __name__ == "__main__":
    main()
