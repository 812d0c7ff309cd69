import pytest

from forgeguard.config import load_config
from forgeguard.page import ocr
from tests.support.pages import page_of
from tests.support.print_shop import printed, scanned
from tests.support.scans import sheet


def languages_asked(monkeypatch, rgb, lang="eng+hin"):
    asked = []
    monkeypatch.setattr(ocr, "recognise", lambda picture, languages, *rest: asked.append(languages) or "")
    ocr.words(page_of(rgb, load_config().narrowed(None, lang)))
    return asked


@pytest.mark.parametrize("kind", ["flatbed", "phone"])
def test_a_hindi_page_is_read_in_hindi(monkeypatch, kind):
    assert languages_asked(monkeypatch, sheet(kind, language="hi").rgb) == ["eng+hin"]


@pytest.mark.parametrize(("lang", "used"), [("eng+hin", "eng"), ("kor+hin+eng", "kor+eng"), ("hin+eng",) * 2])
def test_a_page_without_devanagari_is_spared_hindi_unless_that_comes_first(monkeypatch, lang, used):
    assert languages_asked(monkeypatch, scanned(printed()), lang) == [used]
