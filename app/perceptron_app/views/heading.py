"""The score and the legend, above every picture."""

from perceptron_app.drawing.canvas import Canvas
from perceptron_app.drawing.fonts import BOLD, text_width
from perceptron_app.drawing.paint import Paint
from perceptron_core.narration import class_names


class Heading(Canvas):
    @property
    def score(self) -> str:
        rows = len(self.state.run.dataset)
        return f"{rows - self.state.errors:,} of {rows:,} correct"

    def draw(self, paint: Paint) -> None:
        run, area, y = self.state.run, self.area, self.area.center().y()
        paint.text(8, y, self.score, 19, weight=BOLD, room=area.width() - 8)
        rows = len(run.dataset)
        x = 8 + text_width(f"{rows:,} of {rows:,} correct", 19, BOLD) + 22
        negative, positive = (
            name if name[-1:].isalpha() else f"class {name}"
            for name in class_names(run.dataset, run.settings)
        )
        room = (area.width() - x - 3 * 30 - 40) / 2
        if room < 28:
            return
        for kind, text in ((True, positive), (False, negative), (None, "wrong")):
            if kind is None:
                paint.disc((x + 6, y), 7, None, paint.colours.text)
            else:
                paint.marker((x + 6, y), kind, 6)
            paint.text(x + 18, y, text, 13, paint.colours.muted, room=max(room, 40))
            x += min(text_width(text, 13), max(room, 40)) + 30
