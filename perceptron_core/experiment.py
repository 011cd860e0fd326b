"""Data and settings together: everything that fixes a run."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Self

from perceptron_core.data.dataset import Dataset
from perceptron_core.data.sources import Source
from perceptron_core.data.spec import DataSpec
from perceptron_core.data.transforms import lifted, scaled
from perceptron_core.errors import InputError
from perceptron_core.progress import Progress, unwatched
from perceptron_core.run import Run
from perceptron_core.settings import Settings
from perceptron_core.training import train

ALWAYS_ALLOWED = ("scaling", "lift")


@dataclass(frozen=True)
class Experiment:
    source: Source
    data: DataSpec
    training: Settings

    @classmethod
    def of(
        cls,
        source: Source,
        data: Mapping[str, Any] | None = None,
        training: Mapping[str, Any] | None = None,
    ) -> Self:
        """The source's preset, with any given keys in its place."""
        data, preset = data or {}, dict(source.data)
        if str(data.get("target", preset.get("target"))).lower() != preset.get("target"):
            preset.pop("positive", None)  # it was a class of the preset's own target
        spec = DataSpec(**{**preset, **data})
        for key in data:
            if key not in source.keys + ALWAYS_ALLOWED:
                takes = ", ".join(source.keys + ALWAYS_ALLOWED)
                raise InputError(f"{key} does not apply to {source.title}, which takes {takes}.")
        return cls(source, spec, Settings(**{**source.training, **(training or {})}))

    def edited(self, **values: Any) -> Self:
        """Change [data] and [training] keys alike. Typed start weights follow their inputs."""
        data = {key: values.pop(key) for key in DataSpec.model_fields if key in values}
        new = replace(
            self,
            data=self.data.changed(**data) if data else self.data,
            training=self.training.changed(**values),
        )
        start, same_inputs = self.training.start, not data and "bias" not in values
        if isinstance(start, str) or "start" in values or same_inputs:
            return new
        typed = dict(zip(self._input_keys(), start, strict=False))
        kept = [typed.get(key, 0.0) for key in new._input_keys()]
        return replace(new, training=new.training.changed(start=kept))

    def dataset(self) -> Dataset:
        seeded = "size" in self.source.keys
        return _load(self.source, self.data, self.training.seed if seeded else 0)

    def run(self, progress: Progress = unwatched) -> Run:
        return train(self.dataset(), self.training, progress)

    def _input_keys(self) -> tuple[str | None, ...]:
        return (None,) * self.training.bias + self.dataset().feature_names


@lru_cache(maxsize=4)
def _load(source: Source, spec: DataSpec, seed: int) -> Dataset:
    return lifted(scaled(source.make(spec, seed), spec.scaling), spec.lift)
