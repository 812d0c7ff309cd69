import cv2
import pytest
from PIL import ExifTags, Image

import forgeguard
from forgeguard.signals import generated_texture
from tests.support.scans import sheet


def categories(tmp_path, size):
    cv2.imwrite(tmp_path / "page.png", cv2.resize(sheet().rgb, size, interpolation=cv2.INTER_AREA))
    return [finding.category for finding in forgeguard.scan(tmp_path / "page.png", only=["T8"]).findings]


def test_a_scan_that_was_resized_to_a_generators_canvas_is_not_accused(tmp_path):
    assert not categories(tmp_path, (1024, 1536))


@pytest.mark.parametrize(("size", "found"), [((1024, 1536), ["T8"]), ((1024, 1500), [])])
def test_a_generators_canvas_settles_a_doubtful_grain(tmp_path, monkeypatch, size, found):
    monkeypatch.setattr(generated_texture, "texture_odds", lambda page: 0.0)
    assert categories(tmp_path, size) == found


@pytest.mark.parametrize(("make", "found"), [("", ["T8"]), ("Phonemaker", [])])
def test_a_cameras_own_photo_needs_stronger_evidence(tmp_path, monkeypatch, make, found):
    monkeypatch.setattr(generated_texture, "texture_odds", lambda page: 3.0)
    tags = Image.Exif()
    tags[ExifTags.Base.Make] = make
    Image.fromarray(sheet().rgb).save(tmp_path / "photo.jpg", exif=tags)
    assert [finding.category for finding in forgeguard.scan(tmp_path / "photo.jpg", only=["T8"]).findings] == found
