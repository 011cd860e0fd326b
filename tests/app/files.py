"""Answers dialogs and drops files, as a user would."""

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QPushButton


def dialog():
    return QApplication.activeModalWidget()


def back_in_window(lab):
    if dialog() is None and lab.window.isVisible():
        with lab.qtbot.waitActive(lab.window):
            lab.window.activateWindow()


def dialog_button(text):
    return next(each for each in dialog().findChildren(QPushButton) if each.text() == text)


def answer(lab, text):
    lab.click(dialog_button(text))
    back_in_window(lab)


def name_file(lab, path):
    box = dialog().findChild(QLineEdit, "fileNameEdit")
    box.setText(str(path))
    QTest.keyClick(box, Qt.Key.Key_Return)
    lab.settle()
    back_in_window(lab)


def drop(lab, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    how = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    for kind in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(lab.window, kind(QPointF(600, 300), *how))
    lab.settle()
