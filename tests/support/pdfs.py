"""Fictional bills as PDFs from several programs, and the ways in which people edit and save them."""

import random
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pymupdf

import forgeguard
from forgeguard.config import load_config
from forgeguard.geometry import Box

ITEMS = [
    "Room rent",
    "Nursing care",
    "Consultation",
    "Blood count",
    "Chest X-ray",
    "Dressing",
    "Oxygen",
    "Physiotherapy",
]
HEAD = [
    "Lotus Valley Hospital, 14 Canal Road, Nashik",
    "Final bill for the care of an inpatient",
    "Patient: Meera Kulkarni",
    "Admitted on: 14/03/2024",
    "Discharged on: 19/03/2024",
]
FOOT = ["Payment was made at the counter with thanks.", "Please keep this bill for your insurance claim."]
WHITE = (1, 1, 1)


def structure_config():
    """The default profile with only the voters that read a file's structure, records and own text."""
    config = load_config()
    categories = {
        category: settings.model_copy(
            update={"voters": {n: v for n, v in settings.voters.items() if n.startswith(("pdf_", "provenance"))}}
        )
        for category, settings in config.categories.items()
    }
    return config.model_copy(update={"categories": categories})


def scan(path, password=None):
    return forgeguard.scan(path, config=structure_config(), password=password)


def table(seed):
    chance = random.Random(seed)
    lines = [(name, chance.randint(2, 6), chance.randint(211, 1990)) for name in chance.sample(ITEMS, 6)]
    return [
        ("Service", "Qty", "Rate", "Amount"),
        *((name, str(count), f"{rate:,.2f}", f"{count * rate:,.2f}") for name, count, rate in lines),
        ("Total", "", "", f"{sum(count * rate for _, count, rate in lines):,.2f}"),
    ]


def placed(rows, font="helv"):
    """x, y and text, in reading order."""
    yield from ((60, 90 + 22 * index, line) for index, line in enumerate(HEAD))
    for index, (name, *cells) in enumerate(rows):
        yield 60, 240 + 22 * index, name
        for right, cell in zip((320, 420, 520), cells, strict=True):
            yield right - pymupdf.get_text_length(cell, font, 11), 240 + 22 * index, cell
    yield from ((60, 520 + 22 * index, line) for index, line in enumerate(FOOT))


def by_pymupdf(path, rows):
    with pymupdf.open() as document:
        shape = document.new_page().new_shape()
        for x, y, text in placed(rows):
            shape.insert_text((x, y), text, fontsize=11)
        shape.commit()
        document.save(path)
    return path


def by_ghostscript(path, rows):
    shows = (f"{x} {842 - y} moveto ({text}) show" for x, y, text in placed(rows, "tiro"))
    path.with_suffix(".ps").write_text("\n".join(["/Times-Roman 11 selectfont", *shows, "showpage"]))
    ghostscript(path.with_suffix(".ps"), path, "-sPAPERSIZE=a4")
    return path


def by_libreoffice(folder, tables):
    """One start of the program converts them all."""
    sources = [folder / f"writer-{index}.html" for index in range(len(tables))]
    for source, rows in zip(sources, tables, strict=True):
        cells = ("".join(f"<td align={'right' if at else 'left'}>{c}</td>" for at, c in enumerate(row)) for row in rows)
        grid = "<table width=100% border=1 cellpadding=4 cellspacing=0>" + "".join(f"<tr>{c}</tr>" for c in cells)
        source.write_text("<body><p><br>" + "<p>".join(HEAD) + grid + "</table><p>" + "<p>".join(FOOT))
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    run(
        "soffice",
        profile,
        "--headless",
        "--infilter=HTML (StarWriter)",
        "--convert-to",
        "pdf",
        "--outdir",
        folder,
        *sources,
    )
    return [source.with_suffix(".pdf") for source in sources]


def scanned(source, path, dpi=200):
    """The first page as a slightly grey and noisy JPEG, in a PDF of the same size."""
    with pymupdf.open(source) as original, pymupdf.open() as document:
        shot = original[0].get_pixmap(dpi=dpi, colorspace="gray")
        grey = np.frombuffer(shot.samples, np.uint8) * np.float32(0.88) + 20
        grey += np.random.default_rng(0).integers(-3, 4, grey.shape, np.int8)
        picture = pymupdf.Pixmap(pymupdf.csGRAY, shot.w, shot.h, grey.astype(np.uint8).tobytes(), False)
        page = document.new_page(width=original[0].rect.width, height=original[0].rect.height)
        page.insert_image(page.rect, stream=picture.tobytes("jpeg", 85))
        document.save(path)
    return path


