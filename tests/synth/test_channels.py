import io
import json

import numpy as np
import pytest
from PIL import Image

from forgeguard.errors import UsageError
from forgeguard.ingest.document import open_document
from forgeguard.synth.channels import CHANNELS, Channel, JpegSave, load_tables, random_channel, wrap_in_pdf
from tests.support.blots import blot_page, find_blot


@pytest.mark.parametrize("name", CHANNELS)
def test_a_box_follows_its_pixels_and_the_file_decodes_to_them(name):
    page, box = blot_page()
    for seed in range(6):
        sent = random_channel(np.random.default_rng(seed), name).apply(page)
        assert box.transformed(sent.matrix).iou(find_blot(sent.pixels)) > 0.9
        assert np.array_equal(Image.open(io.BytesIO(sent.data)), sent.pixels)


def test_a_crop_spares_the_box_to_keep():
    page, box = blot_page()
    sent = Channel("cropped", trim=(0.4, 0.4, 0.4, 0.4)).apply(page, keep=box)
    assert find_blot(sent.pixels).area == box.area


def test_a_real_table_is_the_one_in_the_saved_file(tmp_path):
    (tmp_path / "tables.json").write_text(json.dumps([list(range(1, 65))]))
    [table] = load_tables(tmp_path / "tables.json")
    saved = Image.open(io.BytesIO(JpegSave(table=table).encode(blot_page()[0])))
    assert list(saved.quantization[0]) == list(range(1, 65))


@pytest.mark.parametrize("content", ["", "{}", "[]", "[[1, 2]]", json.dumps([[0] * 64]), json.dumps([[255] * 64])])
def test_a_bad_table_file_is_named(tmp_path, content):
    (tmp_path / "tables.json").write_text(content)
    with pytest.raises(UsageError, match="tables.json"):
        load_tables(tmp_path / "tables.json")


def test_wrapping_in_a_pdf_keeps_the_jpeg_as_it_was(tmp_path):
    sent = Channel("resaved", saves=(JpegSave(80),)).apply(blot_page()[0])
    (tmp_path / "page.pdf").write_bytes(wrap_in_pdf(sent.data, *sent.pixels.shape[1::-1]))
    assert sent.data in (tmp_path / "page.pdf").read_bytes()
    with open_document(tmp_path / "page.pdf") as document:
        assert np.array_equal(document.page(1).pixels, sent.pixels)
