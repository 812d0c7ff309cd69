import cv2
import numpy as np
import pytest

torch = pytest.importorskip("torch")

from forgeguard.train.edges import EdgeAttention, EdgeConcatenation, edge_layers  # noqa: E402


@pytest.mark.parametrize("step", [1, 4])
def test_attention_raises_each_pictures_three_channels_with_the_strongest_edges(step):
    torch.manual_seed(0)
    contrast = torch.tensor([[1, 8, 2, 16, 0, 4], [16, 0, 8, 1, 4, 2]])[:, :, None, None]
    features = 100 + torch.rand(2, 6, 40, 56) * contrast
    gain = (EdgeAttention(6, step)(features) / features).mean((2, 3))
    assert torch.allclose(gain, torch.tensor([[1, 2.5, 1, 2.5, 1, 2.5], [2.5, 1, 2.5, 1, 2.5, 1]]))


def test_concatenation_appends_each_channels_sobel_magnitude():
    picture = np.random.default_rng(0).random((9, 13, 3), np.float32)
    across, down = (cv2.Sobel(picture, -1, x, 1 - x, borderType=cv2.BORDER_CONSTANT) for x in (1, 0))
    joined = EdgeConcatenation(3, 3)(torch.from_numpy(picture).permute(2, 0, 1)[None])[0].permute(1, 2, 0)
    assert np.allclose(joined, np.dstack([picture, np.hypot(across, down)]), atol=1e-3)


def test_the_emphasis_is_learnt_and_blank_paper_gives_finite_gradients():
    layers, blank = edge_layers(8, 2), torch.ones(2, 8, 16, 16, requires_grad=True)
    layers(blank).sum().backward()
    assert layers[0].emphasis.grad > 0
    assert blank.grad.isfinite().all()


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_exported_layers_agree_with_torch_at_any_size(tmp_path):
    import onnxruntime

    torch.manual_seed(0)
    layers, path = edge_layers(8, 2), tmp_path / "edges.onnx"
    axes = {"features": {0: "batch", 2: "rows", 3: "columns"}}
    torch.onnx.export(layers, torch.rand(1, 8, 16, 16), path, input_names=["features"], dynamic_axes=axes, dynamo=False)
    session = onnxruntime.InferenceSession(path)
    for shape in [(3, 8, 37, 21), (1, 8, 64, 128)]:
        features = torch.rand(shape)
        assert np.allclose(session.run(None, {"features": features.numpy()})[0], layers(features).detach(), atol=1e-4)
    assert session.run(None, {"features": np.ones((1, 8, 1, 2), np.float32)})[0].shape == (1, 10, 1, 2)
