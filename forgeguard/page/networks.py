"""Running a shipped or adapted ONNX network."""

from functools import cache
from pathlib import Path

import onnxruntime

from forgeguard.errors import UsageError
from forgeguard.geometry import Array

EVEN_ODDS = 6.0  # the score that a signal gives where its network is undecided

_threads = 1  # a batch's cores go to its pages, not to one page


def use_threads(count: int) -> None:
    """For every network from now on. The answers are the same for any count."""
    global _threads
    if count != _threads:
        _threads = count
        _session.cache_clear()


def run_network(path: Path, inputs: dict[str, Array]) -> Array:
    return _session(path).run(None, inputs)[0]


def network_metadata(path: Path) -> dict[str, str]:
    return _session(path).get_modelmeta().custom_metadata_map


@cache
def _session(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.inter_op_num_threads = _threads, 1
    options.add_session_config_entry("session.force_spinning_stop", "1")  # or idle threads keep their cores busy
    options.enable_mem_pattern = False  # its plan for each new page size doubles the memory
    options.log_severity_level = 4
    try:
        return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # ONNX Runtime's errors share no narrower base
        raise UsageError(f"cannot load the model {path}: {error}. Run: forgeguard doctor") from None
