"""Headers for long or wide tables, whose titles are all of about one size."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QHeaderView, QTableView

from perceptron_app.guarded import Guarded


class QuickHeader(Guarded, QHeaderView):
    def sizeHint(self) -> QSize:
        """Qt would measure 200 sections, many times over, whenever the look changes."""
        if not self.count():
            return QSize(0, 0)
        return self.sectionSizeFromContents(self.count() - 1)


def give_quick_headers(table: QTableView) -> None:
    across = QuickHeader(Qt.Orientation.Horizontal, table)
    down = QuickHeader(Qt.Orientation.Vertical, table)
    for header in (across, down):
        header.setSectionsClickable(True)
    table.setHorizontalHeader(across)
    table.setVerticalHeader(down)
