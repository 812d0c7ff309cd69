import json

import pytest

from forgeguard.errors import UsageError
from forgeguard.evaluate.labels import WHOLE_PAGE, Truth, read_labels
from forgeguard.results import Category

BOX = [0.1, 0.2, 0.3, 0.1]


def read(folder, content, encoding="utf-8"):
    (folder / "files").mkdir()
    (folder / "files" / "a.png").write_bytes(b"a")
    (folder / "labels.json").write_text(content if isinstance(content, str) else json.dumps(content), encoding)
    return read_labels(folder)


def full(**entry):
    return {"labels_version": 1, "files": [entry]}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_short_form_takes_other_keys_as_tags(tmp_path, encoding):
    [label] = read(tmp_path, {"a.png": {"category": "t2", "boxes": [BOX], "channel": "chat", "method": None}}, encoding)
    assert label.truths == (Truth(Category.T2, tuple(BOX), None),)
    assert (label.tags, label.document) == ({"channel": "chat"}, "a.png")


def test_the_full_form_takes_pages_categories_and_a_path(tmp_path):
    forgeries = [{"category": "T2", "boxes": [BOX]}, {"category": "T8", "page": 3}]
    [label] = read(tmp_path, full(path=str(tmp_path / "files/a.png"), forgeries=forgeries, tags={"document": 7}))
    assert label.truths == (Truth(Category.T2, tuple(BOX), 1), Truth(Category.T8, WHOLE_PAGE, 3))
    assert label.document == "7"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ({"a.png": {"category": "T2", "boxes": [[10, 20, 30, 40]]}}, r"a.png > boxes\[0\]: .* fractions"),
        ({"a.png": {"category": "T10"}}, "a.png > category"),
        ({"a.png": {"category": "T2"}}, "a.png: T2 needs 'boxes'"),
        ({"a.png": {"category": None, "boxes": [BOX]}}, "a.png: has boxes but no category"),
        ({"a.png": {"Category": "T8"}}, "a.png > category: Field required"),
        ({"b.png": {"category": None}}, "b.png: there is no file"),
        ('{"a.png": {"category": null}, "a.png": {"category": "T8"}}', "'a.png' is given twice"),
        ('{"a.png":\n{"category": None}}', "line 2 column 14"),
        ({}, "no file is labelled"),
        (full(file="a.png", forgeries=[{"category": "T8", "page": 0}]), r"files\[0\] > forgeries\[0\] > page"),
        (full(file="a.png", forgeries=[], sha256="0" * 64), "has changed since it was labelled"),
        ({"labels_version": 2, "files": []}, "labels_version"),
    ],
)
def test_a_mistake_is_named_with_its_place(tmp_path, content, message):
    with pytest.raises(UsageError, match=message):
        read(tmp_path, content)
