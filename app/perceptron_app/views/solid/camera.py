"""An orthographic camera on the cube from −1 to 1: parallel stays parallel, edge-on is exact."""

import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_core.arrays import Floats

TURNS = {"a": (6, 0), "d": (-6, 0), "w": (0, -6), "s": (0, 6)}
ZOOMS = {"z": 1.3, "x": 1 / 1.3}


@dataclass(frozen=True)
class Camera:
    azimuth: float = -75.0  # degrees
    elevation: float = 18.0
    zoom: float = 1.0

    @property
    def basis(self) -> Floats:
        """Unit vectors to the right, upward, and toward the eye."""
        around, up = math.radians(self.azimuth), math.radians(self.elevation)
        right = (-math.sin(around), math.cos(around), 0.0)
        eye = (math.cos(up) * math.cos(around), math.cos(up) * math.sin(around), math.sin(up))
        top = (-math.sin(up) * math.cos(around), -math.sin(up) * math.sin(around), math.cos(up))
        return np.array([right, top, eye])

    def size_in(self, area: QRectF) -> float:
        """How long one unit of the cube is drawn."""
        return self.zoom * min(area.width() / 3.9, area.height() / 3.35)

    def place(self, points: Floats, area: QRectF) -> Floats:
        flat: Floats = points @ self.basis[:2].T * self.size_in(area) * [1, -1]
        flat += (area.center().x(), area.center().y())
        return flat

    def turned(self, around: float, up: float) -> Self:
        elevation = min(max(self.elevation + up, -90), 90)
        return replace(self, azimuth=self.azimuth + around, elevation=elevation)

    def zoomed(self, factor: float) -> Self:
        return replace(self, zoom=min(max(self.zoom * factor, 0.4), 12))

    def dragged(self, start: tuple[float, float], end: tuple[float, float]) -> Self:
        return self.turned(0.4 * (start[0] - end[0]), 0.4 * (end[1] - start[1]))

    def scrolled(self, wheel_angle: int) -> Self:
        return self.zoomed(1.0015**wheel_angle)

    def after_key(self, key: str) -> Self | None:
        """None for a key that does not move the camera."""
        if key in TURNS:
            return self.turned(*TURNS[key])
        return self.zoomed(ZOOMS[key]) if key in ZOOMS else None

    def along(self, normal: Floats) -> Self:
        """The nearest camera that looks along the edge of a plane."""
        unit = normal / np.linalg.norm(normal)
        right, _, eye = self.basis
        eye = eye - unit * (eye @ unit)
        eye = right if np.linalg.norm(eye) < 1e-6 else eye / np.linalg.norm(eye)
        around = math.degrees(math.atan2(eye[1], eye[0])) - self.azimuth
        up = math.degrees(math.asin(min(max(eye[2], -1), 1))) - self.elevation
        return self.turned((around + 180) % 360 - 180, up)

    def toward(self, other: Self, share: float) -> Self:
        around = (other.azimuth - self.azimuth + 180) % 360 - 180
        turned = self.turned(share * around, share * (other.elevation - self.elevation))
        return replace(turned, zoom=self.zoom + share * (other.zoom - self.zoom))
