"""Data and settings together: everything that fixes a run."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Self

from perceptron_core.data.dataset import Dataset
from perceptron_core.data.source import Source
from perceptron_core.data.spec import DataSpec
from perceptron_core.data.transforms import lifted, scaled, split
from perceptron_core.errors import InputError
from perceptron_core.geometry import round_down
from perceptron_core.limits import SMALLEST_NUMBER
from perceptron_core.models import model_for
from perceptron_core.models.single import SingleNeuron
from perceptron_core.progress import Progress, unwatched
from perceptron_core.rules import RULES
from perceptron_core.run import Run
from perceptron_core.settings import Settings
from perceptron_core.training import train

RESHAPING = {"bias", "rule", "hidden"}  # [training] keys that change which weights there are
AS_GIVEN = {"scaling": "none", "lift": "none", "holdout": 0.0}
ALWAYS_ALLOWED = tuple(AS_GIVEN)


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
        data = data or {}
        spec = DataSpec(**{**source.data, **data})
        for key in data:
            if key not in source.keys + ALWAYS_ALLOWED:
                takes = ", ".join(source.keys + ALWAYS_ALLOWED)
                raise InputError(f"{key} does not apply to {source.title}, which takes {takes}.")
        return cls(source, spec, Settings(**{**source.training, **(training or {})}))

    def edited(self, /, **values: Any) -> Self:
        """Change [data] and [training] keys alike. Typed start weights follow their inputs."""
        moves_start = self.moves_typed_start(values)
        data = {key: values.pop(key) for key in DataSpec.model_fields if key in values}
        new = replace(
            self,
            data=self.data.changed(**data) if data else self.data,
            training=self.training.changed(**values),
        )
        if not moves_start:
            return new
        typed = dict(zip(self._weight_meanings(), self.training.start, strict=False))
        kept = [typed.get(meaning, 0.0) for meaning in new._weight_meanings()]
        return replace(new, training=new.training.changed(start=kept))

    def moves_typed_start(self, keys: Collection[str]) -> bool:
        """Whether editing `keys` may change what typed weights mean. Finding out needs the data."""
        typed = not isinstance(self.training.start, str) and "start" not in keys
        return typed and any(key in RESHAPING or key in DataSpec.model_fields for key in keys)

    def with_rule(self, rule: str) -> Self:
        """Switch rule, with settings under which the new one can be seen to work."""
        old, new = RULES[self.training.rule], RULES[rule]
        if old.learns_from == new.learns_from == "mistakes":
            return self.edited(rule=rule)
        preset = Settings(**self.source.training)
        values: dict[str, Any] = {"rule": rule, "rate_changes": (), "stop_early": True}
        values |= {"learning_rate": preset.learning_rate, "epochs": preset.epochs}
        if self.training.order == "random-mistake":
            values["order"] = "shuffled"
        if old.hidden_layer:
            values["start"] = preset.start
        if new.hidden_layer:
            epochs = max(10, min(2000, 40_000 // max(len(self.dataset()), 1)))
            values |= {"start": "normal", "learning_rate": 0.1, "epochs": epochs}
        switched = self.edited(**values)
        model = model_for(switched.dataset(), switched.training)
        if new.learns_from != "squared error" or not isinstance(model, SingleNeuron):
            return switched
        limit = min(model.bowl.stable_rate(new.whole_epochs), 10.0)
        # A row at a time, a rate near the limit would leave the weights jumping about.
        rate = max(round_down(limit * (0.7 if new.whole_epochs else 0.15)), SMALLEST_NUMBER)
        epochs = 100 if new.whole_epochs else preset.epochs
        return switched.edited(learning_rate=rate, epochs=epochs, stop_early=False)

    def refined(self, step: int, rate: float, more_epochs: int) -> Self:
        """Keep the run up to `step`, then go on at `rate` until `more_epochs` after that epoch."""
        earlier = [change for change in self.training.rate_changes if change[0] < step]
        size = max(model_for(self.dataset(), self.training).epoch_steps, 1)
        epochs = -(-step // size) + more_epochs
        return self.edited(rate_changes=[*earlier, (step, rate)], epochs=epochs)

    def dataset(self) -> Dataset:
        seeded = "size" in self.source.keys or self.data.holdout > 0
        return _load(self.source, self.data, self.training.seed if seeded else 0)

    def run(self, progress: Progress = unwatched) -> Run:
        return train(self.dataset(), self.training, progress)

    def _weight_meanings(self) -> list[tuple[str, str | None]]:
        """For each weight: its neuron, and its input's name."""
        dataset = self.dataset()
        names = [None, *dataset.feature_names]
        model = model_for(dataset, self.training.changed(start="zeros"))
        meanings: list[tuple[str, str | None]] = []
        for key in model.weight_keys():
            weight, _, neuron = key.partition("_")
            meanings.append((neuron, names[int(weight[1:])] if weight[0] == "w" else weight))
        return meanings


@lru_cache(maxsize=4)
def _load(source: Source, spec: DataSpec, seed: int) -> Dataset:
    if all(getattr(spec, key) == value for key, value in AS_GIVEN.items()):
        return source.make(spec, seed)
    raw = _load(source, spec.model_copy(update=AS_GIVEN), seed if "size" in source.keys else 0)
    return lifted(scaled(split(raw, spec.holdout, seed), spec.scaling), spec.lift)
