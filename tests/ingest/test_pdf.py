from io import BytesIO

import cv2
import numpy as np
import pymupdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from forgeguard.errors import NotExamined, Unreadable
from forgeguard.geometry import Box
from forgeguard.ingest.document import open_document
from tests.support.files import HEIGHT, WIDTH, encoded, printed, saved, scanned_pdf

JPEG = encoded(printed(), "JPEG", quality=85)
DECODED = np.asarray(Image.open(BytesIO(JPEG)))
BILEVEL = Image.fromarray(printed()[..., 0] > 128)


def read(tmp_path, pdf, password=None):
    with open_document(saved(tmp_path / "a.pdf", pdf), password=password) as document:
        return document.page(1), document.shown(1)


def test_a_scanned_page_gives_the_stored_jpeg_in_a_300_dpi_frame(tmp_path):
    page, shown = read(tmp_path, scanned_pdf(JPEG))
    assert np.array_equal(page.pixels, DECODED)
    assert (page.made_of, page.dpi, page.jpeg.grid) == ("image", 150, (0, 0))
    assert shown.shape[:2] == (page.height, page.width) == (2 * HEIGHT, 2 * WIDTH)


@settings(derandomize=True, max_examples=12, deadline=None)
@given(placed=st.sampled_from([0, 90, 180, 270]), rotate=st.sampled_from([0, 90, 180, 270]), crop=st.integers(0, 30))
def test_a_mark_maps_to_where_a_viewer_shows_it_whatever_the_rotation_and_crop(tmp_path_factory, placed, rotate, crop):
    def red_mark(rgb):
        return Box(*cv2.boundingRect(cv2.inRange(rgb, (128, 0, 0), (255, 128, 128))))

    rgb = np.full((301, 203, 3), 255, np.uint8)
    rgb[100:120, 70:110] = (255, 0, 0)
    pdf = pymupdf.open()
    sheet = pdf.new_page(width=120, height=150)
    sheet.insert_image(sheet.rect, stream=encoded(rgb), rotate=placed, keep_proportion=False)
    sheet.set_cropbox((crop, crop / 2, 120 - crop / 3, 150))
    sheet.set_rotation(rotate)
    page, shown = read(tmp_path_factory.mktemp("pdf"), pdf)
    assert page.made_of == "image" and page.to_frame[0, 0] > 0 and page.to_frame[1, 1] > 0
    assert red_mark(page.pixels).transformed(page.to_frame).iou(red_mark(shown)) > 0.85
    assert (
        Box(0, 0, *page.pixels.shape[1::-1]).transformed(page.to_frame).iou(Box(0, 0, page.width, page.height)) > 0.97
    )


def test_an_ocr_layer_a_logo_and_a_footer_leave_the_scan_as_stored_but_show_in_the_picture(tmp_path):
    pdf = scanned_pdf(JPEG)
    pdf[0].insert_text((20, 30), "recognised words of the scan\n" * 25, render_mode=3)
    pdf[0].insert_text((20, 375), "Scanned with a phone")
    pdf[0].insert_image((240, 350, 280, 380), stream=encoded(np.full((30, 40, 3), (0, 0, 255), np.uint8)))
    page, shown = read(tmp_path, pdf)
    assert np.array_equal(page.pixels, DECODED)
    assert shown[1520, 1080].tolist() == [0, 0, 255]


def test_a_scan_in_strips_is_joined_without_resampling(tmp_path):
    pdf = pymupdf.open()
    sheet = pdf.new_page(width=WIDTH / 2, height=HEIGHT / 2)
    for top in range(0, HEIGHT, 128):
        strip = printed()[top : top + 128]
        place = (0, top / 2, WIDTH / 2, (top + len(strip)) / 2)
        sheet.insert_image(place, stream=encoded(strip, "JPEG", quality=85), keep_proportion=False)
    page, _ = read(tmp_path, pdf)
    assert page.made_of == "image" and page.jpeg
    assert np.abs(page.pixels - DECODED.astype(int)).mean() < 0.05


@pytest.mark.parametrize(
    "picture",
    [BILEVEL, Image.fromarray(printed()).convert("RGBA"), Image.fromarray(printed()).quantize()],
    ids=["CCITT", "JPEG 2000", "palette"],
)
def test_other_codings_give_their_stored_pixels(tmp_path, picture):
    page, _ = read(tmp_path, encoded(picture, "PDF"))
    assert page.made_of == "image" and np.array_equal(page.pixels, np.asarray(picture.convert("RGB")))


