from itertools import islice

import numpy as np
import pytest
from PIL import Image

import forgeguard
from forgeguard.geometry import Box
from forgeguard.page.network_input import Trace
from forgeguard.page.networks import run_network
from tests.support.cli import run
from tests.support.scans import sheet

torch = pytest.importorskip("torch")

from forgeguard.train import fit as fitting  # noqa: E402
from forgeguard.train.crops import CropSource  # noqa: E402
from forgeguard.train.network import Localiser  # noqa: E402
from forgeguard.train.sources import RedrawnTile  # noqa: E402


@pytest.fixture
def source():
    tile = Box(200, 400, 256, 128)
    redrawn = RedrawnTile.within(sheet(), tile, 255 - sheet().rgb[tile.slices])
    return CropSource([sheet(), sheet(seed=1)], np.array([0.5, 0.5]), [redrawn])


@pytest.fixture
def genuine(tmp_path):
    Image.fromarray(sheet().rgb).save(tmp_path / "page.jpg", quality=90)
    return tmp_path / "page.jpg"


def test_crops_teach_every_trace(source):
    (planes, colour, traces, weights), _ = source.batch(np.random.default_rng(0), 200, 128, 256)
    assert planes.shape == (200, 3, 128, 256)
    assert colour.shape[2:] == traces.shape[1:] == weights.shape[1:] == (32, 64)
    assert set(np.unique(traces)) == set(Trace)


def test_an_interrupted_training_carries_on_from_its_checkpoint(source, tmp_path, monkeypatch):
    monkeypatch.setattr(fitting, "_SAVE_EVERY", 2)
    checkpoint = tmp_path / "checkpoint.pt"
    list(islice(fitting.fit(Localiser(), source, checkpoint, 4, 0), 2))
    earlier = torch.load(checkpoint)
    model = Localiser()
    assert earlier["step"] == 2
    assert len(list(fitting.fit(model, source, checkpoint, 4, 0))) == 4
    assert torch.load(checkpoint)["step"] == 4
    assert torch.allclose(model.colour.weight, earlier["weights"]["colour.weight"], atol=0.01)


def test_a_localiser_trained_on_your_pages_is_one_that_scan_takes(genuine, tmp_path):
    options = ("--from", genuine, "--generated", 0, "--tiles", 0, "--steps", 10, "--out", tmp_path / "ours")
    assert run("train", "localiser", *options).status == 0
    (tmp_path / "ours.yaml").write_text("localiser: ours/localiser.onnx")
    shipped, ours = forgeguard.scan(genuine), forgeguard.scan(genuine, config=tmp_path / "ours.yaml")
    assert not ours.problems
    assert ours.models["localiser.onnx"] != shipped.models["localiser.onnx"]


def test_a_short_training_already_prefers_upright_text(genuine, tmp_path):
    from forgeguard.page.upright import PATCH_SPAN, text_patch

    assert (
        run("train", "upright", "--from", genuine, "--generated", 0, "--steps", 40, "--out", tmp_path / "o").status == 0
    )
    grey, span = np.ascontiguousarray(sheet().rgb[..., 1]), PATCH_SPAN * sheet().text_height
    patches = np.stack([text_patch(grey, line.box.centre, span) for line in sheet().lines])[:, None]
    upright, sideways = (
        run_network(tmp_path / "o/upright.onnx", {"patches": np.rot90(patches, k, (2, 3)).copy()}) for k in (0, 1)
    )
    assert upright.mean() > sideways.mean()


def test_the_twin_judge_is_trained_from_a_folder(genuine, tmp_path):
    assert (
        run("train", "twins", "--from", genuine, "--generated", 0, "--steps", 10, "--out", tmp_path / "o").status == 0
    )
    assert (tmp_path / "o/twins.onnx").stat().st_size > 1000
