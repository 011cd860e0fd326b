from fractions import Fraction
from itertools import islice

import pytest

from perceptron_core import Dataset, Settings, train
from perceptron_core.errors import InputError
from perceptron_core.latex import MOST_STEPS, escaped, trace_document
from perceptron_core.opening import open_experiment
from perceptron_core.settings import BOOKS
from perceptron_core.worksheet import variants, worksheet_of


def value(cell):
    return Fraction(cell.replace("−", "-"))


@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize("book", BOOKS.values(), ids=BOOKS)
def test_the_key_of_a_variant_is_what_a_student_gets_by_hand(book, bias):
    silent = 0 if book.labels == "0/1" else -1
    for sheet in islice(variants(Settings(**book.settings, bias=bias)), 5):
        dataset, (start, *lines) = sheet.run.dataset, sheet.table(answers=True)
        assert set(dataset.points.ravel()) <= set(range(-3, 4))
        w, mistakes = [value(cell) for cell in start[-2 - bias :]], []
        for line in lines:
            row = int(line[1]) - 1
            x = [1] * bias + [int(v) for v in dataset.points[row]]
            z, wanted = sum(a * b for a, b in zip(w, x, strict=True)), dataset.positive[row]
            fires = z > 0 or (z == 0 and book.tie == "positive")
            mistakes.append(fires != wanted or (z == 0 and book.tie == "mistake"))
            size = (1 if book.rule == "sign" else 1 - silent) * (1 if wanted else -1) * mistakes[-1]
            w = [a + int(size) * b for a, b in zip(w, x, strict=True)]
            assert value(line[2]) == z
            assert line[5] == ("yes" if mistakes[-1] else "no")
            assert [value(cell) for cell in line[-len(w) :]] == w
        assert 3 <= sum(mistakes) <= 5
        assert not any(mistakes[-4:])
        assert sheet.result().endswith("; 0 errors.")


def test_variants_differ_and_follow_the_seed():
    def points(seed, count):
        sheets = islice(variants(Settings(seed=seed)), count)
        return [(s.run.dataset.points.tobytes(), s.run.dataset.classes.tobytes()) for s in sheets]

    assert len(set(points(1, 60))) == 60
    assert points(1, 60)[:5] == points(1, 5) != points(2, 5)


def test_the_questions_give_no_answer_away():
    sheet = worksheet_of(open_experiment("and").run(), "AND")
    start, *lines = sheet.table(answers=False)
    assert start[-3:] == ["0", "0", "0"]
    assert len(lines) == 24
    assert not any(cell for line in lines for cell in line[2:])
    assert sheet.result() == "11 updates; w = (−3, 2, 1); 0 errors."


def test_a_long_run_stops_at_the_end_of_an_epoch():
    run = train(Dataset.from_arrays([[k, k % 2] for k in range(5)], [0, 1, 1, 0, 1]), Settings())
    assert len(worksheet_of(run, "").steps) == 20


@pytest.mark.parametrize(
    ("source", "keys", "needs"),
    [
        ("titanic", {}, "12 rows"),
        ("plane", {}, "two features"),
        ("and", {"rule": "delta"}, "sign rule"),
        ("and", {"learning_rate": 1 / 3}, "short enough"),
    ],
)
def test_what_cannot_be_done_by_hand_is_refused(source, keys, needs):
    with pytest.raises(InputError, match=needs):
        worksheet_of(open_experiment(source).edited(**keys).run(), source)


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("50% & a_b #1", r"50\% \& a\_b \#1"),
        (r"\input{x}", r"\texttt{\char92}input$\{$x$\}$"),
        ("Größe é", r"Gr\"{o}\ss{}e \'{e}"),
        ("η ≥ x₁", r"$\eta$ $\geq$ x$_1$"),
        ("日\n\nb", r"\other{日}{65E5}  b"),
    ],
)
def test_latex_prints_what_users_wrote(text, latex):
    assert escaped(text) == latex


def test_the_latex_trace_has_the_run_and_says_where_it_stops():
    run = open_experiment("xor").edited(epochs=300).run()
    document = trace_document(run, "XOR", range(1, len(run)))
    assert r"4 & 1 & 4 & 1 & 1 & 0 & \textbf{$-$1} & \textbf{$-$1} & \textbf{0} \\" in document
    assert "Steps 1 to 1,000 of 1,200." in document
    assert document.count(" \\\\\n") == MOST_STEPS + 2


def test_too_many_weights_for_latex():
    with pytest.raises(InputError, match="CSV"):
        trace_document(open_experiment("digits").edited(epochs=1).run(), "", range(1, 2))
