import pytest

from forgeguard.errors import UsageError
from forgeguard.synth import fonts


@pytest.mark.parametrize(
    ("script", "style"), [("latin", "print"), ("latin", "handwriting"), ("devanagari", "print"), ("hangul", "print")]
)
def test_held_out_fonts_are_never_training_fonts(script, style):
    assert set(fonts.font_paths(script, style)).isdisjoint(fonts.font_paths(script, style, held_out=True))


def test_a_script_without_fonts_names_the_package_to_install(monkeypatch):
    monkeypatch.setattr(fonts, "_installed", dict)
    with pytest.raises(UsageError, match="apt-get install fonts-nanum"):
        fonts.font_families.__wrapped__("hangul")


def test_every_devanagari_face_forms_conjuncts():
    for path in fonts.font_paths("devanagari") + fonts.font_paths("devanagari", held_out=True):
        font = fonts.load_font(path, 60)
        assert font.getlength("क्र") < font.getlength("क") + font.getlength("र") / 2, path
