import time
from pathlib import Path

import pytest

from tests.support import cli

FAULTY = Path(cli.__file__).parent / "faults"


class Faults:
    def __init__(self, folder):
        self.folder = folder

    def set(self, name, fault=""):
        (self.folder / name).write_text(fault)

    def clear(self):
        for path in self.folder.iterdir():
            path.unlink()

    def begun(self):
        """Each page that was begun, as "a.pdf.2", with its worker's and its child's process ids."""
        log = self.folder / "log"
        lines = log.read_text().splitlines() if log.exists() else []
        return {page: (int(worker), int(child)) for page, worker, child in (line.rsplit(" ", 2) for line in lines)}

    @staticmethod
    def until(condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.05)


@pytest.fixture
def faults(tmp_path, monkeypatch):
    """Also makes the test's own folder the current one."""
    (tmp_path / "faults").mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FAULTS", str(tmp_path / "faults"))
    monkeypatch.setenv("PYTHONPATH", str(FAULTY))
    monkeypatch.syspath_prepend(FAULTY)
    return Faults(tmp_path / "faults")
