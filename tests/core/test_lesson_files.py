from pathlib import Path

import pytest

from perceptron_core import InputError
from perceptron_core.documents import write_document
from perceptron_core.lessons.figures import FIGURES, Now, filled_in
from perceptron_core.lessons.lesson import lesson_to_document, read_lesson, shipped_lessons
from perceptron_core.opening import open_experiment

FIXTURE = Path(__file__).parents[1] / "fixtures" / "format-1.lesson"


def test_a_format_1_lesson_always_opens():
    first, second = read_lesson(FIXTURE).slides
    assert [(block.kind, block.beat) for block in first.script.blocks()] == [
        ("caption", 0),
        ("question", 0),
        ("answer", 4),
        ("caption", 5),
    ]
    assert second.scene.experiment is first.scene.experiment
    assert second.scene.experiment.run().weights.tolist() == [-0.3, 0.2, 0.1]


@pytest.mark.parametrize("name", shipped_lessons())
def test_a_saved_lesson_reads_back_the_same(name, tmp_path):
    lesson = read_lesson(shipped_lessons()[name])
    write_document(tmp_path / "copy.lesson", lesson_to_document(lesson))
    copy = read_lesson(tmp_path / "copy.lesson")
    assert [(s.script, s.scene) for s in copy.slides] == [
        (s.script, s.scene) for s in lesson.slides
    ]


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("format = 2", "newer"),
        ("format = 1\nslide = 3", r"\[\[slide\]\]"),
        ("format = 1\n[[slide]]\ntitle = 'x'", "Slide 1: .*source"),
        ("format = 1\n[[slide]]\ncapton = 'x'\ndata.source = 'xor'", 'Did you mean "caption"'),
        ("format = 1\n[[slide]]\ncompare.epochs = 0\ndata.source = 'xor'", "epochs"),
        ("format = 1\n[[slide]]\ndata.source = 'mine.csv'", "carry its data"),
    ],
)
def test_a_bad_lesson_is_refused_by_name(tmp_path, text, named):
    (tmp_path / "bad.lesson").write_text(text)
    with pytest.raises(InputError, match=named):
        read_lesson(tmp_path / "bad.lesson")


def test_figures_come_from_the_run():
    run = open_experiment("titanic").edited(start=(0.5, 0.5, 0.5)).run()
    text = "{{rows}} {{errors}} {{baseline_errors%}} {{ pocket_errors }} {{fewest_errors}} {x}"
    assert filled_in(text, Now(run, run.weights)) == "714 228 40.6% 219 218 {x}"


@pytest.mark.parametrize("source", ["xor", "iris", "plane"])
def test_every_figure_has_words_for_any_run(source):
    run = open_experiment(source).edited(epochs=1).run()
    for name in FIGURES:
        text = filled_in(f"{{{{{name}}}}} {{{{{name}%}}}}", Now(run, run.weights))
        assert "{" not in text
        assert "nan" not in text.lower()
