"""Lay rows of any number of features flat. Each way is linear, so hulls stay hulls."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np

from perceptron_app.views.axes import Extent
from perceptron_app.views.rows import drawn_rows
from perceptron_app.views.solid.box import Box
from perceptron_app.views.solid.camera import Camera
from perceptron_core.arrays import Floats, Ints
from perceptron_core.data.dataset import Dataset
from perceptron_core.geometry import cube_edges
from perceptron_core.proofs import hull

CAMERA = Camera(azimuth=-62, elevation=20)
BLAME_FIRST = 100  # how much more the rows to blame count than the cloud, in choosing the plane


@dataclass(frozen=True, eq=False)
class Shadow:
    dataset: Dataset
    origin: Floats
    directions: Floats  # a line for each feature: how far it moves a row across, and up
    names: tuple[str, str] | None = None  # of the axes, if they can be read; "" for none
    note: str = ""
    box: Box | None = None
    edge_on: bool = False  # whether "across" is the distance from the boundary

    @property
    def key(self) -> Hashable:
        """Equal for shadows that lay the same rows flat in the same way."""
        return self.dataset, self.origin.tobytes(), self.directions.tobytes()

    def flatten(self, points: Floats) -> Floats:
        return (points - self.origin) @ self.directions

    def places(self, rows: Ints) -> Floats:
        flat = self.flatten(self.dataset.points[rows])
        if len(self.directions) == 1:
            lane = (np.ptp(self.dataset.bounds) or 1) / 7
            flat[:, 1] = np.where(self.dataset.positive[rows], lane, -lane)
        return flat

    def hulls(self) -> list[Floats]:
        sides = (self.places(np.flatnonzero(self.dataset.classes == kind)) for kind in (0, 1))
        return [side[hull(side)] for side in sides]

    def extent(self, hulls: list[Floats], with_origin: bool) -> Extent:
        """Until the `hulls` are known, the rows that are drawn stand in for them."""
        if self.box:
            return Extent.around(cube_edges().reshape(-1, 3) @ CAMERA.basis[:2].T, 0.16)
        rows = len(self.dataset)
        origin = self.flatten(np.zeros((int(with_origin), len(self.origin))))
        points = np.concatenate([*(hulls or [self.places(drawn_rows(rows))]), origin])
        return Extent.around(points, 0.25 if rows <= 8 else 0.1, self.edge_on)

    def flat_weights(self, weights: Floats) -> Floats:
        """The same boundary in the picture's own coordinates. Bias first."""
        if self.edge_on:
            return np.array([0, np.linalg.norm(weights[1:]), 0])
        return np.append(weights, 0)[:3]


def shadow_of(dataset: Dataset, blamed: list[int], weights: Floats | None) -> Shadow:
    """The way that best shows the boundary `weights` (bias first), or else the `blamed` rows."""
    points, features = dataset.points, len(dataset.feature_names)
    names = (*(dataset.feature_titles), "")
    if features <= 2:
        note = "One feature: each class has a lane of its own" * (features == 1)
        return Shadow(dataset, np.zeros(features), np.eye(features, 2), (names[0], names[1]), note)
    sample = points[drawn_rows(len(points))[:: max(1, features // 20)]]
    centre = sample.mean(axis=0)
    if weights is not None and weights[1:].any():
        length = np.linalg.norm(weights[1:])
        across = weights[1:] / length
        along = np.linalg.svd(across[None])[2][1:]  # the directions within the boundary
        # A little askew, or rows placed symmetrically would hide one another.
        up = np.array([0.96, 0.28]) @ _main_directions((sample - centre) @ along.T)[:2] @ along
        foot = centre - across * (weights[0] / length + centre @ across)
        note = f"{features} features, seen along the boundary"
        axes = ("distance from the boundary", "")
        return Shadow(dataset, foot, np.column_stack([across, up]), axes, note, edge_on=True)
    note = f"A flat picture of {features} features"
    note += f"; the rows to blame clash in all {features}" * bool(blamed)
    if features == 3:
        box = Box.around(dataset)
        return Shadow(dataset, box.centre, (CAMERA.basis[:2] / box.half).T, None, note, box)
    spread = np.ptp(sample, axis=0)
    spread = np.where(spread > 0, spread, 1)
    cloud = (sample - centre) / np.sqrt(len(sample))
    few = points[blamed] - points[blamed].mean(axis=0) if blamed else cloud[:0]
    directions = _main_directions(np.concatenate([BLAME_FIRST * few, cloud]) / spread)[:2]
    return Shadow(dataset, centre, (directions / spread).T, None, note)


def _main_directions(offsets: Floats) -> Floats:
    """Those in which the rows spread most come first."""
    scaled = offsets / (np.abs(offsets).max() or 1)
    directions: Floats = np.linalg.eigh(scaled.T @ scaled)[1].T[::-1]
    return directions
