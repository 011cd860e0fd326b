import pytest

from perceptron_core.cursor import STRIDES, UPDATE, Cursor
from perceptron_core.opening import open_experiment

RUNS = {
    "converges": ("and", {}),
    "ends on an update": ("xor", {"epochs": 3}),
    "ends inside an epoch": ("or", {"order": "random-mistake"}),
    "whole epochs": ("and", {"rule": "batch", "learning_rate": 0.1, "epochs": 4}),
    "no updates": ("and", {"start": [-3, 2, 1]}),
    "no steps": ("and", {"start": [-3, 2, 1], "order": "random-mistake"}),
}


@pytest.mark.parametrize("stride", STRIDES)
@pytest.mark.parametrize("kind", RUNS)
def test_from_every_place_a_stride_goes_to_the_nearest_stops(kind, stride):
    name, keys = RUNS[kind]
    run = open_experiment(name).edited(**keys).run()
    places = [Cursor(), *(Cursor(k, phase) for k in range(1, len(run)) for phase in (1, 2, 3, 4))]
    is_stop = {
        "phase": lambda at: True,
        "step": lambda at: at.phase == UPDATE,
        "update": lambda at: at.phase == UPDATE and run[at.step].updated,
        "epoch": lambda at: at.phase == UPDATE and at.step % run.model.epoch_steps == 0,
    }[stride]
    stops = sorted({places[0], places[-1], *filter(is_stop, places)})
    for place in places:
        ahead = [stop for stop in stops if stop > place] + [stops[-1]] * 3
        behind = [stop for stop in reversed(stops) if stop < place] + [stops[0]] * 3
        for count in (1, 3):
            assert STRIDES[stride].move(run, place, count) == ahead[count - 1]
            assert STRIDES[stride].move(run, place, -count) == behind[count - 1]


def test_a_cursor_is_brought_inside_a_shorter_run():
    run = open_experiment("and").run()
    assert Cursor(99, 2).within(run) == Cursor(24)
    assert Cursor(-1, 2).within(run) == Cursor(0)
    assert Cursor(7, 2).within(run) == Cursor(7, 2)
