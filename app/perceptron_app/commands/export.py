"""`perceptron-lab export`."""

import os
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from perceptron_app.commands import show_progress
from perceptron_app.export.pictures import STILLS, animation, steps_of, still
from perceptron_app.export.slides import slides
from perceptron_app.export.work import drawn_now, make_now, settled
from perceptron_app.export.worksheets import worksheets
from perceptron_app.lessons.offstage import dismiss, hidden_stage
from perceptron_app.stage import Stage
from perceptron_app.views.registry import VIEWS
from perceptron_app.views.solid.opengl import why_no_3d
from perceptron_core import latex
from perceptron_core.cursor import Cursor
from perceptron_core.errors import InputError
from perceptron_core.lessons.lesson import lesson_path, read_lesson
from perceptron_core.opening import open_scene
from perceptron_core.report import write_trace
from perceptron_core.saving import refuse_inputs, replacing, write_bytes
from perceptron_core.scene import Scene
from perceptron_core.validation import spelled, unknown

TRACES = (".csv", ".tex")
ENDINGS = (*STILLS, ".gif", *TRACES)
FLAGS = {  # for each kind of export, those that apply
    "a picture": ("view", "step", "cards", "theme", "slide"),
    "a GIF": ("view", "updates", "cards", "theme", "slide"),
    "a trace": ("updates", "slide"),
    "a worksheet": ("worksheet", "key", "variants", "seed", "slide"),
    "a lesson's slides": ("theme",),
}


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    parser.epilog = "SOURCE may also be a lesson: a .lesson file, or a name such as why-xor-fails."
    add("-o", "--output", metavar="FILE", type=Path, required=True, help=", ".join(ENDINGS))
    add("--view", metavar="NAME", help=f"one of: {', '.join(VIEWS)}")
    add("--step", metavar="N", type=int, help="the step to show (default: as saved, or the last)")
    add("--updates", metavar=("FIRST", "LAST"), nargs=2, type=int, help="for a GIF or a trace")
    add("--cards", action="store_true", default=None, help="with the timeline and the step card")
    add("--theme", choices=("light", "dark"), help="(default: light)")
    add("--slide", metavar="N", type=int, help="use the experiment and view of a lesson's slide")
    add("--worksheet", action="store_true", default=None, help="a page to work through, as PDF")
    add("--key", action="store_true", default=None, help="its answer key; give both for both")
    add("--variants", metavar="N", type=int, help="N different worksheets with small whole numbers")
    add("--seed", metavar="N", type=int, help="for the variants (default: the experiment's)")


def run(options: Namespace, columns: dict[str, Any]) -> None:
    path, lesson_file = options.output, lesson_path(options.source)
    if lesson_file and columns:
        raise InputError(f"--{next(iter(columns))} does not apply to a lesson.")
    lesson = read_lesson(lesson_file) if lesson_file else None
    scenes = [s.scene for s in lesson.slides] if lesson else [open_scene(options.source, **columns)]
    tables = (scene.experiment.source.path for scene in scenes)
    refuse_inputs(path, options.source, lesson_file, *tables)
    kind = _kind(options, whole_lesson=lesson is not None and options.slide is None)
    if options.slide is not None and not (lesson and 1 <= options.slide <= len(scenes)):
        has = f"This lesson has slides 1 to {len(scenes)}" if lesson else "This is not a lesson"
        raise InputError(f"{has}, so there is no slide {options.slide}.")
    if lesson and kind == "a lesson's slides":
        _start_qt()
        write_bytes(path, make_now(slides(lesson, options.theme or "light"), show_progress))
    else:
        write = {"a trace": _trace, "a worksheet": _worksheets}.get(kind, _picture)
        write(scenes[(options.slide or 1) - 1], options)
    show_progress(1)


