import re
from pathlib import Path

import numpy as np
import pytest

from perceptron_core import InputError, Settings
from perceptron_core.data.sources import SOURCES
from perceptron_core.opening import open_experiment
from perceptron_core.settings import BOOKS

BAD = {
    "rule": ["hebb", 3, None],
    "labels": ["1/2", [0, 1]],
    "tie": ["zero", True],
    "bias": ["perhaps", 2, None],
    "learning_rate": [0, -1, np.nan, np.inf, 1e-99, 1e99, True, "fast", [1], 10**400],
    "epochs": [0, -3, 2.5, True, 10**30, "many", np.inf],
    "stop_early": ["soon"],
    "order": ["random"],
    "start": ["ones", 3, [np.nan], [[1, 2]], ["a"], [True], {"a": 1}],
    "seed": [-1, 0.5, 2**31],
    "rate_changes": [3, [5, 0.1], [[5]], [[5, 1, 2]], [[5, 0]], [[-1, 1]], [[5, 1], [5, 2]], "x"],
    "hidden": [1, 9],
}


def test_the_defaults():
    assert dict(Settings()) == {
        "rule": "perceptron",
        "labels": "0/1",
        "tie": "positive",
        "bias": True,
        "learning_rate": 1,
        "epochs": 20,
        "stop_early": True,
        "order": "cyclic",
        "start": "zeros",
        "seed": 0,
        "rate_changes": (),
        "hidden": 4,
    }


@pytest.mark.parametrize("key", BAD)
def test_a_bad_value_is_named_in_a_plain_sentence(key):
    for value in BAD[key]:
        with pytest.raises(InputError, match=f"^Bad value .+ for {key}: it should ") as refusal:
            Settings(**{key: value})
        assert not any(jargon in str(refusal.value).lower() for jargon in ("tuple", "validation"))


def test_a_rate_out_of_range_is_not_told_to_be_zero():
    with pytest.raises(InputError, match=r"should be between 1e-60 and 1e\+60"):
        Settings(learning_rate=1e-99)


def test_an_unknown_key_gets_a_suggestion():
    with pytest.raises(InputError, match='Did you mean "learning_rate"'):
        Settings(learningrate=1)


def test_numpy_values_and_other_spellings_are_taken():
    given = Settings(labels="−1/+1", rule=" Sign", epochs=np.int64(3), start=np.array([1, 2]))
    assert given == Settings(labels="-1/+1", rule="sign", epochs=3, start=[1, 2])


def test_a_rate_holds_up_to_and_including_its_step():
    settings = Settings(rate_changes=[[2, 0.5], [3, 0.25]])
    assert [settings.rate_at(step) for step in range(1, 6)] == [1, 1, 0.5, 0.25, 0.25]


def test_the_books_conventions():
    assert {name: tuple(book.settings.values()) for name, book in BOOKS.items()} == {
        "Hagan": ("0/1", "positive", "perceptron", "cyclic"),
        "Mitchell": ("-1/+1", "negative", "perceptron", "cyclic"),
        "Raschka": ("-1/+1", "positive", "perceptron", "cyclic"),
        "Bishop": ("-1/+1", "positive", "sign", "cyclic"),
        "MIT, Cornell": ("-1/+1", "mistake", "sign", "cyclic"),
        "Abu-Mostafa": ("-1/+1", "mistake", "sign", "random-mistake"),
    }


def test_the_teachers_page_lists_every_preset_as_it_is():
    page = (Path(__file__).parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")
    lines = [line.split(" | ") for line in re.findall(r"\| (.*) \|", page.replace("−", "-"))]
    for name, book in BOOKS.items():
        assert [list(book.settings.values())] == [c[1:] for c in lines if c[0].startswith(name)]
    listed = {name: c[1:] for c in lines if len(c) == 8 for name in c[0].split(", ")}
    for name in SOURCES:
        preset = open_experiment(name)
        s, scaling = preset.training, preset.data.scaling
        numbers = [f"{s.learning_rate:g}", str(s.epochs)]
        assert listed[name] == [s.labels, s.tie, *numbers, s.order, s.start, scaling]
        assert (s.rule, s.bias, s.stop_early) == ("perceptron", True, True)


def test_typed_start_weights_follow_their_inputs():
    typed = open_experiment("titanic").edited(start=[1, 2, 3])
    assert typed.edited(features=["age", "sex"]).training.start == (1, 3, 0)
    assert typed.edited(bias=False).training.start == (2, 3)
