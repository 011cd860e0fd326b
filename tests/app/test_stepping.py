from perceptron_core.cursor import Cursor


def test_the_right_arrow_goes_to_the_next_update(lab):
    lab.press("Right")
    assert lab.state.cursor == Cursor(int(lab.state.run.update_steps[0]))
    lab.choose("Dataset", "XOR")
    lab.type("Epochs", "3")
    assert lab.state.run.steps == 12
    lab.hover(lab.view, lab.view.axes.place((1, 1)))
    assert lab.view.hover_lines()[0] == "Row 4"
    assert lab.show_view("Table").model().rowCount() == 13
