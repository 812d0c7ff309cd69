import yaml

from forgeguard.config import load_config
from forgeguard.evaluate.tuning import config_text


def test_a_whole_config_gains_no_voter_that_the_profile_gained_later(tmp_path):
    stored = yaml.safe_load(config_text(load_config()))
    del stored["word_model"], stored["categories"]["T3"]["voters"]["localiser.marked"]
    (tmp_path / "tuned.yaml").write_text(yaml.safe_dump(stored))
    voters = load_config(tmp_path / "tuned.yaml").categories["T3"].voters
    assert set(voters) == set(load_config().categories["T3"].voters) - {"localiser.marked"}


def test_a_few_settings_are_laid_over_all_of_the_profile(tmp_path):
    (tmp_path / "ours.yaml").write_text("categories: {T3: {bias: -9, voters: {jpeg_lattice: {weight: 0}}}}")
    assert set(load_config(tmp_path / "ours.yaml").categories["T3"].voters) == set(
        load_config().categories["T3"].voters
    )
