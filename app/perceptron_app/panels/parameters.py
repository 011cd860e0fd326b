"""The parameter panel. There is no Apply button: every edit retrains at once."""

from perceptron_app.panels.data_section import add_data_section
from perceptron_app.panels.form import Form
from perceptron_app.panels.refining import add_refining
from perceptron_app.panels.training_section import add_conventions_section, add_training_section
from perceptron_app.state import State


def parameter_panel(state: State) -> Form:
    form = Form(state)
    add_data_section(form)
    add_training_section(form)
    add_refining(form)
    add_conventions_section(form)
    return form
