"""The score and the legend, above every picture of the run."""

from perceptron_app.drawing.canvas import Canvas
from perceptron_app.drawing.fonts import BOLD, text_width
from perceptron_app.drawing.paint import Paint
from perceptron_app.state import State
from perceptron_core.narration.names import class_names, class_titles
from perceptron_core.notation import count

ENTRY = 28  # the room that a legend's entry takes besides its text


class Heading(Canvas):
    @property
    def score(self) -> str:
        rows = len(self.state.run.dataset)
        if "rows-only" in self.state.shown or not rows:
            return count(rows, "row")
        return f"{rows - self.state.errors:,} of {rows:,} correct"

    def draw(self, paint: Paint) -> None:
        state, area = self.state, self.area
        rows = len(state.run.dataset)
        paint.text(8, 15, self.score, 19, weight=BOLD, room=area.width() - 8)
        x = 8 + text_width(f"{rows:,} of {rows:,} correct", 19, BOLD) + 16
        if state.best_by_hand is not None:
            best = f"best by hand: {rows - state.best_by_hand:,}"
            paint.text(x, 16, best, 14, paint.colours.now, BOLD, room=area.width() - x)


class Legend(Canvas):
    def __init__(self, state: State) -> None:
        super().__init__(state, follows_cursor=False)
        state.run_changed.connect(self.redraw)
        state.options_changed.connect(self.redraw)

    def draw(self, paint: Paint) -> None:
        dataset, muted, y = self.state.run.dataset, paint.colours.muted, self.area.center().y()
        many = len(dataset.class_names) > 4
        names = (class_names if many else class_titles)(self.state.run.model)
        entries = list(enumerate(names))[:: -1 if len(names) == 2 else 1]
        extras = ["wrong"] * ("rows-only" not in self.state.shown)
        extras += ["held out"] * bool(dataset.held_out)
        x, room = 8.0, self.area.width() - ENTRY * len(names)
        room -= sum(text_width(extra, 13) + ENTRY for extra in extras)
        room = max(room / len(names), 12)
        if (
            room < min(30, max(text_width(name, 13) for name in names))
            or self.state.view == "layer"
        ):
            return  # too many classes to name here; hovering a row names its own
        for kind, name in entries:
            paint.marker((x + 6, y), kind, 6)
            paint.text(x + 17, y, name, 13, muted, room=room)
            x += min(text_width(name, 13), room) + ENTRY
        for extra in extras:
            if extra == "wrong":
                paint.disc((x + 6, y), 7, None, paint.colours.text)
            else:
                paint.marker((x + 6, y), 1, 6, hollow=True)
            paint.text(x + 18, y, extra, 13, muted)
            x += text_width(extra, 13) + ENTRY
