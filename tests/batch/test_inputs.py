import os
from pathlib import Path

import pytest

from forgeguard.batch.inputs import find_inputs
from forgeguard.batch.output import Folders, Stamp, locked
from forgeguard.config import Limits
from forgeguard.errors import UsageError
from forgeguard.ingest.document import sha256_of
from tests.support.files import saved

PDF = b"%PDF-1.7"


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def make(*names, content=PDF):
    return [saved(Path(name), content) for name in names]


def folders(*paths, out="out"):
    assigner = Folders(Path(out), Limits())
    inputs, _ = find_inputs([Path(path) for path in paths], Path(out))
    return {str(file.given): str(assigner.assign(file.source, file.mirror)) for file in inputs}


def test_a_folder_gives_its_documents_by_name_or_content_and_counts_the_rest():
    make("in/a.PDF", "in/sub/no extension", "in/दावा 1.txt")
    make("in/empty.jpg", "in/notes.txt", "in/._a.PDF", "in/Thumbs.db", content=b"")
    os.mkfifo("in/pipe")
    inputs, skipped = find_inputs([Path("in")], Path("out"))
    assert [str(file.mirror) for file in inputs] == ["a.PDF", "empty.jpg", "sub/no extension", "दावा 1.txt"]
    assert skipped == 4


def test_no_output_folder_is_taken_for_input():
    make("in/a.pdf", "in/out/b.pdf", "in/older/a.pdf/annotated.pdf")
    Stamp("a.pdf", "").write(Path("in/older/a.pdf"))
    assert folders("in", out="in/out") == {"in/a.pdf": "a.pdf"}
    with pytest.raises(UsageError, match="also the output folder"):
        folders("in", out="in")


def test_links_are_followed_without_looping_and_a_file_named_twice_is_scanned_once():
    make("in/a.pdf", "elsewhere/b.pdf")
    Path("in/loop").symlink_to(".")
    Path("in/more").symlink_to("../elsewhere")
    assert list(folders("in", "in/a.pdf", "./in/")) == ["in/a.pdf", "in/more/b.pdf"]


def test_namesakes_are_told_apart_by_their_folders():
    make("jan/claim.pdf", "feb/claim.pdf", "feb/other.pdf")
    assert folders("jan/claim.pdf", "feb/other.pdf") == {"feb/other.pdf": "other.pdf", "jan/claim.pdf": "claim.pdf"}
    assert all(given == folder for given, folder in folders("jan/claim.pdf", "feb/claim.pdf").items())
    assert all(given == folder for given, folder in folders("jan", "feb").items())


def test_no_report_takes_the_place_of_another_or_of_a_file():
    make("in/a.pdf", "in/A.pdf", "in/index.html", "in/summary.csv/b.pdf", "mine.pdf")
    assigned = [folder.lower() for folder in folders("in").values()]
    assert len(set(assigned)) == len(assigned) >= 3
    assert not {"index.html", "summary.csv"} & {Path(folder).parts[0] for folder in assigned}
    assert folders("mine.pdf", out=".")["mine.pdf"].startswith("mine.pdf~")


def test_a_moved_file_takes_its_folder_back_but_a_namesake_never_takes_it():
    [first] = make("jan/claim.pdf")
    Stamp(str(first.resolve()), sha256_of(first)).write(Path("out/claim.pdf"))
    Path("jan").rename("done")
    make("feb/claim.pdf", content=PDF + b" another")
    assert folders("done") == {"done/claim.pdf": "claim.pdf"}
    assert folders("feb")["feb/claim.pdf"].startswith("claim.pdf~")


def test_somebody_elses_summary_is_not_overwritten():
    make("out/summary.csv")
    with pytest.raises(UsageError, match="not written by ForgeGuard"), locked(Path("out")):
        pass
