import numpy as np

from forgeguard.page.networks import use_threads
from forgeguard.page.traces import traces
from tests.support.pages import page_of
from tests.support.scans import sheet


def test_a_networks_answer_does_not_depend_on_its_threads():
    page = page_of(sheet().rgb[:400, :600].copy())
    alone = traces(page).chances
    use_threads(3)
    try:
        assert np.array_equal(traces(page).chances, alone)
    finally:
        use_threads(1)
