"""The proof in writing: inequalities that unfold into a contradiction, or the bound."""

from PySide6.QtCore import QEvent, QRectF, QTimer
from PySide6.QtGui import QMouseEvent, QShowEvent

from perceptron_app.drawing.canvas import Canvas
from perceptron_app.drawing.fonts import BOLD, MEDIUM, text_width
from perceptron_app.drawing.paint import Paint
from perceptron_app.panels.controls import button, column, holding, row
from perceptron_app.panels.presenting import hide_when_presenting
from perceptron_app.state import State
from perceptron_app.views.proof.bound import within_the_theorem, write_bound
from perceptron_app.views.proof.findings import Findings
from perceptron_app.views.proof.letters import draw_letter
from perceptron_app.views.proof.page import Page
from perceptron_core.narration.names import row_title, weight_names
from perceptron_core.narration.proof import (
    Contradiction,
    Inequality,
    missing_conditions,
    point_text,
)
from perceptron_core.notation import count
from perceptron_core.proofs import Separable
from perceptron_core.proofs.exact import as_fractions

BUTTONS_HEIGHT, LETTER_ROOM, RELATION_ROOM = 38, 42, 46
SIZES = range(22, 13, -1)
LARGER = 1.25


class ProofSide(Canvas):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.findings = state.shared(Findings)
        self.written: list[str] = []  # what the last frame said
        self.strips: list[tuple[QRectF, Inequality]] = []
        self.back = button("Back", lambda: self._reveal(-1), tip="Or press ←")
        self.next = button("Next  →", lambda: self._reveal(1), "primary", "Or press →")
        self.all = button("Show all", lambda: state.set_reveal(self.reveals))
        self.remedy = button(
            "", lambda: state.load(within_the_theorem(state.experiment, state.run)), "primary"
        )
        buttons = holding(row(self.back, self.all, self.next, self.remedy))
        hide_when_presenting(state, buttons)
        layout = column(None, buttons)
        layout.setContentsMargins(10, 0, 10, 6)
        self.setLayout(layout)
        self.setMouseTracking(True)
        state.lit_changed.connect(self.redraw)
        self.findings.changed.connect(self.redraw)

    @property
    def reveals(self) -> int:
        return self.findings.reveals

    @property
    def scale(self) -> float:
        """In front of a class, as large as a short proof can be."""
        return super().scale * (LARGER if self._is_large else 1)

    @property
    def _is_large(self) -> bool:
        proof, lines = self.findings.proof, len(self.findings.listed)
        return self.state.presenting and lines + bool(proof and proof.caveat) <= 4

    def _reveal(self, more: int) -> None:
        self.state.set_reveal(min(self.state.reveal, self.reveals) + more)

    def showEvent(self, event: QShowEvent) -> None:
        self.redraw()

    def redraw(self) -> None:
        if not self.isVisible():
            return
        stage, last = self.state.reveal, self.reveals
        for each in (self.back, self.all, self.next):
            each.setVisible(last > 0)
        self.back.setEnabled(stage > 0)
        self.all.setEnabled(stage < last)
        if self.next.isEnabled() != (stage < last):
            self.next.setEnabled(stage < last)
            self.next.setObjectName("primary" if stage < last else "")
            self.next.style().polish(self.next)
        missing = missing_conditions(self.state.run) if self.findings.margin else []
        self.remedy.setVisible(bool(missing))
        self.remedy.setText(missing[0].remedy if len(missing) == 1 else "Meet these conditions")
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        place = self.place_of(event)
        self.state.light(next((i.rows for strip, i in self.strips if strip.contains(*place)), ()))

    def leaveEvent(self, event: QEvent) -> None:
        self.state.light(())

    def draw(self, paint: Paint) -> None:
        page, found, verdict = Page(paint, self.area), self.findings, self.state.verdict
        found.measure(wait=self.is_vector)
        self.strips = []
        if found.proof:
            self._write_proof(page, found.proof)
        elif isinstance(verdict, Separable):
            write_bound(page, found, verdict)
        else:
            page.say("Looking for a boundary, or for the rows that forbid one…")
        new = [text for text in page.written if text not in self.written]
        self.describe(" ".join(new) or self.described)
        self.written = page.written
        needed = round(self.scale * (page.y + (0 if self.state.presenting else BUTTONS_HEIGHT)))
        if needed != self.minimumHeight() and not self.is_vector:  # no resizing while painting
            QTimer.singleShot(0, self, lambda: self.setMinimumHeight(needed))

    def _write_proof(self, page: Page, proof: Contradiction) -> None:
        found, stage, listed = self.findings, self.state.reveal, self.findings.listed
        page.say(proof.opening, 17)
        names = weight_names(self.state.run.model)
        if len(listed) <= 4 and len(names) <= 4 and any(" " in name for name in names[1:]):
            page.say(", ".join(names), 13)
        self._write_demands(page, listed, stage)
        if unlisted := len(proof.demands) - len(listed):
            page.say(f"and {unlisted} more, which “perceptron-lab check” prints", 14)
        if not stage:
            page.rule()
            hint = " Press → to see them." * self.gives_hints
            page.say(f"Each of these rows makes a demand on the weights.{hint}", 15)
        if proof.sums and stage > len(listed):
            page.rule()
            page.say(proof.instruction, 17)
            self._write_sums(page, proof.sums, stage - len(listed))
        if stage >= found.concluded_at:
            page.stress(proof.conclusion, page.colours.now_wash)
        if proof.caveat and stage:
            page.say(proof.caveat, 13)
        if found.best and stage > found.concluded_at:
            page.say(f"Even the best line makes {count(found.best.errors, 'error')}.", 16)

    def _write_demands(self, page: Page, listed: list[Inequality], shown: int) -> None:
        size, terms = _fit(listed, page.width - LETTER_ROOM - RELATION_ROOM)
        # A class can read a row off the picture, unless it has a name or more features.
        dataset = self.state.run.dataset
        plain = self._is_large and not dataset.row_names and len(dataset.feature_names) <= 2
        height = (
            44 if plain else {4: 48 if self._is_large else 56, 5: 46, 6: 42}.get(len(listed), 56)
        )
        for place, demand in enumerate(listed):
            strip = self._strip(page, demand, height)
            x, y = page.left + LETTER_ROOM, strip.center().y()
            draw_letter(page.paint, (page.left + 16, y), demand.label, demand.kind, 16)
            if not plain:
                caption, muted = self._caption(demand), page.colours.muted
                page.paint.text(x, y - 0.26 * height, caption, 13, muted, room=page.right - x)
                y += 0.18 * height
            if place < shown:
                _write(page, demand, x, y, size, terms, None)
            else:
                blank = QRectF(page.right - 150, y - 7, 146, 14)
                page.paint.box(blank, page.colours.window, radius=7)

    def _write_sums(self, page: Page, sums: list[Inequality], shown: int) -> None:
        """Each beside its label if there is room, else beneath it."""
        room, label = page.width - RELATION_ROOM, max(text_width(s.label, 18, BOLD) for s in sums)
        beside = label + 16 + text_width(sums[0].left(), 20) <= room
        x = page.left + (label + 16) * beside
        size, terms = _fit(sums, page.right - RELATION_ROOM - x)
        for total in sums[:shown]:
            strip, ink = self._strip(page, total, 40 if beside else 48), page.colours.class_text
            above, below = (20, 20) if beside else (11, 34)
            page.paint.text(
                page.left,
                strip.top() + above,
                total.label if len(total.rows) <= 4 else f"A mix of {len(total.rows)} rows",
                18 if beside else 15,
                ink[total.kind],
                BOLD,
                room=page.width,
            )
            _write(page, total, x, strip.top() + below, size, terms, ink[total.kind])

    def _strip(self, page: Page, line: Inequality, height: float) -> QRectF:
        """Room for a line, washed if it is pointed at or has just appeared."""
        strip, lit = page.strip(height), self.state.lit
        self.strips.append((strip, line))
        if set(line.rows) <= set(lit) or (not lit and line is self.findings.newest):
            page.paint.box(strip.adjusted(-6, 0, 6, 0), page.colours.now_wash, radius=8)
        return strip

    def _caption(self, demand: Inequality) -> str:
        dataset, row = self.state.run.dataset, demand.rows[0]
        title = row_title(dataset, row)
        if dataset.row_names:
            return f"{dataset.class_names[demand.kind]}: {title}"
        if len(dataset.feature_names) <= 3:
            title += f" at {point_text(as_fractions(dataset.points[row]))}"
        return f"{title} must {'fire' if demand.kind else 'not fire'}"


def _fit(lines: list[Inequality], room: float) -> tuple[int, int]:
    """The text size, and how many terms to write, so that every line fits."""
    for terms in range(min(max(len(line.terms) for line in lines), 8), 1, -1):
        for size in SIZES:
            if all(text_width(line.left(terms), size) <= room for line in lines):
                return size, terms
    return SIZES[0], 2


def _write(
    page: Page, line: Inequality, x: float, y: float, size: int, terms: int, ink: str | None
) -> None:
    edge = page.right - RELATION_ROOM
    page.paint.text(edge, y, line.left(terms), size, align="right", room=edge - x)
    page.paint.text(edge + 9, y, line.relation, size, ink, BOLD if ink else MEDIUM)
    page.written.append(f"{line.label}: {line.left(terms)} {line.relation}")
