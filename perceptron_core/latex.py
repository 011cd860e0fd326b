"""The trace as a LaTeX document that a bare installation compiles."""

import re
import unicodedata

from perceptron_core.errors import InputError
from perceptron_core.models.single import SingleNeuron
from perceptron_core.narration.names import class_names, firing_rule
from perceptron_core.narration.trace import TRACE_COLUMNS, opening_line, trace_lines
from perceptron_core.notation import MINUS, cut_short, number
from perceptron_core.run import Run

MOST_STEPS = 1000
MOST_WEIGHTS = 40
LONGEST_NAME = 60
MARKS = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327"
ACCENTS = dict(zip(MARKS, "`'^~=u.\"rHvdc", strict=True))
GREEK = "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΥΦΨΩ"
SYMBOLS = {
    **{sign: f"\\{sign}" for sign in "#%&_"},
    **{sign: f"$\\{sign}$" for sign in "{}"},
    **{sign: f"${sign}$" for sign in "<>|"},
    **{sign: f"{{{sign}}}" for sign in "[]*-`'"},  # no ligatures, and no arguments to \\
    **{sign: f"\\texttt{{\\char{ord(sign)}}}" for sign in '\\^~"$'},
    **{digit: f"$_{k}$" for k, digit in enumerate("₀₁₂₃₄₅₆₇₈₉")},
    **{digit: f"$^{k}$" for k, digit in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")},
    **dict(zip("–—‘’“”", ("--", "---", "`", "'", "``", "''"), strict=True)),
    **{
        letter: f"\\{name}{{}}"
        for letter, name in zip(
            "ßæÆœŒøØłŁı…",
            ("ss", "ae", "AE", "oe", "OE", "o", "O", "l", "L", "i", "dots"),
            strict=True,
        )
    },
    **{
        sign: f"$\\{name}$"
        for sign, name in zip(
            "±×·≥≤≈µ£",
            ("pm", "times", "cdot", "geq", "leq", "approx", "mu", "mathsterling"),
            strict=True,
        )
    },
    MINUS: "$-$",
    "°": "$^\\circ$",
}
DOCUMENT = r"""\documentclass{article}
\usepackage[paperwidth=%(width)dmm, paperheight=297mm, margin=20mm]{geometry}
\usepackage{longtable}
%% A character that pdfLaTeX's own fonts lack. With XeLaTeX and a font that has it, make this {#1}.
\providecommand{\other}[2]{[U+#2]\allowbreak}
\begin{document}
\raggedright
\section*{%(title)s}
%(about)s

\begin{longtable}{%(columns)s}
\hline
%(header)s \\
\hline
\endhead
\hline
\endfoot
%(lines)s
\end{longtable}
\end{document}
"""


def escaped(text: str) -> str:
    """Any text, such that LaTeX prints it and obeys none of it."""
    return "".join(map(_character, unicodedata.normalize("NFC", text)))


def _character(sign: str) -> str:
    if sign in SYMBOLS:
        return SYMBOLS[sign]
    if sign.isspace() or not sign.isprintable():
        return " "
    if sign.isascii():
        return sign
    if sign in GREEK:
        name = unicodedata.name(sign).split()[-1].lower().replace("lamda", "lambda")
        return f"$\\{name.title() if sign.isupper() else name}$"
    parts = unicodedata.normalize("NFD", sign)
    letter, mark = parts[0], parts[1:]
    if letter.isascii() and letter.isalpha() and mark in ACCENTS:
        return f"\\{ACCENTS[mark]}{{{letter}}}"
    return f"\\other{{{sign}}}{{{ord(sign):04X}}}"


def trace_document(run: Run, title: str, steps: range) -> str:
    """The weights before `steps`, then a line for each of them, up to MOST_STEPS."""
    keys = run.model.weight_keys()
    if len(keys) > MOST_WEIGHTS:
        raise InputError(
            f"A LaTeX table holds at most {MOST_WEIGHTS} weights, and this run has {len(keys):,}. "
            "Save the trace as CSV instead."
        )
    steps = steps[:MOST_STEPS]
    lines = [
        (list(map(_short, cells)), updated)
        for cells, updated in (opening_line(run, steps.start - 1), *trace_lines(run, steps))
    ]
    plain = [[*TRACE_COLUMNS, *map(_short, keys)], *(cells for cells, _ in lines)]
    widths = [max(map(len, column)) for column in zip(*plain, strict=True)]
    header = ["$z$" if name == "z" else name for name in TRACE_COLUMNS] + list(map(_weight, keys))
    return DOCUMENT % {
        "width": max(210, 40 + sum(4.3 + 2 * width for width in widths)),
        "title": escaped(title[:200]),
        "about": "\n\n".join(map(escaped, _about(run, steps))),
        "columns": "r" * len(header),
        "header": " & ".join(header),
        "lines": "\n".join(_line(*line) for line in lines),
    }


def _about(run: Run, steps: range) -> list[str]:
    dataset, settings, names = run.dataset, run.settings, class_names(run.model)
    rates = ", then ".join(map(number, settings.rates))
    rule = f"{run.rule.formula}, with η = {rates} and labels {run.model.labels}."
    if isinstance(run.model, SingleNeuron):
        rule += f" It should fire for {_short(names[1])}, and {firing_rule(settings)}."
    features = dataset.feature_titles
    part = f"Steps {steps[0]:,} to {steps[-1]:,} of {run.steps:,}. " if steps else ""
    return [
        f"Inputs: {', '.join(['the bias'] * settings.bias + list(map(_short, features)))}.",
        rule,
        f"{part}The weights are those after each step; updates are in bold.",
    ]


def _line(cells: list[str], updated: bool) -> str:
    written, first = list(map(escaped, cells)), len(TRACE_COLUMNS)
    if updated:
        written[first:] = [f"\\textbf{{{cell}}}" for cell in written[first:]]
    return " & ".join(written) + r" \\"


def _weight(key: str) -> str:
    weight, _, neuron = key.partition("_")
    return re.sub(r"(\d+)", r"_{\1}", f"${weight}$") + f" {escaped(_short(neuron))}".rstrip()


def _short(name: str) -> str:
    return cut_short(name, LONGEST_NAME)
