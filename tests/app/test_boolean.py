import pytest

from perceptron_app.views.boolean.functions import NAMES
from perceptron_app.views.boolean.pictures import corner_places
from perceptron_app.views.registry import VIEWS


@pytest.fixture
def gallery(lab):
    view = lab.show_view(VIEWS["boolean"].title)
    lab.settle()
    return view


def choose(lab, name):
    lab.click(lab.view, lab.view.tile(NAMES.index(name)).center().toTuple())


def outputs(lab):
    return "".join(map(str, lab.state.run.dataset.classes))


def test_a_click_loads_a_function_and_stays_in_the_gallery(lab, gallery):
    assert gallery.title.endswith("14 of 16 separable")
    for name, table, source, verdict in [
        ("XOR", "0110", "XOR", "Not separable"),
        ("NAND", "1110", "Truth table", "Separable"),
        ("x₁ and not x₂", "0010", "Truth table", "Separable"),
        ("Always 1", "1111", "Truth table", "Separable"),
    ]:
        choose(lab, name)
        assert (outputs(lab), lab.state.experiment.source.title) == (table, source)
        assert lab.view is gallery
        assert lab.card.written[1].startswith(verdict)
    lab.press("Up")
    assert outputs(lab) == "1110"


def test_the_count_follows_the_bias(lab, gallery):
    lab.state.edit(bias=False)
    lab.settle()
    lab.settle()
    assert gallery.title.endswith("no bias: 6 of 16 separable")


def test_the_table_is_edited_by_mouse_and_keys(lab, gallery):
    choose(lab, "OR")
    lab.click(lab.card, lab.card.strip(3).center().toTuple())
    assert lab.card.written[0] == "Truth table: XOR"
    lab.press("Down")
    for key in "100":
        lab.press(key)
    lab.press("Return")
    assert outputs(lab) == "1001"
    lab.press("Ctrl+Z")
    assert outputs(lab) == "1000"


def test_three_inputs_go_on_a_cube_and_then_to_training(lab, gallery):
    choose(lab, "XOR")
    lab.click(lab.card.sizes[3])
    lab.settle()
    assert outputs(lab) == "01101001"
    assert gallery.title.endswith("104 of 256 separable")
    assert lab.card.written[1].startswith("Not separable")
    lab.click(lab.card.choices["Majority"])
    assert outputs(lab) == "00010111"
    assert lab.card.written[1].startswith("Separable")
    lab.click(gallery, corner_places(gallery.camera, gallery.body)[0])
    assert outputs(lab) == "10010111"
    lab.click(lab.card.train)
    assert lab.state.view == "3d"