def run(*command):
    subprocess.run([str(part) for part in command], check=True, capture_output=True)


def ghostscript(source, path, *options):
    run(
        "gs", "-q", "-dBATCH", "-dNOPAUSE", "-sDEVICE=pdfwrite", "-dAutoRotatePages=/None", *options, "-o", path, source
    )
    return path


def qpdf(source, path, *options):
    run("qpdf", "--warning-exit-0", source, *options, path)
    return path


@dataclass(frozen=True)
class Value:
    text: str
    rect: pymupdf.Rect
    origin: tuple[float, float]
    size: float

    @property
    def box(self):
        return Box.from_edges(*(self.rect * (300 / 72)))


def locate(path, text):
    """The last word of the first page that reads so."""
    with pymupdf.open(path) as document:
        rect = pymupdf.Rect([word for word in document[0].get_text("words") if word[4] == text][-1][:4])
        lines = (line for block in document[0].get_text("dict", flags=0)["blocks"] for line in block["lines"])
        span = max((s for line in lines for s in line["spans"]), key=lambda s: abs(pymupdf.Rect(s["bbox"]) & rect))
    baseline, size = span["origin"][1], span["size"]
    rect = pymupdf.Rect(rect.x0 - 0.3, baseline - 0.8 * size, rect.x1 + 0.3, baseline + 0.2 * size)
    return Value(text, rect, (rect.x0 + 0.3, baseline), size)


def type_in(page, value, new, font="helv"):
    size = min(value.size, value.rect.width / pymupdf.get_text_length(new, font, 1))
    page.insert_text(value.origin, new, fontsize=size, fontname=font)


def white_box(page, value, new):
    page.draw_rect(value.rect, color=None, fill=WHITE)
    if new:
        type_in(page, value, new)


def pasted_picture(page, value, new):
    with pymupdf.open() as scrap:
        patch = scrap.new_page(width=page.rect.width, height=page.rect.height)
        type_in(patch, value, new)
        page.insert_image(value.rect, pixmap=patch.get_pixmap(dpi=250, clip=value.rect), keep_proportion=False)


def text_box(page, value, new):
    """An annotation with a white ground, as Preview and phones make."""
    rect = value.rect + (0, 0, 1, 1)
    size = min(value.size, value.rect.width / pymupdf.get_text_length(new, "helv", 1)) * 0.95
    page.add_freetext_annot(rect, new, fontsize=size, fill_color=WHITE)


def brush(page, value, new):
    rect = value.rect
    strokes = [[(rect.x0 + 1, y), (rect.x1 - 1, y)] for y in np.linspace(rect.y0 + 1.5, rect.y1 - 1.5, 5).tolist()]
    ink = page.add_ink_annot(strokes)
    ink.set_border(width=3.5)
    ink.set_colors(stroke=WHITE)
    ink.update()
    size = min(value.size, rect.width / pymupdf.get_text_length(new, "helv", 1)) * 0.95
    page.add_freetext_annot(rect + (0, 0, 1, 1), new, fontsize=size)


def retyped(page, value, new):
    """The old text is deleted outright, as Acrobat and Sejda do."""
    page.add_redact_annot(value.rect + (0.6, 3, -0.6, -3), fill=False)
    page.apply_redactions(images=0, graphics=0)
    type_in(page, value, new)


def edited(source, path, change, save="rewritten"):
    """`change` is given the first page. `save` is one of SAVES."""
    draft = Path(path).with_suffix(".draft")
    draft.write_bytes(Path(source).read_bytes())
    with pymupdf.open(draft, filetype="pdf") as document:
        change(document[0])
        if save == "incremental":
            document.saveIncr()
        data = draft.read_bytes() if save == "incremental" else document.tobytes(garbage=3, deflate=True)
    draft.write_bytes(data)
    if save == "qpdf":
        return qpdf(draft, path, "--linearize", "--object-streams=generate", "--coalesce-contents")
    return ghostscript(draft, path) if save == "ghostscript" else draft.rename(path)


SAVES = ("incremental", "rewritten", "qpdf", "ghostscript")
EDITS = (white_box, pasted_picture, text_box, brush, retyped)
