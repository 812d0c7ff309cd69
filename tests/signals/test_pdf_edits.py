"""Edits to a PDF's own text, whichever program made the bill and whichever saved it last."""

from functools import partial

import pymupdf
import pytest

from tests.support import pdfs

ROWS = pdfs.table(0)
AMOUNT = ROWS[3][3]
FORGED = "9" + AMOUNT[1:]


@pytest.fixture(scope="module")
def bills(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bills")
    return {
        "pymupdf": pdfs.by_pymupdf(folder / "pymupdf.pdf", ROWS),
        "ghostscript": pdfs.by_ghostscript(folder / "ghostscript.pdf", ROWS),
        "libreoffice": pdfs.by_libreoffice(folder, [ROWS])[0],
    }


@pytest.fixture
def edit(bills, tmp_path):
    def findings(change, save="rewritten", maker="pymupdf"):
        report = pdfs.scan(pdfs.edited(bills[maker], tmp_path / "edited.pdf", change, save))
        assert not report.problems
        return report.findings

    return findings


def signals(finding):
    return {evidence.signal for evidence in finding.evidence}


@pytest.mark.parametrize(
    ("maker", "way", "save", "old_from"),
    [
        ("libreoffice", pdfs.white_box, "ghostscript", "hidden text"),
        ("libreoffice", pdfs.retyped, "incremental", "earlier revision"),
        ("libreoffice", pdfs.retyped, "qpdf", "quantity times rate"),
        ("ghostscript", pdfs.pasted_picture, "qpdf", "hidden text"),
        ("ghostscript", pdfs.text_box, "incremental", "earlier revision"),
        ("pymupdf", pdfs.brush, "rewritten", "hidden text"),
    ],
)
def test_a_replaced_amount_is_one_finding_with_its_old_value(bills, edit, maker, way, save, old_from):
    value = pdfs.locate(bills[maker], AMOUNT)
    (finding,) = edit(partial(way, value=value, new=FORGED), save, maker)
    assert finding.category == "T2"
    assert finding.box.iou(value.box) > 0.6
    assert (finding.details["old"], finding.details["old_from"]) == (AMOUNT, old_from)
    assert finding.details["new"] == (None if way is pdfs.pasted_picture else FORGED)


def test_covering_one_digit_reports_the_whole_value(bills, edit):
    date = pdfs.locate(bills["pymupdf"], "19/03/2024")
    digit = pdfs.Value("1", pymupdf.Rect(date.rect.tl, date.rect.x0 + 6.4, date.rect.y1), date.origin, date.size)
    (finding,) = edit(partial(pdfs.white_box, value=digit, new="2"))
    assert (finding.details["old"], finding.details["new"]) == ("19/03/2024", "29/03/2024")


def test_a_value_that_squeezes_the_space_after_it_is_still_a_word_of_its_own(bills, edit):
    value = pdfs.locate(bills["pymupdf"], "Meera")

    def widened(page):
        pdfs.white_box(page, value, "")
        size = (value.rect.width + 0.12 * value.size) / pymupdf.get_text_length("12345", "helv", 1)
        page.insert_text(value.origin, "12345", fontsize=size)

    (finding,) = edit(widened)
    assert (finding.details["old"], finding.details["new"]) == ("Meera", "12345")


def test_a_covered_name_is_an_erasure(bills, edit):
    (finding,) = edit(partial(pdfs.white_box, value=pdfs.locate(bills["pymupdf"], "Kulkarni"), new=""))
    assert (finding.category, finding.details["old"]) == ("T4", "Kulkarni")


@pytest.mark.parametrize("save", ["rewritten", "ghostscript"])
def test_a_date_retyped_in_the_same_font_shows_by_its_drawing_order(bills, edit, save):
    value = pdfs.locate(bills["pymupdf"], "19/03/2024")
    (finding,) = edit(partial(pdfs.retyped, value=value, new="27/03/2024"), save)
    assert signals(finding) == {"pdf_odd_value"}
    assert finding.box.iou(value.box) > 0.6


def test_a_value_set_in_place_in_another_font_is_found(tmp_path):
    with pymupdf.open() as document:
        shape = document.new_page().new_shape()
        for x, y, text in pdfs.placed(ROWS):
            shape.insert_text((x, y), text, fontsize=11, fontname="tiro" if text == ROWS[2][2] else "helv")
        shape.commit()
        document.save(tmp_path / "bill.pdf")
    (finding,) = pdfs.scan(tmp_path / "bill.pdf").findings
    assert finding.details["new"] == ROWS[2][2]


@pytest.mark.parametrize("save", ["incremental", "rewritten"])
def test_an_added_row_is_one_insertion(edit, save):
    def add_row(page):
        for x, text in ((60, "Ambulance"), (314, "1"), (380, "4,000.00"), (478, "4,000.00")):
            page.insert_text((x, 440), text, fontsize=11, fontname="tiro")

    (finding,) = edit(add_row, save)
    assert (finding.category, finding.details["new"]) == ("T3", "Ambulance 1 4,000.00 4,000.00")


def test_a_table_row_that_is_merely_drawn_last_is_quiet(tmp_path):
    with pymupdf.open() as document:
        shape = document.new_page().new_shape()
        for x, y, text in sorted(pdfs.placed(ROWS), key=lambda cell: cell[1] == 284):
            shape.insert_text((x, y), text, fontsize=11)
        shape.commit()
        document.save(tmp_path / "bill.pdf")
    assert pdfs.scan(tmp_path / "bill.pdf").verdict == "clear"


def test_a_word_processors_text_box_in_a_font_of_its_own_is_quiet(edit):
    assert edit(lambda page: page.insert_text((400, 134), "Bill No: 4471", fontname="tiro"), "ghostscript") == []


def test_a_template_that_a_program_filled_in_is_quiet(edit):
    def fill_in(page):
        for line, value in enumerate(("UHID 40211", "Bed 12", "Age 61", "Policy 77-1204")):
            page.insert_text((400, 90 + 22 * line), value, fontsize=9, fontname="cour")

    assert edit(fill_in) == []


def test_the_box_follows_a_page_that_is_turned_and_cropped_in_the_same_save(bills, edit):
    value = pdfs.locate(bills["pymupdf"], AMOUNT)

    def change(page):
        pdfs.retyped(page, value, FORGED)
        page.set_cropbox((20, 30, 580, 800))
        page.set_rotation(90)

    (finding,) = edit(change, "incremental")
    x, y = (value.rect.x0 + value.rect.x1) / 2 - 20, (value.rect.y0 + value.rect.y1) / 2 - 30
    assert finding.details["old"] == AMOUNT
    assert finding.box.centre == pytest.approx(((770 - y) * 300 / 72, x * 300 / 72), abs=6)


def test_a_locked_pdf_is_examined_with_its_password(bills, tmp_path):
    locked = pdfs.qpdf(bills["pymupdf"], tmp_path / "locked.pdf", "--encrypt", "open", "own", "256", "--")
    with pymupdf.open(locked) as document:
        document.authenticate("own")
        pdfs.retyped(document[0], pdfs.locate(bills["pymupdf"], AMOUNT), FORGED)
        document.saveIncr()
    (finding,) = pdfs.scan(locked, password="open").findings
    assert finding.details["old_from"] == "earlier revision"


@pytest.mark.parametrize("save", ["incremental", "rewritten"])
def test_what_a_black_bar_hides_is_no_finding_and_stays_out_of_the_report(bills, tmp_path, save):
    name = pdfs.locate(bills["pymupdf"], "Kulkarni").rect
    path = pdfs.edited(bills["pymupdf"], tmp_path / "bar.pdf", lambda page: page.draw_rect(name, fill=(0, 0, 0)), save)
    report = pdfs.scan(path)
    assert report.verdict == "clear"
    assert "plain bar" in report.notes[0]
    assert "Kulkarni" not in report.model_dump_json()


def office_work(page):
    page.insert_text((270, 815), "Page 1 of 3", fontname="cour")
    page.insert_text(
        (120, 500), "DUPLICATE", fontsize=70, fill_opacity=0.2, morph=(pymupdf.Point(120, 500), pymupdf.Matrix(35))
    )
    page.add_highlight_annot(page.search_for(AMOUNT)[0])
    page.add_circle_annot((450, 380, 540, 405))
    page.add_text_annot((540, 300), "Checked 12 items")
    page.draw_rect((55, 250, 530, 270), color=None, fill=(1, 1, 0), fill_opacity=0.4)
    field = pymupdf.Widget()
    field.field_type, field.field_name, field.field_value = pymupdf.PDF_WIDGET_TYPE_TEXT, "claim", "CL 20417"
    field.rect, field.fill_color = pymupdf.Rect(300, 120, 420, 138), pdfs.WHITE
    page.add_widget(field)


@pytest.mark.parametrize("save", ["incremental", "qpdf"])
def test_page_numbers_watermarks_readers_marks_and_form_fields_are_quiet(edit, save):
    assert edit(office_work, save, "ghostscript") == []


def test_merging_linearising_and_compressing_are_quiet(bills, tmp_path):
    merged = pdfs.qpdf("--empty", tmp_path / "merged.pdf", "--linearize", "--pages", *bills.values(), "--")
    assert pdfs.scan(merged).verdict == "clear"
    assert pdfs.scan(pdfs.ghostscript(merged, tmp_path / "small.pdf", "-dPDFSETTINGS=/screen")).verdict == "clear"


def test_a_page_appended_in_a_later_save_is_quiet(bills, edit):
    assert edit(lambda page: page.parent.insert_file(bills["ghostscript"]), "incremental") == []
