"""Make claim-genuine.pdf, a fictional scanned hospital bill, and claim.pdf, the same scan after a forger's work.

python sample_docs/make_samples.py [FOLDER]
"""

import sys
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw

from forgeguard.geometry import Array, Box
from forgeguard.synth.capture import Capture, print_and_capture
from forgeguard.synth.capture.optics import Device
from forgeguard.synth.capture.printers import PRINTERS
from forgeguard.synth.chance import Rng
from forgeguard.synth.channels import JpegSave, wrap_in_pdf
from forgeguard.synth.documents import Document
from forgeguard.synth.documents.amounts import in_words, with_lakhs
from forgeguard.synth.documents.blocks import details, heading, paragraph, section, table
from forgeguard.synth.documents.canvas import Canvas, Type
from forgeguard.synth.documents.furniture import logo
from forgeguard.synth.documents.look import A4, random_look
from forgeguard.synth.documents.wording import Text, Value
from forgeguard.synth.fonts import font_families, load_font
from forgeguard.synth.marks import lay, signature, stamp

DPI = 300
SEEDS = {"bill": 5, "scan": 2, "stamp": 14}
SCANNER = Device("sample", "flatbed", blur=0.8, noise=1.2, white=246, black=5, sharpen=0.3, quality=(70, 70))
CHARGES = (
    ("Room rent, semi-private", 3, 2200),
    ("Nursing charges", 3, 650),
    ("Consultant visits", 3, 700),
    ("Pharmacy", 1, 4684),
    ("Ultrasound, whole abdomen", 1, 1150),
    ("Laboratory investigations", 1, 1370),
    ("Surgeon's fee, appendicectomy", 1, 24500),
    ("Anaesthetist's fee", 1, 4600),
    ("Operation theatre", 1, 5250),
    ("Surgical consumables", 1, 1676),
)


def draw_bill(rng: Rng) -> Document:
    sans = font_families()[0]
    look = replace(
        random_look(rng, "en", A4, held_out=False),
        margin=52,
        body=sans,
        display=sans,
        values=sans,
        size=10.5,
        leading=1.5,
        ink=(0, 0, 0),
        accent=(20, 60, 130),
        rule_width=0.6,
        justified=False,
        capitals=True,
        heading="bold",
        details="boxed",
        table="columns",
        table_head="plain",
    )
    canvas = Canvas(rng, look, DPI)
    logo(canvas, canvas.left, canvas.y, 54, look.accent)
    canvas.line("Navkiran Multispeciality Hospital", Type(sans, 19, look.accent, "bold"), 0.5)
    canvas.line("14, Lake View Lane, Pune - 411 099     Phone: 020-5550 0142", replace(canvas.body, size=9), 0.5)
    canvas.y += 20
    canvas.rectangle(canvas.left, canvas.y, canvas.right, canvas.y + 1.5, look.accent)
    canvas.y += 14
    heading(canvas, "In-Patient Final Bill", is_title=True)
    patient: list[tuple[str, Text]] = [
        ("Patient", "Meera Kulkarni"),
        ("Age / Sex", "42 / Female"),
        ("Consultant", "Dr. Arjun Pillai"),
        ("Policy No.", Value("HP-6093715", "id")),
        ("Bill No.", Value("IP-209762", "id")),
        ("Admitted", "10/03/2026"),
        ("Discharged", "13/03/2026"),
        ("Ward / Bed", "B-215"),
    ]
    details(canvas, patient)
    rows: list[list[Text]] = [["No.", "Particulars", "Qty", "Rate", "Amount (Rs.)"]]
    for number, (name, quantity, rate) in enumerate(CHARGES, 1):
        rows.append(
            [str(number), name, str(quantity), rupees(rate).text if quantity > 1 else "", rupees(quantity * rate)]
        )
    total = sum(quantity * rate for _, quantity, rate in CHARGES)
    table(canvas, rows, (0.5, 0, 0.5, 1, 1), [("Net amount", rupees(total))], [len(rows)])
    paragraph(canvas, f"Amount in words: {in_words(total, 'en')}", canvas.body)
    section(
        canvas, "Note", "Please keep this bill for your insurance claim. Any error should be reported within 7 days."
    )
    canvas.add_by_hand(signature(rng, canvas.px(105)), 470, 690)
    canvas.text("Kavita Joshi", 470, 728, canvas.bold, 0.5)
    canvas.text("Billing Officer", 470, 743, canvas.body, 0.5)
    canvas.rule(canvas.left, 785, canvas.right, 785)
    canvas.text("A fictional sample. The hospital and the people do not exist.", 298, 797, Type(sans, 8, look.ink), 0.5)
    return Document("bill", "en", DPI, np.array(canvas.image), canvas.by_hand, canvas.fields)


def rupees(amount: int) -> Value:
    return Value(f"{with_lakhs(amount)}.00", "amount")


def forge_bill(rng: Rng, scan: Capture) -> Array:
    pixels = scan.file.pixels.copy()
    fields = {field.text: field.box for field in scan.fields}

    # Copied digits raise the surgeon's fee from 24,500 to 68,500, and the total from 53,880 to 97,880.
    for source_text, first, target_text in (("4,684.00", 1, "24,500.00"), ("IP-209762", 4, "53,880.00")):
        source = Box.around(characters(pixels, fields[source_text])[first : first + 2]).padded(2, 4)
        target = Box.around(characters(pixels, fields[target_text])[:2]).padded(2, 4)
        pixels[source.moved(target.right - source.right, target.y - source.y).slices] = pixels[source.slices]

    # The policy number is painted out, and another is typed in.
    policy = Box.around(characters(pixels, fields["HP-6093715"]))
    image = Image.fromarray(pixels)
    draw, patch = ImageDraw.Draw(image), policy.padded(6)
    draw.rectangle((patch.x, patch.y, patch.right, patch.bottom), image.getpixel((patch.right + 40, patch.y)))
    draw.text(
        (policy.x - 3, policy.bottom - 1), "HP-4827059", (25, 25, 25), load_font(font_families()[0].bold, 44), "ls"
    )
    pixels = np.array(image)

    lay(pixels, stamp(rng, 400), 1050, 2650)
    return pixels


def characters(pixels: Array, field: Box) -> list[Box]:
    """The letters and digits of a field, from the left, without its punctuation."""
    area = field.padded(4)
    stats = cv2.connectedComponentsWithStats((pixels[area.slices][..., 1] < 140).astype(np.uint8))[2]
    return [Box(x, y, w, h).moved(area.x, area.y) for x, y, w, h, _ in sorted(stats[1:].tolist()) if h > field.h / 2]


def main(folder: Path) -> None:
    bill = draw_bill(np.random.default_rng(SEEDS["bill"]))
    scan = print_and_capture(np.random.default_rng(SEEDS["scan"]), bill, replace(PRINTERS[0], colour=1), SCANNER, DPI)
    forged = JpegSave(quality=84).encode(forge_bill(np.random.default_rng(SEEDS["stamp"]), scan))
    rows, columns = scan.file.pixels.shape[:2]
    for name, jpeg in (("claim-genuine.pdf", scan.file.data), ("claim.pdf", forged)):
        (folder / name).write_bytes(wrap_in_pdf(jpeg, columns, rows, DPI))


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent)