def _kind(options: Namespace, whole_lesson: bool) -> str:
    suffix = options.output.suffix.lower()
    if suffix not in ENDINGS:
        raise InputError(f"The file's name should end in one of: {', '.join(ENDINGS)}.")
    kind = "a trace" if suffix in TRACES else "a GIF" if suffix == ".gif" else "a picture"
    if options.worksheet or options.key or options.variants is not None:
        kind = "a worksheet"
        if suffix != ".pdf":
            raise InputError("Worksheets are PDF files: the name should end in .pdf.")
    if whole_lesson:
        if (kind, suffix) != ("a picture", ".pdf"):
            raise InputError("A whole lesson is saved as .pdf slides. Choose one with --slide N.")
        kind = "a lesson's slides"
    for flag in sorted({flag for flags in FLAGS.values() for flag in flags} - set(FLAGS[kind])):
        if getattr(options, flag) is not None:
            raise InputError(f"--{flag} does not apply to {kind}.")
    return kind


def _trace(scene: Scene, options: Namespace) -> None:
    run = scene.experiment.run(show_progress)
    steps = steps_of(run, *options.updates) if options.updates else range(1, len(run))
    with replacing(options.output) as file:
        if options.output.suffix.lower() == ".csv":
            write_trace(run, file, steps, progress=show_progress)
            return
        file.write(latex.trace_document(run, scene.experiment.source.title, steps))
    if len(steps) > latex.MOST_STEPS:
        cut = f"The table holds the first {latex.MOST_STEPS:,} of {len(steps):,} steps."
        print(f"{cut} Choose others with --updates, or save all as .csv.", file=sys.stderr)


def _worksheets(scene: Scene, options: Namespace) -> None:
    experiment = scene.experiment
    if options.seed is not None:
        experiment = experiment.edited(seed=options.seed)
    keys = [False] * bool(options.worksheet or not options.key) + [True] * bool(options.key)
    export = worksheets(experiment.run(), experiment.source.title, options.variants, keys)
    _start_qt()
    write_bytes(options.output, make_now(export, show_progress))


def _picture(scene: Scene, options: Namespace) -> None:
    suffix, cards = options.output.suffix.lower(), bool(options.cards)
    if options.view is not None:
        scene = replace(scene, view=spelled(options.view), reveal=0)
        if scene.view not in VIEWS:
            raise InputError(unknown("view", options.view, VIEWS))
    _start_qt()
    scale = 2 if suffix == ".png" else 1.25
    stage = hidden_stage(scene.experiment, options.theme or "light", scale, presenting=False)
    try:
        _set_up(stage, scene, options)
        if suffix == ".gif":
            first, last = options.updates or (0, stage.state.run.updates)
            export = animation(stage, first, last, cards)
        else:
            export = still(stage, suffix, cards)
        write_bytes(options.output, make_now(export, show_progress))
    finally:
        dismiss(stage)


def _set_up(stage: Stage, scene: Scene, options: Namespace) -> None:
    state, last = stage.state, stage.state.run.steps
    if options.step is not None and not 0 <= options.step <= last:
        raise InputError(f"This run has steps 0 to {last:,}; there is no step {options.step:,}.")
    saved = scene.cursor != Cursor() or scene.shown is not None or options.slide is not None
    if options.step is not None or not saved:
        scene = replace(scene, cursor=Cursor(last if options.step is None else options.step))
    state.restore(scene)
    if options.view is not None and state.view != scene.view:
        offered = ", ".join(stage.stack.offered)
        raise InputError(f"The view {scene.view} does not suit this data. These do: {offered}.")
    if state.view == "3d" and (reason := why_no_3d()):
        raise InputError(
            f"The 3D view cannot be drawn: {reason}. Use --view sums for the same picture seen "
            "edge-on, or run this on a desktop (on a Linux server, under xvfb-run)."
        )
    list(drawn_now(settled(stage)))
    if options.view is not None or not saved:
        state.set_reveal(stage.stack.reveals)


def _start_qt() -> None:
    """A display is used where there is one, since only a display brings OpenGL."""
    if QApplication.instance():
        return
    if sys.platform == "linux":
        found = {"xcb": "DISPLAY", "wayland": "WAYLAND_DISPLAY"}
        platforms = [name for name, variable in found.items() if os.environ.get(variable)]
        os.environ.setdefault("QT_QPA_PLATFORM", ";".join([*platforms, "offscreen"]))
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_ShareOpenGLContexts)
    QApplication(["perceptron-lab"]).setStyle("Fusion")
