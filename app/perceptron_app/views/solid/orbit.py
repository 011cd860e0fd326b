"""A picture in a box that the user can turn and zoom."""

from PySide6.QtCore import QEasingCurve, Qt, QVariantAnimation
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWheelEvent

from perceptron_app.state import State
from perceptron_app.views.rows import RowsView
from perceptron_app.views.solid.camera import Camera


class OrbitView(RowsView):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.camera = Camera()
        self.flown = 1.0  # the share done of the camera's last flight
        self._held = (0.0, 0.0)
        self._flight = (self.camera, self.camera)
        self._flying = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._flying.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self._flying.valueChanged.connect(self._fly)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        state.restoring.connect(self._go_home)

    def reset_view(self) -> None:
        self.fly_to(Camera())

    def set_camera(self, camera: Camera) -> None:
        self._flying.stop()
        self.camera, self.flown = camera, 1.0
        self.update()

    def fly_to(self, camera: Camera, milliseconds: int = 500) -> None:
        self._flight = (self.camera, camera)
        self.set_camera(self.camera if self.look.motion else camera)
        if self.look.motion:
            self._flying.setDuration(milliseconds)
            self._flying.start()
            self._fly(0.0)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._held = self.place_of(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() == Qt.MouseButton.NoButton:
            super().mouseMoveEvent(event)
            return
        self.set_camera(self.camera.dragged(self._held, self.place_of(event)))
        self._held, self._mouse = self.place_of(event), None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.reset_view()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.set_camera(self.camera.scrolled(event.angleDelta().y()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if camera := self.camera.after_key(event.text()):
            self.set_camera(camera)
        elif event.text() == "0":
            self.reset_view()
        else:
            super().keyPressEvent(event)

    def _go_home(self) -> None:
        self.set_camera(Camera())

    def _fly(self, share: float) -> None:
        self.camera, self.flown = self._flight[0].toward(self._flight[1], share), share
        self.update()
