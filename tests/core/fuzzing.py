"""Feeds damaged and made-up files to a reader: `python fuzzing.py KIND SEED COUNT`.

It works in the current folder, and leaves there each input that was neither loaded nor refused.
A table or an experiment that loads must also reopen as it was, once saved.
"""

import faulthandler
import io
import re
import resource
import sys
import traceback
import warnings
import zipfile
from collections import Counter
from pathlib import Path
from random import Random

import numpy as np
import pandas as pd

from perceptron_core.data.spec import DataSpec
from perceptron_core.documents import write_document
from perceptron_core.errors import InputError
from perceptron_core.lessons.lesson import Script, read_lesson, shipped_lessons
from perceptron_core.opening import open_scene
from perceptron_core.scene import scene_to_document
from perceptron_core.settings import Settings
from perceptron_core.training import checked_model
from perceptron_resources import FOLDER

MOST_BYTES, MOST_SECONDS = 3 * 2**30, 20  # the time is for one input
FIXTURES = Path(__file__).parents[1] / "fixtures"
LESSONS = [*shipped_lessons().values(), *FIXTURES.glob("*.lesson")]
DOCUMENTS = [*LESSONS, *FIXTURES.glob("*.toml")]
KEYS = [*DataSpec.model_fields, *Settings.model_fields, *Script.model_fields]
CELLS = ["0", "1", "-1", "2.5", "1,5", "1e308", "1e-320", "1e999", "9" * 400, "nan", "-inf", "NA"]
CELLS += ["", " ", "?", "yes", "no", "TRUE", "a", "A", "é", "٣", "²", "5%", "$3", "1 000", "−2"]
CELLS += ['"', '"a\nb"', "\0", "\ufeff", "\r", "#", "2020-01-31", "x" * 3000, "\u2028", "sep=;"]
VALUES = ["0", "-1", "1", "2", "0.5", "1e308", "1e-320", "9" * 19, "9" * 400, "nan", "inf", "true"]
VALUES += ['""', '"x"', '"\\u0000"', '"{{errors}} {{"', "[]", "[[]]", "[1]", "[[1, 2], [3]]", "{}"]
VALUES += ['["a", "a"]', "[nan, 1, 1]", "[[0, 0]]", "{a = 1}", "[{}]", "2020-01-31", "[" * 500]
NUMBER = re.compile(rb"\d+(?:\.\d+)?")


def damaged(content, dice, pieces):
    """A few slips, of bytes, lines or numbers."""
    for _ in range(dice.choice([1, 1, 2, 6])):
        at, piece = dice.randrange(len(content) + 1), dice.choice(pieces).encode()
        lines = content.split(b"\n")
        line = dice.randrange(len(lines))
        match dice.randrange(7):
            case 0:
                content = content[:at] + dice.randbytes(dice.randrange(3)) + content[at + 1 :]
            case 1:
                content = content[:at] + content[at + dice.choice([1, 9, 10**6]) :]
            case 2:
                content = content[:at] + piece + content[at:]
            case 3:
                lines[line : line + 1] = dice.choice([[], [lines[line]] * 2, [dice.choice(lines)]])
                content = b"\n".join(lines)
            case _ if found := NUMBER.search(content, at):
                content = content[: found.start()] + piece + content[found.end() :]
    return content


def tables(dice):
    texts = [path.read_bytes()[:1500] for path in sorted((FOLDER / "data").glob("*.csv"))]
    books = [_workbook(engine) for engine in ("openpyxl", "odf")]
    while True:
        yield damaged(dice.choice(texts), dice, CELLS)
        yield _made_up_table(dice)
        yield _damaged_workbook(dice.choice(books), dice)


