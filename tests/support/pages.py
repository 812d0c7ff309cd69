"""Pages for tests, made from arrays with no file behind them."""

from pathlib import Path

import numpy as np

from forgeguard.config import load_config
from forgeguard.ingest.source import SourceFile, SourcePage
from forgeguard.page import Page


def page_of(rgb, config=None, **source_fields):
    file = SourceFile(Path("page.png"), "0" * 64, "PNG", b"")
    rows, columns = rgb.shape[:2]
    return Page(SourcePage(file, 1, columns, rows, rgb, np.eye(3), **source_fields), config or load_config())
