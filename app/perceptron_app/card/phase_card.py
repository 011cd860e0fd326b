"""One step's arithmetic: a diagram, the four phases, and why the weights changed."""

from PySide6.QtCore import QEvent, QRectF

from perceptron_app.drawing.canvas import Canvas
from perceptron_app.drawing.fonts import BOLD, MEDIUM, fitted, text_width, wrapped
from perceptron_app.drawing.paint import Paint, faded
from perceptron_app.state import State
from perceptron_app.views.registry import VIEWS
from perceptron_core.cursor import UPDATE, WEIGH
from perceptron_core.narration.working import WeightTable, Working, words
from perceptron_core.proofs import Separable
from perceptron_core.report import explain_outcome

MARGIN, INDENT = 10, 42
SIZE, LINE = 16, 22  # of the arithmetic
TITLE, PHASE_HEAD, PHASE_GAP = 40, 23, 5
SENTENCE_SIZE, SENTENCE_LINE = 15, 20


class PhaseCard(Canvas):
    """A subclass for each kind of model supplies the words and the diagram."""

    keeps_secrets = False  # whether its words and diagram leave out z while `hides_z`

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.setAccessibleName("This step")
        self._laid_out: object = None
        self.start_afresh()
        state.run_changed.connect(self.start_afresh)
        state.options_changed.connect(self.redraw)
        state.verdict_changed.connect(self.redraw)

    def narrate(self) -> Working:
        raise NotImplementedError

    def diagram_heights(self) -> tuple[float, float]:
        """The least it needs, and the most it can use."""
        raise NotImplementedError

    def draw_diagram(self, paint: Paint, area: QRectF) -> None:
        raise NotImplementedError

    @property
    def hides_z(self) -> bool:
        """While the class is being asked whether the neuron will fire."""
        return self.state.question is not None and self.state.cursor.phase == WEIGH

    def closing_remark(self) -> str:
        """What stands out under the sentence: what to press, or how the run ends."""
        state, run = self.state, self.state.run
        if state.cursor.step == 0:
            stride = state.stride_in_use if run.updates else "step"
            invites = (
                run.steps and self.gives_hints and VIEWS[state.view].steps and not state.guided
            )
            return f"Press → for the first {stride}." if invites else ""
        if state.suspense and not state.at_end:
            return ""
        if run.cycle and state.cursor.finished_steps >= run.cycle.again:
            earlier = state.cursor.finished_steps - (run.cycle.again - run.cycle.first)
            return f"The same weights as after step {earlier:,}, so this repeats for ever."
        verdict = None if "no-verdict" in state.shown else state.verdict
        separable = None if verdict is None else isinstance(verdict, Separable)
        return explain_outcome(run, separable) if state.at_end else ""

    def start_afresh(self) -> None:
        # Room only grows during a run, so that the card does not jump about from step to step.
        self._lines = [1, 1, 1, 1, 3]

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and self._laid_out != self.width():
            self._laid_out = self.width()
            self.start_afresh()
        return super().event(event)

    def draw(self, paint: Paint) -> None:
        state, area = self.state, self.area
        self._lay_out()
        self._draw_title(paint)
        least, most = self.diagram_heights()
        below = sum(map(self._height_of, range(4))) + self._lines[4] * SENTENCE_LINE + 8
        # A class cannot scroll, so there the diagram gives way to the arithmetic.
        outer = self.parentWidget() or self
        crowded = state.presenting and outer.height() < self.look.px(TITLE + least + below)
        least, most = (0, 0) if crowded else (least, most)
        self.setMinimumHeight(self.look.px(TITLE + least + below))
        top = TITLE + min(max(area.height() - below - TITLE, least), most)
        if not crowded and (self.keeps_secrets or not self.hides_z):
            self.draw_diagram(paint, QRectF(6, TITLE - 2, area.width() - 12, top - TITLE))
        for phase in range(4):
            self._draw_phase(paint, phase, top)
            top += self._height_of(phase)
        if state.cursor.phase == UPDATE:
            for line, text in enumerate(self._sentence + self._remark):
                style = (None, 400) if line < len(self._sentence) else (paint.colours.now, BOLD)
                paint.text(MARGIN, top + 16 + line * SENTENCE_LINE, text, SENTENCE_SIZE, *style)

    def _lay_out(self) -> None:
        self.working = working = self.narrate()
        room, text_room = self.area.width() - INDENT - 8, self.area.width() - 2 * MARGIN
        self._phases = [wrapped(pieces, SIZE, room) for pieces in working.phases]
        self._sentence = wrapped(words(working.sentence), SENTENCE_SIZE, text_room)
        remark = self.closing_remark()
        self._remark = wrapped(words(remark), SENTENCE_SIZE, text_room, BOLD) if remark else []
        needs = map(len, [*self._phases, self._sentence + self._remark])
        self._lines = [max(pair) for pair in zip(self._lines, needs, strict=True)]
        phase = self.state.cursor.phase
        if phase == UPDATE:
            self.describe(f"{working.sentence} {remark}".strip())
        elif self.keeps_secrets or not self.hides_z:
            self.describe(f"{working.titles[phase - 1]}: {' '.join(working.phases[phase - 1])}")
        else:
            self.describe("")

    def _height_of(self, phase: int) -> float:
        rows = len(self.working.table.before) if phase == UPDATE - 1 else 0
        return (
            PHASE_HEAD
            + self._lines[phase] * LINE
            + PHASE_GAP
            + ((rows + 1) * LINE + 2 if rows else 0)
        )

    def _draw_title(self, paint: Paint) -> None:
        state, colours, right = self.state, paint.colours, self.area.width() - MARGIN
        step, update = state.moment, state.update
        if step.step:
            text = f"Update {step.updates:,}" if update else f"Epoch {step.epoch:,}"
            ink, fill = (
                (colours.now, colours.now_wash) if update else (colours.muted, colours.window)
            )
            right = paint.tag(right, 19, text, 13, ink, fill, "right").left() - 6
        what = (
            f"row {state.example.row:,}"
            if state.example
            else "all rows"
            if step.step
            else "the start"
        )
        paint.text(MARGIN, 19, f"Step {step.step:,} · {what}", 19, weight=BOLD, room=right - MARGIN)

    def _draw_phase(self, paint: Paint, phase: int, top: float) -> None:
        cursor, colours, width = self.state.cursor, paint.colours, self.area.width()
        is_now = cursor.step > 0 and cursor.phase == phase + 1
        if is_now:
            paint.box(QRectF(0, top, width, self._height_of(phase)), colours.now_wash, radius=8)
        ink, y = colours.now if is_now else colours.muted, top + 14
        paint.disc((MARGIN + 11, y), 10, colours.now if is_now else faded(colours.rule, 0.6))
        paint.text(
            MARGIN + 11, y, str(phase + 1), 12, colours.on_now if is_now else ink, BOLD, "centre"
        )
        paint.text(INDENT, y, self.working.titles[phase], 13, ink, BOLD)
        if cursor.phase <= phase or (self.hides_z and not self.keeps_secrets):
            return
        for line, text in enumerate(self._phases[phase], start=1):
            colour = colours.text if cursor.step else colours.muted
            paint.text(INDENT, y + line * LINE, text, SIZE, colour, room=width - INDENT - 6)
        if phase + 1 == UPDATE and self.working.table.before:
            self._draw_table(paint, y + (self._lines[phase] + 1) * LINE + 1, self.working.table)

    def _draw_table(self, paint: Paint, y: float, table: WeightTable) -> None:
        colours = paint.colours
        columns = [("start", table.before, colours.text, BOLD)]
        if table.after:
            columns = [
                ("before", table.before, colours.muted, MEDIUM),
                ("Δw", table.change, colours.now if self.state.update else colours.muted, BOLD),
                ("after", table.after, colours.text, BOLD),
            ]
        longest = max((text for _, texts, _, _ in columns for text in texts), key=len)
        room = min(max(text_width(longest, SIZE - 1, BOLD) + 12, 64), 88 * 3 / len(columns))
        size = fitted(longest, SIZE - 1, BOLD, room - 8)[1]
        x = self.area.width() - MARGIN - room * len(columns)
        left = INDENT if x > 150 else MARGIN + 2
        paint.text(left, y, "rounded" * table.is_rounded, 12, colours.muted, room=x - left + 20)
        for line, name in enumerate(table.names, start=1):
            paint.text(left, y + line * LINE, name, 14, room=x - left + 4)
        for title, texts, colour, weight in columns:
            x += room
            paint.text(x, y, title, 12, colours.muted, align="right")
            for line, text in enumerate(texts, start=1):
                paint.text(x, y + line * LINE, text, size, colour, weight, "right", room - 4)