def _made_up_table(dice):
    columns = [dice.sample(CELLS, dice.choice([1, 2, 4])) for _ in range(dice.randint(1, 5))]
    columns += [["0", "1", "2"]] * dice.randrange(3)
    dice.shuffle(columns)
    separator, end = dice.choice(",,;\t |"), dice.choice(["\n", "\r\n", "\r"])
    lines = [separator.join(map(dice.choice, columns)) for _ in range(dice.randrange(12))]
    lines += lines[1:] * dice.choice([0, 0, 0, 60])  # a long table is read another way
    return end.join(lines).encode(dice.choice(["utf-8", "utf-8", "utf-16", "cp1252"]), "replace")


def _workbook(engine):
    file = io.BytesIO()
    pd.read_csv(FOLDER / "data" / "penguins.csv", nrows=6).to_excel(file, engine=engine)
    with zipfile.ZipFile(file) as archive:  # without the parts that hold today's date
        return {name: archive.read(name) for name in archive.namelist() if "docProps" not in name}


def _damaged_workbook(parts, dice):
    likely = [name for name in parts if re.search("sheet1|content", name)]
    victim, file = dice.choice([*parts, *likely * 12]), io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, part in parts.items():
            pieces = [*CELLS, "1000000", "4294967296"]
            archive.writestr(
                zipfile.ZipInfo(name), damaged(part, dice, pieces) if name == victim else part
            )
    return damaged(file.getvalue(), dice, CELLS) if dice.random() < 0.2 else file.getvalue()


def documents(paths, dice):
    """Mostly still TOML, with keys and values from anywhere, so as to get past the parser."""
    texts = [path.read_text(encoding="utf-8") for path in sorted(paths)]
    everything = "\n".join(path.read_text(encoding="utf-8") for path in sorted(DOCUMENTS))
    pairs = sorted(set(re.findall(r"(?m)^(\w+) = (.+)", everything)))
    while True:
        yield damaged(dice.choice(texts).encode(), dice, VALUES)
        for _ in range(3):
            lines = dice.choice(texts).splitlines()
            at = dice.choice([k for k, line in enumerate(lines) if re.match(r"\w+ = ", line)])
            replaces = dice.random() < 0.7
            key = lines[at].split()[0] if replaces else dice.choice([*dict(pairs), *KEYS])
            fitting = [value for other, value in pairs if other == key] or VALUES
            value = dice.choice(dice.choice([VALUES, fitting]))
            lines[at : at + replaces] = [f"{key} = {value}"]
            yield "\n".join(lines).encode()


def load(scene):
    checked_model(scene.experiment.dataset(), scene.experiment.training)


def check_that_it_reopens(scene):
    saved = Path("saved.toml")
    try:
        write_document(saved, scene_to_document(scene))
        after = open_scene(saved).experiment.dataset()
    except InputError as problem:
        raise AssertionError("It loaded, but does not reopen once saved.") from problem
    before = scene.experiment.dataset()
    for name in ("points", "classes", "class_names", "feature_names", "row_names", "row_numbers"):
        np.testing.assert_equal(getattr(after, name), getattr(before, name), name)


def load_experiment(path):
    scene = open_scene(path)
    load(scene)
    check_that_it_reopens(scene)


def load_lesson(path):
    for slide in read_lesson(path).slides:
        load(slide.scene)


def main(kind, seed, count):
    dice, outcomes = Random(seed), Counter()
    inputs, read, suffix = {
        "table": (tables(dice), load_experiment, ".csv"),
        "experiment": (documents(FIXTURES.glob("*.toml"), dice), load_experiment, ".toml"),
        "lesson": (documents(LESSONS, dice), load_lesson, ".lesson"),
    }[kind]
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
    warnings.simplefilter("error")
    path = Path(f"input{suffix}")
    for number in range(count):
        path.write_bytes(next(inputs))
        faulthandler.dump_traceback_later(MOST_SECONDS, exit=True)
        try:
            read(path)
            outcomes["loaded"] += 1
        except InputError:
            outcomes["refused"] += 1
        except BaseException:  # a panic in a Rust library is no Exception
            outcomes["failed"] += 1
            print(path.rename(f"{number}{suffix}"), traceback.format_exc(), file=sys.stderr)
    print(*(outcomes[outcome] for outcome in ("loaded", "refused", "failed")))


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
