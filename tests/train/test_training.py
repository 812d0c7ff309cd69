import json
from dataclasses import replace
from itertools import islice

import cv2
import numpy as np
import pytest
from PIL import Image

import forgeguard
from forgeguard.assets import MODELS
from forgeguard.errors import UsageError
from forgeguard.geometry import Box
from forgeguard.page.network_input import Trace, network_input
from forgeguard.page.networks import run_network
from forgeguard.results import Category
from forgeguard.synth.edits import Materials, Sheet, forge
from tests.support.cli import run
from tests.support.scans import sheet

torch = pytest.importorskip("torch")

from forgeguard.train import fit as fitting  # noqa: E402
from forgeguard.train.courses import COURSES  # noqa: E402
from forgeguard.train.crops import CropSource, Diet  # noqa: E402
from forgeguard.train.dense import shipped_model  # noqa: E402
from forgeguard.train.export import export_dense  # noqa: E402
from forgeguard.train.generated import _payment_screen  # noqa: E402
from forgeguard.train.learner import Learner  # noqa: E402
from forgeguard.train.network import Localiser  # noqa: E402
from forgeguard.train.plan import Plan  # noqa: E402
from forgeguard.train.quantise import store_as_bytes  # noqa: E402
from forgeguard.train.redrawn import redrawn_tile  # noqa: E402

SMALL = Box(0, 0, 256, 128)
COURSE = replace(COURSES["localiser"], window=SMALL)
CPU = torch.device("cpu")


@pytest.fixture
def source():
    rng = np.random.default_rng(0)
    redrawn = [redrawn_tile(sheet(), SMALL, rng, lambda rgb, model: 255 - rgb) for _ in range(4)]
    screen = Sheet.of(_payment_screen(rng), digital=True)
    return CropSource([sheet(), sheet(seed=1), screen], np.array([0.45, 0.45, 0.1]), redrawn)


@pytest.fixture
def genuine(tmp_path):
    Image.fromarray(sheet().rgb).save(tmp_path / "page.jpg", quality=90)
    return tmp_path / "page.jpg"


def test_crops_teach_every_trace(source):
    planes, colour, traces, weights = source.batch(np.random.default_rng(0), 250, SMALL)
    assert planes.shape == (250, 3, 128, 256)
    assert colour.shape[2:] == traces.shape[1:] == weights.shape[1:] == (32, 64)
    assert set(np.unique(traces)) == set(Trace)


def test_a_wholly_generated_crop_is_followed_by_its_original_through_the_same_channel():
    rng = np.random.default_rng(0)
    unchanged = [redrawn_tile(sheet(), SMALL, rng, lambda rgb, model: rgb) for _ in range(3)]
    tiles = [replace(tile, pixels=tile.sheet.rgb[tile.area.slices]) for tile in unchanged]
    source = CropSource([sheet()], np.ones(1), tiles, diet=Diet(redrawn=1, wholly_generated=True))
    planes, _, traces, _ = source.batch(rng, 40, Box(0, 0, 128, 64))
    assert (traces[::2] == Trace.GENERATED).all() and (traces[1::2] == Trace.NONE).all()
    assert np.mean((planes[::2] == planes[1::2]).all(axis=(1, 2, 3))) > 0.6  # a few originals are denoised


@pytest.mark.parametrize("seed", range(8))
def test_a_redrawn_tile_lies_exactly_on_its_original(seed):
    tile = redrawn_tile(sheet(), SMALL, np.random.default_rng(seed), lambda rgb, model: rgb)
    differs = np.abs(tile.pixels.astype(int) - tile.sheet.rgb[tile.area.slices]).max(axis=2) > 60
    for line in tile.retyped:
        differs[line.box.padded(6).slices] = False
    assert differs.mean() < 0.002


def test_an_interrupted_training_carries_on_from_its_checkpoint(source, tmp_path, monkeypatch):
    monkeypatch.setattr(fitting, "_SAVE_EVERY", 2)
    checkpoint = tmp_path / "checkpoint.pt"
    list(islice(fitting.fit(Learner(Localiser(), CPU), COURSE, [source], checkpoint, 4, 0), 2))
    earlier = torch.load(checkpoint)
    learner = Learner(Localiser(), CPU)
    assert earlier["step"] == 2
    assert len(list(fitting.fit(learner, COURSE, [source], checkpoint, 4, 0))) == 4
    assert torch.load(checkpoint)["step"] == 4
    assert torch.allclose(learner.average.colour.weight, earlier["weights"]["colour.weight"], atol=0.01)


def test_another_networks_checkpoint_is_refused_and_kept(source, tmp_path):
    checkpoint = tmp_path / "checkpoint.pt"
    torch.save({"weights": {"other": torch.zeros(1)}, "step": 7}, checkpoint)
    with pytest.raises(UsageError, match="not a checkpoint of this network"):
        list(fitting.fit(Learner(Localiser(), CPU), COURSE, [source], checkpoint, 9, 0))
    assert torch.load(checkpoint)["step"] == 7


