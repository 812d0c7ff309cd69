from io import BytesIO

import cv2
import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageOps

from forgeguard.errors import NotExamined
from forgeguard.ingest.document import open_document
from tests.support.files import HEIGHT, WIDTH, encoded, printed, saved

pillow_heif.register_heif_opener()
PAGE = Image.fromarray(printed())
GREY = np.asarray(PAGE.convert("L"))


def page_of(tmp_path, content, number=1):
    with open_document(saved(tmp_path / "दावा 1.JPG", content)) as document:  # the name says nothing of the format
        return document.page(number)


def difference(page, grey=GREY):
    return np.abs(cv2.cvtColor(page.pixels, cv2.COLOR_RGB2GRAY) - grey.astype(float)).mean()


def ink_on_nothing():
    return Image.fromarray(np.dstack([np.zeros_like(printed()), 255 - GREY]))


@pytest.mark.parametrize(
    ("save", "tolerance"),
    [
        pytest.param(lambda: encoded(PAGE, "JPEG", quality=95, progressive=True), 2, id="progressive JPEG"),
        pytest.param(lambda: encoded(PAGE.convert("CMYK"), "JPEG", quality=95), 2, id="CMYK JPEG"),
        pytest.param(lambda: encoded(GREY, "JPEG", quality=95), 2, id="grey JPEG"),
        pytest.param(lambda: encoded(PAGE, "MPO", quality=95, save_all=True, append_images=[PAGE]), 2, id="MPO"),
        pytest.param(lambda: encoded(GREY.astype(np.uint16) * 257), 0, id="16-bit grey PNG"),
        pytest.param(
            lambda: cv2.imencode(".png", printed()[..., ::-1].astype(np.uint16) * 257)[1], 0.1, id="48-bit PNG"
        ),
        pytest.param(lambda: encoded(PAGE.quantize()), 2, id="palette PNG"),
        pytest.param(lambda: encoded(ink_on_nothing()), 0.1, id="alpha PNG"),
        pytest.param(lambda: encoded(PAGE, "TIFF", compression="tiff_lzw"), 0.1, id="TIFF"),
        pytest.param(lambda: encoded(PAGE, "WEBP", quality=95), 2, id="WebP"),
        pytest.param(lambda: encoded(PAGE, "BMP"), 0.1, id="BMP"),
        pytest.param(lambda: encoded(GREY, "GIF"), 0, id="GIF"),
        pytest.param(lambda: encoded(PAGE, "HEIF", quality=70, enc_params={"preset": "ultrafast"}), 3, id="HEIC"),
    ],
)
def test_every_format_gives_the_same_page(tmp_path, save, tolerance):
    page = page_of(tmp_path, save())
    assert (page.width, page.height, page.pixels.dtype) == (WIDTH, HEIGHT, np.uint8)
    assert difference(page) <= tolerance


@pytest.mark.parametrize("format", ["JPEG", "PNG", "TIFF"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_page_is_turned_as_a_viewer_turns_it(tmp_path, format, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    content = encoded(PAGE.crop((0, 0, 203, 101)), format, exif=exif)
    shown = np.asarray(ImageOps.exif_transpose(Image.open(BytesIO(content))))
    page = page_of(tmp_path, content)
    assert np.array_equal(page.pixels, shown) and (page.height, page.width) == shown.shape[:2]
    assert np.array_equal(page.to_frame, np.eye(3))


@pytest.mark.parametrize("orientation", range(1, 9))
def test_the_jpeg_table_and_grid_turn_with_the_pixels(tmp_path, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    lopsided = (np.arange(64).reshape(8, 8) // 2 + 10).ravel().tolist()
    noise = np.random.default_rng(0).integers(90, 170, (101, 203), np.uint8)
    page = page_of(tmp_path, encoded(noise, "JPEG", qtables=[lopsided], exif=exif))
    x, y = np.add(page.jpeg.grid, 16)
    steps = cv2.dct(page.pixels[y : y + 8, x : x + 8, 0] - 128.0) / page.jpeg.table
    assert np.abs(steps - steps.round()).max() < 0.1 < np.abs(steps).max()


def test_a_fax_tiff_gives_each_of_its_pages(tmp_path):
    sheets = [Image.fromarray(printed(seed)[..., 0] > 128) for seed in range(3)]
    content = encoded(sheets[0], "TIFF", compression="group4", save_all=True, append_images=sheets[1:], dpi=(200, 200))
    with open_document(saved(tmp_path / "fax.tif", content)) as document:
        assert document.page_count == 3
        for number in (3, 1, 2):
            assert difference(document.page(number), np.asarray(sheets[number - 1].convert("L"))) == 0
        assert document.page(1).dpi == 200


@pytest.mark.parametrize("format", ["JPEG", "PNG", "BMP"])
def test_a_picture_that_is_cut_short_is_not_examined(tmp_path, format):
    content = encoded(PAGE, format)
    with pytest.raises(NotExamined, match="cut short. Ask the sender"):
        page_of(tmp_path, content[: len(content) // 2])


def test_a_small_preview_of_a_jpeg_is_decoded_small(tmp_path):
    with open_document(saved(tmp_path / "a.jpg", encoded(PAGE, "JPEG"))) as document:
        assert 200 <= max(document.shown(1, 200).shape) < 400
        assert document.shown(1).shape == (HEIGHT, WIDTH, 3)


def test_every_picture_in_a_heic_is_a_page(tmp_path):
    light, dark = (Image.new("RGB", (64, 48), (shade,) * 3) for shade in (220, 40))
    content = encoded(light, "HEIF", save_all=True, append_images=[dark], primary_index=1)
    assert [page_of(tmp_path, content, number).pixels.mean() > 128 for number in (1, 2)] == [True, False]


@pytest.mark.parametrize("kind", ["GIF", "AVIF"])
def test_an_animations_later_frames_are_a_problem(tmp_path, kind):
    light, dark = (Image.new("RGB", (64, 48), (shade,) * 3) for shade in (220, 40))
    with open_document(saved(tmp_path / "a", encoded(light, kind, save_all=True, append_images=[dark]))) as document:
        assert "animation" in document.problems[0]