def test_a_cmyk_scan_is_not_inverted(tmp_path):
    page, _ = read(tmp_path, encoded(Image.fromarray(printed()).convert("CMYK"), "PDF"))
    assert page.made_of == "image" and np.corrcoef(page.pixels[..., 1].ravel(), printed()[..., 1].ravel())[0, 1] > 0.9


def test_a_scan_stored_as_a_stencil_is_black_on_white(tmp_path):
    pdf = scanned_pdf(JPEG)
    image = pdf[0].get_images()[0][0]
    pdf.update_object(image, f"<</Subtype/Image/Width {WIDTH}/Height {HEIGHT}/ImageMask true/BitsPerComponent 1>>")
    pdf.update_stream(image, BILEVEL.tobytes())
    assert np.array_equal(read(tmp_path, pdf)[0].pixels, np.asarray(BILEVEL.convert("RGB")))


def test_text_as_a_mask_over_a_small_colour_picture_is_rendered(tmp_path):
    pdf = scanned_pdf(encoded(np.full((100, 75, 3), 230, np.uint8)))
    text = np.dstack([np.zeros_like(printed()), 255 - np.asarray(BILEVEL.convert("L"))])
    pdf[0].insert_image(pdf[0].rect, stream=encoded(text))
    page, shown = read(tmp_path, pdf)
    assert page.made_of == "layered" and np.array_equal(page.pixels, shown) and page.pixels.min() < 30


@pytest.mark.parametrize(("background", "made_of"), [(None, "drawn"), (JPEG, "mixed")], ids=["plain", "letterhead"])
def test_a_typeset_page_is_rendered(tmp_path, background, made_of):
    pdf = scanned_pdf(background) if background else pymupdf.open()
    (pdf[0] if background else pdf.new_page(width=290, height=386)).insert_text((20, 30), "A line of the letter\n" * 20)
    page, shown = read(tmp_path, pdf)
    assert page.made_of == made_of and np.array_equal(page.pixels, shown)


def test_a_scan_whose_stream_is_broken_is_not_taken_for_blank_paper(tmp_path):
    content = bytearray(scanned_pdf(encoded(printed())).tobytes(deflate=True))
    content[len(content) // 2 : len(content) // 2 + 4000] = b"\xff" * 4000
    with pytest.raises(NotExamined, match="damaged"):
        read(tmp_path, bytes(content))


def test_a_forms_values_are_on_the_page(tmp_path):
    pdf, field = pymupdf.open(), pymupdf.Widget()
    field.field_type, field.field_name, field.field_value = pymupdf.PDF_WIDGET_TYPE_TEXT, "amount", "4,250"
    field.rect = pymupdf.Rect(10, 10, 90, 30)
    pdf.new_page(width=100, height=100).add_widget(field)
    assert read(tmp_path, pdf)[0].pixels.min() < 50


def test_an_absurd_page_keeps_its_frame_but_is_rendered_small(tmp_path):
    pdf = pymupdf.open()
    pdf.new_page(width=14_400, height=14_400).insert_text((500, 500), "Bill", fontsize=400)
    page, _ = read(tmp_path, pdf)
    assert page.width == 60_000 and page.pixels.size / 3 < 19e6
    assert Box(0, 0, *page.pixels.shape[1::-1]).transformed(page.to_frame) == Box(0, 0, 60_000, 60_000)


def test_only_a_users_password_locks_a_pdf(tmp_path):
    def locked(**passwords):
        return scanned_pdf(JPEG).tobytes(encryption=pymupdf.PDF_ENCRYPT_AES_256, owner_pw="owner", **passwords)

    assert np.array_equal(read(tmp_path, locked(), password="another file's")[0].pixels, DECODED)
    assert np.array_equal(read(tmp_path, locked(user_pw="गुप्त"), password="गुप्त")[0].pixels, DECODED)
    with pytest.raises(Unreadable, match="needs a password"):
        read(tmp_path, locked(user_pw="secret"))
    with pytest.raises(Unreadable, match="does not open it"):
        read(tmp_path, locked(user_pw="secret"), password="wrong")