@pytest.mark.parametrize("name", list(COURSES))
def test_each_dense_network_answers_the_same_after_export(name, tmp_path):
    torch.manual_seed(0)
    model = COURSES[name].build(False)
    planes, colour = (part[None].astype(np.float32) for part in network_input(sheet().rgb[400:560, 200:392]))
    with torch.no_grad():
        logits = model.eval()(torch.from_numpy(planes), torch.from_numpy(colour))
    export_dense(model, tmp_path / "model.onnx")
    store_as_bytes(tmp_path / "model.onnx")
    chances = run_network(tmp_path / "model.onnx", {"planes": planes, "colour": colour})
    assert np.allclose(np.log(chances), logits.log_softmax(1), atol=0.05)
    weights = sum(weight.numel() for weight in model.parameters())
    assert (tmp_path / "model.onnx").stat().st_size < 2.5 * weights


def test_the_shipped_localiser_is_its_checkpoint_in_integers(source):
    planes, colour = (part.astype(np.float32) for part in source.batch(np.random.default_rng(0), 12, SMALL)[:2])
    with torch.no_grad():
        exact = shipped_model("localiser")(torch.from_numpy(planes), torch.from_numpy(colour)).softmax(1).numpy()
    inputs = ({"planes": p[None], "colour": c[None]} for p, c in zip(planes, colour, strict=True))
    shipped = np.concatenate([run_network(MODELS / "localiser.onnx", crop) for crop in inputs])
    assert exact[:, Trace.NONE].min() < 0.1
    assert np.abs(shipped - exact)[:, Trace.NONE].mean() < 0.01


@pytest.mark.parametrize("with_known", [False, True])
def test_adapting_writes_a_config_that_scan_takes(genuine, tmp_path, with_known):
    forgery = forge(sheet(), Category.T3, np.random.default_rng(0), Materials())
    (tmp_path / "known/files").mkdir(parents=True)
    Image.fromarray(forgery.rgb).save(tmp_path / "known/files/a.jpg")
    box, page = forgery.boxes[0], sheet().box
    label = {"category": "T3", "boxes": [[box.x / page.w, box.y / page.h, box.w / page.w, box.h / page.h]]}
    (tmp_path / "known/labels.json").write_text(json.dumps({"a.jpg": label}))
    options = ("--from", genuine, "--generated", 0, "--tiles", 0, "--steps", 10, "--out", tmp_path / "ours")
    assert run("train", "adapt", *options, *("--known", tmp_path / "known") * with_known).status == 0
    report = forgeguard.scan(genuine, config=tmp_path / "ours/adapted.yaml")
    assert report.verdict == "clear"
    assert report.models["localiser.onnx"] != forgeguard.scan(genuine).models["localiser.onnx"]


def test_a_known_forgery_is_taught_where_its_label_says(tmp_path):
    from forgeguard.evaluate.labels import Label, Truth
    from forgeguard.train.known import known_crops

    rgb = sheet().rgb.copy()
    rgb[600:640, 300:420] = (255, 0, 0)
    Image.fromarray(np.rot90(rgb)).save(tmp_path / "sideways.png")
    rows, columns = rgb.shape[:2]
    truth = Truth(Category.T4, (600 / rows, 1 - 420 / columns, 40 / rows, 120 / columns), 1)
    crops = known_crops([Label("sideways.png", tmp_path / "sideways.png", (truth,), {})])
    pixels, traces, _ = next(crops.endless(np.random.default_rng(0), SMALL))
    taught = pixels[2::4, 2::4][traces == Trace.ERASED].astype(int)
    assert np.mean(taught[:, 0] - taught[:, 1] > 100) > 0.8


def test_adapting_without_documents_says_what_it_needs(tmp_path):
    refused = run("train", "adapt", "--out", tmp_path / "ours")
    assert refused.status == 2
    assert "--from" in refused.stderr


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


def generator(rgb, *_):
    return cv2.GaussianBlur(rgb, (0, 0), 2)


@pytest.fixture
def trained(genuine, tmp_path, monkeypatch):
    """Runs a recipe on the genuine page, with `generator` in the autoencoder's place."""
    monkeypatch.setattr("forgeguard.train.dense.round_trip", generator)
    (tmp_path / "ours").mkdir()
    return lambda recipe, **size: recipe(
        Plan(tmp_path / "ours", sources=[genuine], **size), lambda items, *_: iter(items)
    )


def test_the_texture_judge_learns_what_a_generator_does_to_print(trained):
    from forgeguard.page.texture import TEXTURE_WINDOW, texture_features
    from forgeguard.train.recipes import train_texture

    model = trained(train_texture, steps=300, tiles=30)
    unseen = sheet(seed=1).rgb[TEXTURE_WINDOW.moved(200, 400).slices]
    features = np.stack([texture_features(rgb) for rgb in (unseen, generator(unseen))])
    scanned, generated = run_network(model, {"features": features})
    assert generated > max(scanned, 0) + 2


def test_the_field_judge_learns_to_tell_a_redrawn_word(trained):
    from forgeguard.page.field_grain import beside, grain_of, is_wordlike, mean_grain
    from forgeguard.train.recipes import train_fields

    model = trained(train_fields, steps=40, tiles=20)
    unseen = sheet(seed=1)
    word, *others = [word.box.padded(5) for line in unseen.lines for word in line.words if is_wordlike(word.box)][::9]
    usual = mean_grain(unseen.rgb, others)
    features = np.stack([beside(grain_of(rgb, word), usual) for rgb in (unseen.rgb, generator(unseen.rgb))])
    untouched, redrawn = run_network(model, {"features": features})
    assert (redrawn > np.maximum(untouched, 0)).all()
