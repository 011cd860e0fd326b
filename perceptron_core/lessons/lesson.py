"""A lesson and its slides, and their file."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from perceptron_core.data.sources import SOURCES
from perceptron_core.documents import Document, lower_keys, naming, read_document
from perceptron_core.errors import InputError
from perceptron_core.scene import SECTIONS, Scene, scene_from_document, scene_to_document
from perceptron_core.validation import Checked, Whole, spelled, unknown
from perceptron_resources import FOLDER

LESSON_SUFFIX = ".lesson"
MOST_SLIDES = 500
PAUSE = "---"  # on a line of its own, it holds back the rest of a caption
LONGEST_TITLE, LONGEST_TEXT = 200, 5000
Title = Annotated[str, Field(max_length=LONGEST_TITLE)]
Text = Annotated[str, Field(max_length=LONGEST_TEXT)]


class Block(NamedTuple):
    """Some words of a slide, and the beat at which they appear."""

    kind: Literal["caption", "question", "answer", "challenge"]
    text: str
    beat: int


class Script(Checked):
    """What a slide says, and what "next" does on it. Each press of next is a beat."""

    title: Title = ""
    caption: Text = ""
    notes: Text = ""
    question: Text = ""
    answer: Text = ""
    challenge: Text = ""
    goal: Annotated[Whole, Field(ge=0)] = 0  # the most errors that meet the challenge
    moves: Annotated[Whole, Field(ge=0, le=1000)] = 0
    play: bool = False
    card: bool = False
    timeline: bool = False
    compare: dict[str, Any] = Field(default_factory=dict)  # in which a run to pin differs

    def blocks(self) -> list[Block]:
        """First the caption and the question; then the run moves; then the answer and the rest."""
        first, *later = f"\n{self.caption}\n".split(f"\n{PAUSE}\n")
        opening = [("caption", first), ("question", self.question), ("challenge", self.challenge)]
        closing = [("answer", self.answer), *(("caption", part) for part in later)]
        closing = [(kind, text) for kind, text in closing if text.strip()]
        timed = [(kind, text, 0) for kind, text in opening if text.strip()]
        timed += [(*block, self.moves + self.play + 1 + k) for k, block in enumerate(closing)]
        return [Block(kind, text.strip(), beat) for kind, text, beat in timed]  # type: ignore[arg-type]

    @property
    def last_beat(self) -> int:
        return max([self.moves + self.play, *(block.beat for block in self.blocks())])


@dataclass(frozen=True, eq=False)
class Slide:
    script: Script
    scene: Scene


class Cover(Checked):
    title: Title = "Untitled lesson"
    summary: Text = ""


@dataclass(frozen=True)
class Lesson:
    cover: Cover
    slides: tuple[Slide, ...] = ()


@cache
def shipped_lessons() -> dict[str, Path]:
    """By name, in teaching order: the file 4-why-xor-fails.lesson is "why-xor-fails"."""
    paths = sorted((FOLDER / "lessons").glob(f"*{LESSON_SUFFIX}"))
    return {path.stem.partition("-")[2]: path for path in paths}


def lesson_path(name: str | Path) -> Path | None:
    """The file that `name` stands for, if it names a lesson."""
    if Path(name).suffix.lower() == LESSON_SUFFIX:
        return Path(name)
    return shipped_lessons().get(str(name).lower())


def read_lesson(path: Path) -> Lesson:
    document = read_document(path)
    with naming(path):
        return lesson_from_document(document, path.parent)


def lesson_from_document(document: Mapping[str, Any], folder: Path) -> Lesson:
    cover = lower_keys(document)
    tables = cover.pop("slide", [])
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise InputError("Each slide should be a section, headed [[slide]].")
    if len(tables) > MOST_SLIDES:
        raise InputError(f"A lesson may have at most {MOST_SLIDES} slides.")
    slides: list[Slide] = []
    data: dict[str, Any] = {}
    training: dict[str, Any] = {}
    for number, table in enumerate(tables, start=1):
        try:
            keys = lower_keys(table)
            sections = {key: keys.pop(key) for key in SECTIONS if key in keys}
            # A slide that names no data carries on with that of the slide before.
            if "data" not in sections:
                sections = {"data": data, "training": training} | sections
            _refuse_other_files(sections["data"])
            scene = scene_from_document(sections, folder)
            if slides and (sections["data"], sections.get("training", {})) == (data, training):
                scene = replace(scene, experiment=slides[-1].scene.experiment)
            data, training = sections["data"], sections.get("training", {})
            script = Script(**keys)
            scene.experiment.edited(**script.compare)
        except InputError as problem:
            raise InputError(f"Slide {number}: {problem}") from None
        slides.append(Slide(script, scene))
    return Lesson(Cover(**cover), tuple(slides))


def _refuse_other_files(data: object) -> None:
    """A stranger's lesson must not be able to put one of the lecturer's files on the projector."""
    name = lower_keys(data).get("source") if isinstance(data, dict) else None
    if isinstance(name, str) and spelled(name) not in SOURCES:
        raise InputError(
            f"A lesson must carry its data inside it. {unknown('dataset', name, SOURCES)}"
        )


def lesson_to_document(lesson: Lesson) -> Document:
    tables, previous = [], None
    for slide in lesson.slides:
        sections = scene_to_document(slide.scene)
        if slide.scene.experiment == previous:
            sections = {"view": sections["view"]}
        tables.append(slide.script.model_dump(exclude_defaults=True) | sections)
        previous = slide.scene.experiment
    return {**lesson.cover.model_dump(), "slide": tables}
