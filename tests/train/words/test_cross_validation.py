import numpy as np
import pytest
from sklearn.metrics import balanced_accuracy_score, f1_score

torch = pytest.importorskip("torch")

from forgeguard.errors import UsageError  # noqa: E402
from forgeguard.evaluate.metrics import figure  # noqa: E402
from forgeguard.train.words.bootstrap import Scores, means  # noqa: E402
from forgeguard.train.words.cross_validation import CrossValidation, Trial  # noqa: E402
from forgeguard.train.words.models import Model  # noqa: E402
from forgeguard.train.words.store import Store  # noqa: E402
from forgeguard.train.words.word_set import WordSet  # noqa: E402

DOCUMENTS = np.random.default_rng(0).integers(0, 12, 60)
WORDS = WordSet(
    DOCUMENTS.astype(np.uint8)[:, None, None, None] * np.ones((1, 2, 2, 3), np.uint8),
    np.tile([0, 0, 2, 2], (60, 1)),
    np.array(["normal", "copy"] * 30),
    DOCUMENTS.astype(str),
)


class Recaller(torch.nn.Module):
    """Answers with a word's document, and whether it saw that document in training."""

    def __init__(self, lesson):
        super().__init__()
        self.seen = torch.from_numpy(lesson.examples.inputs[:, 0, 0, 0]).float()

    def forward(self, words):
        return torch.stack([words[:, 0, 0, 0], torch.isin(words[:, 0, 0, 0], self.seen).float()], 1)


def test_each_word_is_judged_by_a_model_that_never_saw_its_document(tmp_path):
    answered = CrossValidation(WORDS, WORDS.forged, 5, 0, Store(tmp_path)).answers(
        Trial(Model("recaller", "pixels", Recaller), steps=1)
    )
    assert answered[:, 0].tolist() == DOCUMENTS.tolist()
    assert not answered[:, 1].any()


def test_finished_folds_are_reused_and_another_trial_is_not_given_them(tmp_path):
    lessons = []
    model = Model("recaller", "pixels", lambda lesson: lessons.append(lesson) or Recaller(lesson))

    def run(trial):
        CrossValidation(WORDS, WORDS.forged, 3, 0, Store(tmp_path)).answers(trial)
        return len(lessons)

    assert run(Trial(model, 1)) == run(Trial(model, 1)) == 3
    next(tmp_path.glob("*.npz")).unlink()
    assert run(Trial(model, 1)) == 4
    assert run(Trial(model, 1, trainable=DOCUMENTS < 6)) == 7
    assert all(lesson.examples.inputs.max() < 6 for lesson in lessons[4:])


def test_too_few_documents_are_refused(tmp_path):
    with pytest.raises(UsageError, match="20 folds need as many documents"):
        CrossValidation(WORDS, WORDS.forged, 20, 0, Store(tmp_path))


def test_scores_weigh_classes_equally_as_scikit_learn_does():
    rng = np.random.default_rng(0)
    labels = rng.choice(3, 300, p=(0.7, 0.2, 0.1))
    predicted = np.where(rng.random(300) < 0.6, labels, rng.integers(3, size=300))
    scores = Scores.of(np.arange(300) // 5, labels, predicted, 3)
    weights = 1 / np.bincount(labels)[labels]
    assert scores.accuracy[0] == pytest.approx(balanced_accuracy_score(labels, predicted))
    assert scores.f1[0] == pytest.approx(f1_score(labels, predicted, average="macro", sample_weight=weights))


def test_many_words_of_few_documents_give_a_wide_interval():
    values = np.repeat([[0.0], [1], [0], [1], [np.nan]], 100, axis=0)
    by_document, by_word = (figure(means(groups, values)[0]) for groups in (np.arange(500) // 100, np.arange(500)))
    assert by_document.value == by_word.value == 0.5
    assert by_document.high - by_document.low > 5 * (by_word.high - by_word.low)
