"""The `perceptron-lab` command. Each sub-command imports only what it needs."""

import argparse
import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version
from types import ModuleType
from typing import Any

COMMANDS = {  # each is a module in `commands`
    "train": "Train and report the result.",
    "check": "Say whether the data is separable, with the proof.",
    "luck": "Repeat the experiment over many seeds or learning rates.",
    "export": "Write a picture, an animation, a table, slides or a worksheet.",
}


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    command = words.pop(0) if words and words[0] in COMMANDS else None
    options = _parser(command).parse_args(words)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # a Windows pipe could not take η otherwise
    try:
        if command is None:
            return _show_window(options.source, _columns(options))
        _module(command).run(options, _columns(options))
        sys.stdout.flush()
        return 0
    except ValueError as problem:
        from perceptron_core.errors import InputError  # late: the splash must not wait for the core

        if not isinstance(problem, InputError):
            raise
        print(f"perceptron-lab: {problem}", file=sys.stderr)
        return 2
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130


def _show_window(source: str | None, columns: dict[str, Any]) -> int:
    from perceptron_app import splash

    def prepare() -> Any:
        return import_module("perceptron_app.launch").prepare(source, columns)

    if not splash.has_display():
        print(f"perceptron-lab: {splash.NO_DISPLAY}", file=sys.stderr)
        return 2
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    application, cover = splash.start_application(), splash.Splash()
    gc.disable()  # loading makes many objects and little garbage
    try:
        experiment, run = cover.shown_during(prepare)
    finally:
        gc.freeze()  # or each full collection would go through all the libraries, and miss frames
        gc.enable()
    from perceptron_app.launch import open_window

    window = open_window(experiment, run, source, columns)
    cover.close()
    window.activateWindow()
    return application.exec()


def _module(command: str) -> ModuleType:
    return import_module(f"perceptron_app.commands.{command}")


def _parser(command: str | None) -> argparse.ArgumentParser:
    others = "\n".join(f"  {name} SOURCE\t{about}" for name, about in COMMANDS.items())
    parser = argparse.ArgumentParser(
        prog=f"perceptron-lab {command or ''}".strip(),
        description=COMMANDS[command] if command else "Open the Perceptron Lab window.",
        epilog=None if command else f"commands (each has its own --help):\n{others.expandtabs(24)}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "source",
        metavar="SOURCE",
        nargs=None if command else "?",
        help="a built-in name (such as xor, titanic or plane), an experiment file or a table"
        + ("; or a lesson" if command in (None, "export") else ""),
    )
    parser.add_argument("--features", metavar="A,B", help="the table's columns to learn from")
    parser.add_argument("--target", metavar="C", help="the column that holds the class")
    parser.add_argument("--positive", metavar="V", help="the class that should fire")
    parser.add_argument("--sheet", metavar="NAME", help="the sheet of an xlsx or ods file")
    if command:
        _module(command).add_arguments(parser)
    else:
        parser.add_argument("--version", action="version", version=version("perceptron-lab"))
    return parser


def _columns(options: argparse.Namespace) -> dict[str, Any]:
    features = options.features and [name.strip() for name in options.features.split(",")]
    given = {
        "features": features,
        "target": options.target,
        "positive": options.positive,
        "sheet": options.sheet,
    }
    return {key: value for key, value in given.items() if value is not None}
