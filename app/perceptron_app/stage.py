"""What the class looks at: the picture, its timeline, the card, and a slide's words round them."""

from PySide6.QtWidgets import QFrame, QSizePolicy

from perceptron_app.lessons.guide import Guide
from perceptron_app.lessons.slide_parts import SlideProgress, SlideTitle, SlideWords
from perceptron_app.notices import Notices
from perceptron_app.panels.controls import column, holding, row
from perceptron_app.state import State
from perceptron_app.timeline.player import Player
from perceptron_app.timeline.transport import Transport
from perceptron_app.views.registry import VIEWS
from perceptron_app.views.stack import ViewStack
from perceptron_app.views.toolbar import Toolbar

CARD_WIDTH, LEADING_WIDTH = 384, 500
SLIDE_SIZE = (1010, 676)  # the least room, in units, that a slide is laid out for


class Stage(QFrame):
    """It needs no window round it, so exports and previews can use one of their own."""

    def __init__(self, state: State) -> None:
        super().__init__()
        self.setObjectName("stage")
        self.state = state
        self.player = Player(state)
        self.stack = ViewStack(state)
        self.guide = Guide(state, self.player, self.stack)
        self.toolbar = Toolbar(state)
        self.transport = Transport(state, self.player, self.step)
        self.title, self.progress = SlideTitle(self.guide), SlideProgress(self.guide)
        self.words_below = SlideWords(self.guide, 20, latest_only=True)
        self.words_beside = SlideWords(self.guide, 25)
        self.picture = holding(column(self.toolbar, self.stack, spacing=2), "card", 6)
        self.side = holding(column(self.stack.sides), "card", 6)
        self._timeline = holding(column(self.transport), "card", 8)
        self._beside = holding(column(self.words_beside))
        self.notices = Notices(state, self.picture)
        self.stack.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._timeline.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.picture.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        parts = (self.title, self.picture, self._timeline, self.words_below, self.progress)
        layout = row(column(*parts, spacing=10), self.side, self._beside, spacing=10)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        for signal in (state.options_changed, self.guide.changed, state.look.changed):
            signal.connect(self._arrange)

    def advance(self, direction: int) -> None:
        """Next or back, as a clicker means it."""
        slide = self.guide.slide
        aside = slide and self.state.predicting() and "predicting" not in (slide.scene.shown or ())
        if slide and not aside:
            self.guide.advance(direction)
        else:
            self.step(direction)

    def step(self, direction: int) -> None:
        """Through a view's stages if it has any, else through the run."""
        self.player.pause()
        if last := self.stack.reveals:
            self.state.set_reveal(min(max(min(self.state.reveal, last) + direction, 0), last))
        elif VIEWS[self.state.view].steps or self.state.predicting():
            self.state.move(direction)

    def _arrange(self) -> None:
        look, view, presenting = self.state.look, VIEWS[self.state.view], self.state.presenting
        script = self.guide.slide.script if presenting and self.guide.slide else None
        has_card = script is None or script.card
        self.toolbar.setVisible(view.scored)
        self._timeline.setVisible(view.timed and (script is None or script.timeline))
        # In a lesson, → belongs to the slide, so this button must not claim the key.
        self.transport.buttons["next"].setText("Next" if self.guide.slide else "Next  →")
        self.title.setVisible(presenting)
        self.progress.setVisible(presenting)
        self.side.setVisible(has_card)
        self._beside.setVisible(not has_card)
        self.words_below.setVisible(bool(script and has_card and script.blocks()))
        side = LEADING_WIDTH if view.side_leads else CARD_WIDTH + 16
        self.side.setFixedWidth(look.px(side if presenting else CARD_WIDTH))
        self._beside.setFixedWidth(look.px(CARD_WIDTH + 16))
        self._beside.setContentsMargins(*map(look.px, (14, 54, 6, 30)))
        self.title.setFixedHeight(look.px(42))
        self.words_below.setFixedHeight(look.px(96))
        self.progress.setFixedHeight(look.px(20))
        self.setContentsMargins(*[look.px(12) if presenting else 10] * 4)
