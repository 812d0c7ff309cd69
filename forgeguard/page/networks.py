"""Running a shipped or adapted ONNX network."""

from functools import cache
from pathlib import Path

import onnxruntime

from forgeguard.errors import UsageError
from forgeguard.geometry import Array

EVEN_ODDS = 6.0  # the score that a signal gives where its network is undecided


def run_network(path: Path, inputs: dict[str, Array]) -> Array:
    return _session(path).run(None, inputs)[0]


@cache
def _session(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1  # the cores go to pages, not to one page
    options.enable_mem_pattern = False  # its plan for each new page size doubles the memory
    options.log_severity_level = 4
    try:
        return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # ONNX Runtime's errors share no narrower base
        raise UsageError(f"cannot load the model {path}: {error}. Run: forgeguard doctor") from None
