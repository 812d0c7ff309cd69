import pytest
from PIL import Image

pytest.importorskip("torch")

from forgeguard.page.networks import network_metadata  # noqa: E402
from forgeguard.train.plan import Plan  # noqa: E402
from forgeguard.train.words.recipes import RECIPES  # noqa: E402
from tests.support.scans import sheet  # noqa: E402


def test_a_recipe_turns_the_users_pages_into_a_versioned_model_and_tells_what_it_left_out(tmp_path):
    (tmp_path / "own").mkdir()
    Image.fromarray(sheet().rgb[:600]).save(tmp_path / "own" / "scan.png")
    Image.fromarray(sheet().rgb[:600]).convert("L").point(lambda v: 255 * (v > 150)).save(tmp_path / "own" / "fax.png")
    told = []
    plan = Plan(tmp_path / "out", steps=2, sources=[tmp_path / "own"], tell=told.append)
    written = RECIPES["patch-3"](plan, lambda items, *_: iter(items))
    assert list((tmp_path / "out").iterdir()) == [written] == [tmp_path / "out" / "patch-3.onnx"]
    assert network_metadata(written) == {"word_model_version": "1", "reader": "pixels"}
    assert told == ["Left out 1 of 2 pages, which are digital, 1-bit or without words."]
