import subprocess
import sys

import pytest

from forgeguard.signals import applies
from tests.support.files import claim, printed
from tests.support.pages import page_of


@pytest.mark.parametrize(("made_of", "is_read"), [("image", True), ("mixed", True), ("drawn", False)])
def test_a_signal_that_needs_stored_pixels_skips_a_drawn_page(made_of, is_read):
    assert applies("ocr_content", page_of(printed(), made_of=made_of)) is is_read


def test_a_pictures_scan_never_loads_mupdf(tmp_path):
    script = "import forgeguard, sys; assert forgeguard.scan(sys.argv[1]).pages; assert 'pymupdf' not in sys.modules"
    subprocess.run([sys.executable, "-c", script, claim(tmp_path / "a.jpg")], check=True)
