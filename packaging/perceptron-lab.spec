"""PyInstaller's recipe for the self-contained application. `python run.py build` runs it."""

import shutil
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from perceptron_resources import FOLDER

NAME = "perceptron-lab"
PACKAGING = Path(SPECPATH)
ROOT = PACKAGING.parent
ICON = FOLDER / "icons" / "app.svg"
MAC = sys.platform == "darwin"
# The graphics driver needs the system's own copies, which may be newer than the builder's.
LEFT_TO_THE_SYSTEM = ("libstdc++.so.6", "libgcc_s.so.1")


def icon_as_png():
    image = QImage(1024, 1024, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(ICON)).render(painter)
    path = str(Path(workpath) / "icon.png")
    image.save(path)
    return path


analysis = Analysis(
    [str(ROOT / "app" / "perceptron_app" / "__main__.py")],
    # Views, commands and fonts are imported by name, which the analysis cannot follow.
    hiddenimports=[*collect_submodules("perceptron_app"), "ziamath.fonts", "ziafont.fonts"],
    datas=[
        *copy_metadata(NAME),
        *collect_data_files("perceptron_resources"),
        *collect_data_files("ziamath"),
        *collect_data_files("ziafont"),
        *collect_data_files("latex2mathml"),
    ],
    excludes=["tkinter", "setuptools"],
    # Compiled loops are cached under a digest of their source, so the source comes too.
    module_collection_mode={"perceptron_app": "pyz+py", "perceptron_core": "pyz+py"},
)
icon = icon_as_png()
program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name=NAME,
    icon=None if sys.platform == "linux" else icon,
    console=not MAC,  # so that train and check can print on Windows
    hide_console="hide-early" if sys.platform == "win32" else None,
)
binaries = [entry for entry in analysis.binaries if entry[0] not in LEFT_TO_THE_SYSTEM]
folder = COLLECT(program, binaries, analysis.datas, name=NAME)

beside_the_program = [ROOT / "LICENSE", FOLDER / "CREDITS.md"]
if sys.platform == "linux":
    beside_the_program += [ICON, PACKAGING / "add-to-menu.sh"]
for file in beside_the_program:
    shutil.copy(file, folder.name)
if MAC:
    BUNDLE(folder, name="Perceptron Lab.app", icon=icon, version=version(NAME))
