"""The learned plane beside the true one: the angle between them, and the weights' ratios."""

from PySide6.QtCore import QRectF

from perceptron_app.drawing.fonts import BOLD, MEDIUM
from perceptron_app.drawing.paint import Paint
from perceptron_core.arrays import Floats
from perceptron_core.geometry import angle_between
from perceptron_core.notation import number, subscript

WIDTH, HEIGHT = 120, 194


def compare(learned: Floats, true: Floats) -> tuple[str, list[str]]:
    angle = angle_between(learned[1:], true[1:])
    ratios = [number(w / t, 3) if t else "none" for w, t in zip(learned, true, strict=True)]
    return "no plane yet" if angle is None else f"{angle:.1f}° apart", ratios


def draw_comparison(paint: Paint, right: float, learned: Floats, true: Floats) -> None:
    (angle, ratios), colours, x = compare(learned, true), paint.colours, right - WIDTH + 8
    paint.box(QRectF(x - 8, 2, WIDTH, HEIGHT - 2), colours.card, radius=8)
    for y, text, colour in ((14, "learned", colours.text), (36, "true", colours.truth)):
        paint.line((x, y), (x + 26, y), colour, 2.5, dashed=text == "true")
        paint.text(x + 34, y, text, 14, colour, MEDIUM)
    paint.text(x, 64, angle, 17, weight=BOLD, room=108)
    paint.text(x, 96, "learned ÷ true", 13, colours.muted, BOLD)
    for line, text in enumerate(ratios):
        paint.text(x, 118 + 21 * line, f"w{subscript(line)}", 15, colours.muted)
        paint.text(x + 100, 118 + 21 * line, text, 15, align="right", room=76)
