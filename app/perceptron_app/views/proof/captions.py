"""The verdict above the proof's picture, and the counts below it. Each returns what it wrote."""

from PySide6.QtCore import QRectF

from perceptron_app.drawing.fonts import BOLD, text_width
from perceptron_app.drawing.paint import Paint
from perceptron_app.state import State
from perceptron_app.views.proof.findings import Findings
from perceptron_core.narration.names import class_titles
from perceptron_core.narration.proof import headline
from perceptron_core.notation import count
from perceptron_core.proofs import MAX_BEST_LINE_ROWS, NotSeparable, Separable

HEAD, FOOT = 64, 64


def draw_head(paint: Paint, area: QRectF, state: State) -> list[str]:
    run, verdict, muted = state.run, state.verdict, paint.colours.muted
    title, features = "Checking the data…", len(run.dataset.feature_names)
    if verdict is not None:
        title = headline(isinstance(verdict, Separable), features, run.settings.bias)
    paint.text(10, 19, title, 21, weight=BOLD, room=area.width() - 20)
    x = 17.0
    for kind, name in reversed(list(enumerate(class_titles(run.model)))):
        paint.marker((x, 47), kind, 6.5)
        paint.text(x + 12, 47, name, 14, muted, room=110)
        x += min(text_width(name, 14), 110) + 34
    about = "Outlined: each class's convex hull"
    if isinstance(verdict, NotSeparable):
        paint.disc((x, 47), 5, paint.colours.now)
        x, about = x + 18, "in both classes' convex hulls"
        if not run.settings.bias:
            about = "claimed by both classes" if any(verdict.point) else "the origin"
    about += " (training rows)" * bool(run.dataset.held_out)
    paint.text(x - 6, 47, about, 14, muted, room=area.width() - x - 4)
    return [title, about]


def draw_foot(paint: Paint, area: QRectF, found: Findings) -> list[str]:
    """Three counts that are easily confused."""
    run = found.state.run
    whose = "This network" if run.rule.hidden_layer else "This run"
    tiles = {
        f"{whose} ends with": count(run.errors, "error"),
        "On the way it makes": count(run.updates, "update"),
    }
    if found.has_best_line:
        errors = count(found.best.errors, "error") if found.best else "counting…"
        tiles = {"The best line makes": errors} | tiles
    elif found.proof and len(run.dataset.feature_names) == 2:
        tiles = {"The best line needs": f"≤ {MAX_BEST_LINE_ROWS:,} rows"} | tiles
    width = (area.width() - 2) / len(tiles)
    for place, (title, value) in enumerate(tiles.items()):
        tile = QRectF(4 + place * width, area.bottom() - FOOT + 4, width - 6, FOOT - 8)
        paint.box(tile, paint.colours.window, radius=8)
        x, room = tile.left() + 12, tile.width() - 20
        paint.text(x, tile.top() + 16, title, 13, paint.colours.muted, room=room)
        paint.text(x, tile.top() + 38, value, 19, weight=BOLD, room=room)
    return [f"{title} {value}" for title, value in tiles.items()]
