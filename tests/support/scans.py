"""Generated pages that went through a simulated printer and scanner, from fonts and devices kept out of training."""

from functools import cache

import numpy as np

from forgeguard.synth.capture import make_page
from forgeguard.synth.edits import Sheet


@cache
def sheet(kind="flatbed", seed=0, language="en", dpi=150):
    page = make_page(np.random.default_rng(seed), kind, language, held_out=True, dpi=dpi)
    return Sheet.of(page.file.pixels, digital=kind == "digital")
