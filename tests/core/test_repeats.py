import json

import pytest

from perceptron_app.cli import main
from perceptron_core.errors import CancelledError, InputError
from perceptron_core.opening import open_experiment
from perceptron_core.repeats import Plan, repeat, seed_effects


def test_titanic_typically_ends_with_225_errors():
    repeats = repeat(Plan.over_seeds(open_experiment("titanic")))
    assert str(repeats.spreads[0]).startswith("median 225 of 714 (31.5%), from 220 to ")
    assert repeats.spreads[1].title == "Updates made"
    assert repeats.outcome == "Every run ended with errors left."


def test_the_plane_is_typically_99_7_percent_right():
    errors = repeat(Plan.over_seeds(open_experiment("plane"))).spreads[0]
    assert 1 - errors.median / 5000 == pytest.approx(0.997, abs=0.001)


@pytest.mark.parametrize(
    ("source", "keys"),
    [("iris", {"holdout": 0.25}), ("moons", {"rule": "backprop"}), ("titanic", {"holdout": 0.5})],
)
def test_each_repeat_is_the_run_that_its_seed_opens(source, keys):
    experiment = open_experiment(source).edited(**keys)
    for seed, result in enumerate(repeat(Plan.over_seeds(experiment, 5)).results):
        run = experiment.edited(seed=seed).run()
        held_out = run.held_out.wrong(run.weights).sum() if run.held_out else 0
        assert result == (run.errors, run.updates, held_out, False)


@pytest.mark.parametrize(
    ("source", "keys", "effects"),
    [
        ("and", {}, []),
        ("and", {"holdout": 0.1}, []),
        ("and", {"rule": "batch", "order": "shuffled", "learning_rate": 0.1}, []),
        ("and", {"order": "random-mistake"}, ["the order of the rows"]),
        ("plane", {}, ["the points", "the start weights"]),
        ("titanic", {"start": "zeros", "holdout": 0.2}, ["which rows are held out"]),
    ],
)
def test_what_is_said_of_the_seed_is_what_it_does(source, keys, effects):
    experiment = open_experiment(source).edited(**keys)
    assert seed_effects(experiment) == effects
    assert (len(set(repeat(Plan.over_seeds(experiment, 10)).results)) > 1) == bool(effects)


def test_from_zeros_every_rate_needs_the_same_updates():
    repeats = repeat(Plan.over_rates(open_experiment("and"), 0.001, 1000))
    assert (repeats.spreads[1].title, str(repeats.spreads[1])) == (
        "Updates needed",
        "11 in every run",
    )


def test_batch_descent_diverges_above_its_stable_rate():
    experiment = open_experiment("plane").with_rule("batch")
    repeats, limit = repeat(Plan.over_rates(experiment, 1e-5, 1e-2)), experiment.run().stable_rate
    assert repeats.column("diverged").tolist() == [rate > limit for rate in repeats.plan.values]


@pytest.mark.parametrize("ends", [(0, 1), (1, 1), (2, 1), (float("nan"), 1), ("many", 1)])
def test_bad_ranges_are_refused(ends):
    with pytest.raises(InputError):
        Plan.over_rates(open_experiment("and"), *ends)


def test_progress_can_cancel():
    def stop(done):
        if done > 0.001:
            raise CancelledError

    with pytest.raises(CancelledError):
        repeat(Plan.over_seeds(open_experiment("titanic"), 100_000), stop)


def test_the_command_line(capsys):
    assert main(["luck", "titanic", "--seeds", "21", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert found["runs"][0] == {"seed": 0, "errors": 225, "updates": 5430, "diverged": False}
    assert found["errors"]["median"] == sorted(run["errors"] for run in found["runs"])[10]
    assert main(["luck", "xor", "--seeds", "3"]) == 0
    assert "The seed changes nothing here" in capsys.readouterr().out
    assert main(["luck", "and", "--rates", "0.1", "10"]) == 0
    assert "11 in every run" in capsys.readouterr().out
    assert main(["luck", "and", "--seeds", "0"]) == 2
    assert "from 1 to 100,000" in capsys.readouterr().err
