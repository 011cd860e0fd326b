"""One step's arithmetic: the neuron, the four phases, and why the weights changed."""

from PySide6.QtCore import QRectF

from perceptron_app.card.diagram import ROW_HEIGHT, Neuron, draw_neuron, rows_shown
from perceptron_app.drawing.canvas import Canvas
from perceptron_app.drawing.fonts import BOLD, MEDIUM, fitted, text_width, wrapped
from perceptron_app.drawing.paint import Paint, faded
from perceptron_app.state import State
from perceptron_core.cursor import FIRE, UPDATE
from perceptron_core.narration import PHASE_TITLES, Working, input_names, narrate, weight_names
from perceptron_core.neuron import FIRED

MARGIN, INDENT = 10, 42
SIZE, LINE = 16, 22  # of the arithmetic
TITLE, PHASE_HEAD, PHASE_GAP = 42, 24, 6
SENTENCE_SIZE, SENTENCE_LINE = 15, 21


class StepCard(Canvas):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.setAccessibleName("This step")
        self.weight_boxes: list[QRectF] = []
        self._start_afresh()
        state.run_changed.connect(self._start_afresh)

    def _start_afresh(self) -> None:
        # Room only grows during a run, so that the card does not jump about from step to step.
        self._lines = [1, 1, 1, 1, 3]
        self._weight_room = 28.0

    def redraw(self) -> None:
        state, room = self.state, self.area.width()
        self.working = working = narrate(state.run, state.moment)
        self._phases = [wrapped(pieces, SIZE, room - INDENT - 8) for pieces in working.phases]
        self._sentence = wrapped(tuple(working.sentence.split()), SENTENCE_SIZE, room - 2 * MARGIN)
        needs = map(len, [*self._phases, self._sentence])
        self._lines = [max(pair) for pair in zip(self._lines, needs, strict=True)]
        widest = max(text_width(text, 13, MEDIUM) for text in working.weights)
        self._weight_room = min(max(self._weight_room, widest), 70)
        self._below = sum(map(self._height_of, range(4))) + self._lines[4] * SENTENCE_LINE + 10
        least = max(rows_shown(len(input_names(state.run))) * ROW_HEIGHT, 84)
        self.setMinimumHeight(self.look.px(TITLE + least + self._below))
        self.setAccessibleDescription(working.sentence)
        self.update()

    def resizeEvent(self, event: object) -> None:
        self._start_afresh()
        self.redraw()

    def _height_of(self, phase: int) -> float:
        table = (len(self.working.before) + 1) * LINE + 4 if phase == UPDATE - 1 else 0
        return PHASE_HEAD + self._lines[phase] * LINE + PHASE_GAP + table

    def draw(self, paint: Paint) -> None:
        state, area = self.state, self.area
        self._draw_title(paint)
        most = rows_shown(len(input_names(state.run))) * 54 + 30
        top = TITLE + min(area.height() - self._below - TITLE, most)
        diagram = QRectF(MARGIN - 4, TITLE - 2, area.width() - 2 * MARGIN + 4, top - TITLE)
        self.weight_boxes = draw_neuron(paint, diagram, self._neuron(), self._weight_room)
        for phase in range(4):
            self._draw_phase(paint, phase, top)
            top += self._height_of(phase)
        if state.cursor.phase == UPDATE:
            for line in self._sentence:
                paint.text(MARGIN, top + 17, line, SENTENCE_SIZE)
                top += SENTENCE_LINE
        if not state.step and state.run.steps:
            hint = f"Press → for the first {state.stride if state.run.updates else 'step'}."
            paint.text(MARGIN, top + 22, hint, 17, paint.colours.now, BOLD)

    def _draw_title(self, paint: Paint) -> None:
        step, colours, right = self.state.step, paint.colours, self.area.width() - MARGIN
        if step:
            update = self.state.update
            text = f"Update {update.updates:,}" if update else f"Epoch {step.epoch:,}"
            ink, fill = (
                (colours.now, colours.now_wash) if update else (colours.muted, colours.window)
            )
            right = paint.tag(right, 19, text, 13, ink, fill, "right").left() - 6
        title = f"Step {step.step:,} · row {step.row:,}" if step else "Step 0 · the start"
        paint.text(MARGIN, 19, title, 19, weight=BOLD, room=right - MARGIN)

    def _neuron(self) -> Neuron:
        step, working = self.state.step, self.working
        has_fired = step is not None and self.state.cursor.phase >= FIRE
        return Neuron(
            input_names(self.state.run),
            working.inputs,
            step.weights_before if step else self.state.weights,
            working.weights,
            working.z,
            working.output if has_fired else "o",
            step.output == FIRED if step and has_fired else None,
        )

    def _draw_phase(self, paint: Paint, phase: int, top: float) -> None:
        state, colours, width = self.state, paint.colours, self.area.width()
        is_now = state.step is not None and state.cursor.phase == phase + 1
        reached = state.cursor.phase > phase
        if is_now:
            paint.box(QRectF(0, top, width, self._height_of(phase)), colours.now_wash, radius=8)
        ink = colours.now if is_now else colours.muted
        y = top + 14
        paint.disc((MARGIN + 11, y), 10, colours.now if is_now else faded(colours.rule, 0.6))
        paint.text(
            MARGIN + 11, y, str(phase + 1), 12, colours.on_now if is_now else ink, BOLD, "centre"
        )
        paint.text(INDENT, y, PHASE_TITLES[phase], 13, ink, BOLD)
        if not reached:
            return
        for line, text in enumerate(self._phases[phase], start=1):
            colour = colours.text if state.step else colours.muted
            paint.text(INDENT, y + line * LINE, text, SIZE, colour, room=width - INDENT - 6)
        if phase + 1 == UPDATE:
            self._draw_table(paint, y + (self._lines[phase] + 1) * LINE + 2, self.working)

    def _draw_table(self, paint: Paint, y: float, working: Working) -> None:
        colours = paint.colours
        columns = [("start", working.before, colours.text, BOLD)]
        if working.after:
            columns = [
                ("before", working.before, colours.muted, MEDIUM),
                ("Δw", working.change, colours.now if self.state.update else colours.muted, BOLD),
                ("after", working.after, colours.text, BOLD),
            ]
        longest = max((text for _, texts, _, _ in columns for text in texts), key=len)
        room = min(max(text_width(longest, SIZE - 1, BOLD) + 12, 64), 88)
        size = fitted(longest, SIZE - 1, BOLD, room - 8)[1]
        x = self.area.width() - MARGIN - room * len(columns)
        left = INDENT if room < 72 else MARGIN + 2
        names = weight_names(self.state.run)[: len(working.before)]
        for line, name in enumerate(names, start=1):
            paint.text(left, y + line * LINE, name, 14, room=x - left + 4)
        for title, texts, colour, weight in columns:
            x += room
            paint.text(x, y, title, 12, colours.muted, align="right")
            for line, text in enumerate(texts, start=1):
                paint.text(x, y + line * LINE, text, size, colour, weight, "right", room - 4)
