"""The 2D view, with the tools that edit its points."""

from perceptron_app.views.flat import FlatView


class EditableFlatView(FlatView):
    pass
