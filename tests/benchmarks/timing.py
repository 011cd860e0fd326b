import statistics
import time


def milliseconds(work):
    began = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - began)


def median(work, times=30, warm_up=2):
    for _ in range(warm_up):
        work()
    return statistics.median(milliseconds(work) for _ in range(times))


def side_by_side(ours, theirs, times=15):
    """Medians of alternating calls, so that a busy moment slows both alike."""
    ours(), theirs()
    return in_turns(lambda: milliseconds(ours), lambda: milliseconds(theirs), rounds=times)


def in_turns(*measures, rounds=5):
    """The median of each measure, taking turns, since a shared machine has slow seconds."""
    results = [[measure() for measure in measures] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*results, strict=True)]


class Report:
    def __init__(self, title, peer_python):
        self.title, self.peer_python = title, peer_python
        self._columns = None

    def row(self, columns, *cells):
        if columns != self._columns:
            self._columns = columns
            print(f"\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}")
        print(f"| {' | '.join(cells)} |", flush=True)

    def faster(self, what, ours, theirs, at_least):
        ratio = theirs / ours
        self._compare(
            what, ours, theirs, f"{ratio:.1f}× faster", f"≥ {at_least}×", ratio >= at_least
        )

    def costs(self, what, ours, theirs, at_most):
        ratio = ours / theirs
        self._compare(
            what, ours, theirs, f"{ratio:.2f}× the cost", f"≤ {at_most}×", ratio <= at_most
        )

    def _compare(self, what, ours, theirs, ratio, target, met):
        columns = (self.title.title(), "Ours, ms", "Against, ms", "Ratio", "Target")
        self.row(
            columns,
            what,
            short(ours),
            short(theirs),
            ratio,
            target + ("" if met else " **missed**"),
        )


def short(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 2 else f"{value:.2f}"
