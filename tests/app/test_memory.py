"""A lecture leaves nothing behind. LECTURE_MINUTES=60 runs a whole one; pytest -s shows its course.

Time is compressed: a minute is 1,200 frames and 4 slide changes, made as fast as they will go.
"""

import gc
import os
from itertools import cycle
from pathlib import Path

import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication

from perceptron_core.cursor import Cursor
from perceptron_core.lessons.lesson import read_lesson, shipped_lessons

MINUTES = int(os.environ.get("LECTURE_MINUTES", "0"))
STATM = Path("/proc/self/statm")


def footprint(window):
    """Megabytes resident, Python's objects, and Qt's."""
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    parts = len(window.findChildren(QObject))
    gc.collect()
    megabytes = int(STATM.read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6
    return round(megabytes, 1), len(gc.get_objects()), parts


def play(lab, frames):
    for _ in range(frames):
        if lab.state.at_end:
            lab.state.go_to(Cursor())
        else:
            lab.state.move(1, "step")
        QApplication.processEvents()


@pytest.mark.skipif(not STATM.exists(), reason="it reads the memory in use as Linux gives it")
def test_playing_and_changing_slides_leaves_memory_flat(lab):
    paths = list(shipped_lessons().values())
    lessons = [read_lesson(path) for path in (paths if MINUTES else paths[1:2])]
    slides = [(lesson, index) for lesson in lessons for index in range(len(lesson.slides))]
    guide, coming = lab.window.stage.guide, cycle(slides)

    def lecture(slide_changes, frames_each):
        for _ in range(slide_changes):
            guide.lesson, index = next(coming)
            guide.go_to(index)
            lab.settle()
            play(lab, frames_each)
        return footprint(lab.window)

    lab.state.look.motion = True
    lab.press("F5")
    lecture(len(slides), 2)
    before = lecture(len(slides), 2)  # by now each view is made, and each cache is warm
    print("\nminute, MB, Python objects, Qt objects\n0", *before)
    for minute in range(1, MINUTES + 1):
        print(minute, *lecture(4, 300), flush=True)
    after = lecture(len(slides) - 4 * MINUTES % len(slides), 12)
    print("at the same slide again:", *after)
    assert after[0] - before[0] < 40
    assert after[1] - before[1] < (20_000 if MINUTES else 2000)
    assert after[2] == before[2]
