#!/usr/bin/env python3
"""Set up Perceptron Lab in this checkout, then run it.

python run.py [ARGS]            run perceptron-lab ARGS; with none, open the window
python run.py test [ARGS]       run pytest ARGS
python run.py lint              run ruff, mypy and the import contracts
python run.py benchmark [ARGS]  measure speed against the peers
python run.py build             make a self-contained application in dist/
"""

# Keep to syntax that Python 3.6 parses, so that an old Python reaches this message.
import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(f"Perceptron Lab needs Python 3.11 or later; this is {sys.version.split()[0]}.")

import ctypes
import hashlib
import importlib.util
import json
import os
import shlex
import shutil
import subprocess
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
WINDOWS = sys.platform == "win32"
LINUX = sys.platform == "linux"
STDERR = 2

APP = ["--editable", "."]
APP_AND_DEV_TOOLS = ["--editable", ".[dev]"]
APP_AND_BUILD_TOOLS = ["--editable", ".[build]"]
PEER = ["nndesigndemos"]

# What Qt's wheels link to but do not ship, and the Debian package of each. We look for the
# library and not the package, because packages get renamed: apt resolves libglib2.0-0 to
# libglib2.0-0t64 where it must.
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libX11.so.6": "libx11-6",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libfreetype.so.6": "libfreetype6",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-glx.so.0": "libxcb-glx0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-render.so.0": "libxcb-render0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
PEER_LIBRARIES = {
    "libgssapi_krb5.so.2": "libgssapi-krb5-2",
    "libpulse.so.0": "libpulse0",
    "libva-drm.so.2": "libva-drm2",
    "libva.so.2": "libva2",
}
# Mesa's drivers give the virtual screen its OpenGL.
VIRTUAL_SCREEN_PROGRAMS = {"Xvfb": ["xvfb", "libgl1-mesa-dri"], "xauth": ["xauth"]}
BUILD_PROGRAMS = {"objdump": ["binutils"]}

Command = list[str]
Programs = dict[str, list[str]]  # each with the Debian packages that bring it


class SetupError(Exception):
    """A failure whose message tells the user what to do."""


def say(message: str) -> None:
    print(f"run.py: {message}", file=sys.stderr, flush=True)


def run_setup_step(command: Command) -> bool:
    """Return whether the step worked. Stdin and stdout are the app's, so it gets neither."""
    return subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=STDERR) == 0


def can_load(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def missing_system_packages(libraries: dict[str, str], programs: Programs) -> list[str]:
    missing = [package for library, package in libraries.items() if not can_load(library)]
    for program, packages in programs.items():
        if not shutil.which(program):
            missing += packages
    # Debian ships ensurepip apart from Python.
    if not importlib.util.find_spec("ensurepip") and not Environment(".venv").stamp.exists():
        missing.append(f"python3.{sys.version_info.minor}-venv")
    return missing


def prefix_to_run_as_root() -> "Command | None":
    if sys.platform != "win32" and os.geteuid() == 0:
        return []
    if not shutil.which("sudo"):
        return None
    if run_setup_step(["sudo", "-n", "true"]) or (os.isatty(0) and run_setup_step(["sudo", "-v"])):
        return ["sudo", "-n"]
    return None


def ensure_system_packages(libraries: dict[str, str], programs: "Programs | None" = None) -> None:
    missing = missing_system_packages(libraries, programs or {}) if LINUX else []
    if not missing:
        return
    if not shutil.which("apt-get"):
        say(f"if this fails, install your system's equivalents of Debian's {' '.join(missing)}")
        return
    say(f"installing missing system packages: {' '.join(missing)}")
    install = ["apt-get", "install", "-y", "--no-install-recommends", *missing]
    as_root = prefix_to_run_as_root()
    if as_root is not None:
        # One unreachable source fails the update, yet the install may still work.
        run_setup_step([*as_root, "apt-get", "update", "-qq"])
        if run_setup_step([*as_root, "env", "DEBIAN_FRONTEND=noninteractive", *install, "-qq"]):
            return
    sudo = "" if as_root == [] else "sudo "
    raise SetupError(
        "could not install them. Run this with administrator rights, then try again:\n\n"
        f"    {sudo}apt-get update; {sudo}{shlex.join(install)}\n"
    )


class Environment:
    """A virtual environment in the checkout, stamped with what was last installed in it."""

    def __init__(self, name: str) -> None:
        self.folder = ROOT / name
        self.stamp = self.folder / "set-up.json"
        self.python = self.program("python")

    def program(self, name: str) -> str:
        return str(self.folder / (f"Scripts/{name}.exe" if WINDOWS else f"bin/{name}"))

    def ensure(self, requirements: list[str]) -> None:
        try:
            last = json.loads(self.stamp.read_text(encoding="utf-8"))
        except (OSError, ValueError):
            last = {}
        intact = (
            last.get("folder", str(self.folder)) == str(self.folder)
            and all((self.folder / path).exists() for path in last.get("contents", []))
            and self._has_working_python_and_pip()
        )
        enough = [APP, APP_AND_DEV_TOOLS] if requirements == APP else [requirements]
        pins = fingerprint_of_pins()
        if intact and last.get("pins") == pins and last.get("requirements") in enough:
            return
        if not intact:
            self._create()
        self._install(requirements)
        now = {
            "folder": str(self.folder),
            "pins": pins,
            "requirements": requirements,
            "contents": self._contents(),
        }
        self.stamp.write_text(json.dumps(now, indent=1), encoding="utf-8")

    def _has_working_python_and_pip(self) -> bool:
        try:
            probe = subprocess.run([self.python, "-I", "-c", "import pip"], capture_output=True)
        except OSError:
            return False
        return probe.returncode == 0

    def _contents(self) -> list[str]:
        patterns = ["lib/*/site-packages/*", "Lib/site-packages/*", "*/perceptron-lab*"]
        paths = [path for pattern in patterns for path in self.folder.glob(pattern)]
        # Caches and versioned metadata come and go in a healthy environment.
        return sorted(
            str(path.relative_to(self.folder))
            for path in paths
            if path.name != "__pycache__" and path.suffix != ".dist-info"
        )

    def _create(self) -> None:
        say(f"creating {self.folder}")
        try:
            venv.create(self.folder, clear=True, symlinks=not WINDOWS, with_pip=True)
        except (OSError, ValueError, subprocess.CalledProcessError) as error:
            raise SetupError(f"could not create {self.folder}: {error}") from error

    def _install(self, requirements: list[str]) -> None:
        say(f"installing Python packages into {self.folder.name}; this can take a few minutes")
        pip = [self.python, "-I", "-m", "pip", "install", "--disable-pip-version-check"]
        if not run_setup_step([*pip, "--constraint", "constraints.txt", *requirements]):
            raise SetupError(
                "pip failed, for the reason above. Set-up needs the network and a platform "
                "listed in docs/install.md. Run the same command to try again."
            )


def fingerprint_of_pins() -> str:
    files = [ROOT / "pyproject.toml", ROOT / "constraints.txt"]
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def hand_over(command: Command) -> int:
    """Become the command where the system can, so that signals reach it directly."""
    if not WINDOWS:
        os.execvp(command[0], command)
    return subprocess.call(command)


def needs_qt(arguments: list[str]) -> bool:
    asks_for_text = {"-h", "--help", "--version"}.intersection(arguments)
    return not asks_for_text and arguments[:1] not in (["train"], ["check"], ["luck"])


def run_app(arguments: list[str]) -> int:
    ensure_system_packages(QT_LIBRARIES if needs_qt(arguments) else {})
    environment = Environment(".venv")
    environment.ensure(APP)
    return hand_over([environment.program("perceptron-lab"), *arguments])


def enter_development_environment() -> Environment:
    environment = Environment(".venv")
    environment.ensure(APP_AND_DEV_TOOLS)
    os.chdir(ROOT)
    return environment


def run_tests(arguments: list[str]) -> int:
    ensure_system_packages(QT_LIBRARIES, VIRTUAL_SCREEN_PROGRAMS)
    return hand_over([enter_development_environment().python, "-m", "pytest", *arguments])


def refuse_arguments(task: str, arguments: list[str]) -> None:
    if arguments:
        raise SetupError(f"{task} takes no arguments, but got {shlex.join(arguments)}")


def run_lint(arguments: list[str]) -> int:
    refuse_arguments("lint", arguments)
    ensure_system_packages({})
    environment = enter_development_environment()
    failed = []
    for check in ["ruff check", "ruff format --check", "mypy", "mypy run.py", "lint-imports"]:
        say(check)
        program, *options = check.split()
        if subprocess.call([environment.program(program), *options]) != 0:
            failed.append(check)
    say(f"failed: {', '.join(failed)}" if failed else "all checks passed")
    return 1 if failed else 0


def run_benchmark(arguments: list[str]) -> int:
    headless = LINUX and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
    ensure_system_packages(
        QT_LIBRARIES | PEER_LIBRARIES, VIRTUAL_SCREEN_PROGRAMS if headless else {}
    )
    environment = enter_development_environment()
    # The peer needs PyQt6, which pyqtgraph would prefer to PySide6 if it found both.
    peer = Environment(".venv-peer")
    peer.ensure(PEER)
    screen = ["xvfb-run", "-a", "-s", "-screen 0 1920x1080x24"] if headless else []
    benchmark = [environment.python, "-m", "tests.benchmarks", "--peer-python", peer.python]
    return hand_over([*screen, *benchmark, *arguments])


def run_build(arguments: list[str]) -> int:
    refuse_arguments("build", arguments)
    ensure_system_packages(QT_LIBRARIES, BUILD_PROGRAMS)
    # PyInstaller packs whatever optional import it finds, so it must not see the dev tools.
    environment = Environment(".venv-build")
    environment.ensure(APP_AND_BUILD_TOOLS)
    pyinstaller = [environment.python, "-m", "PyInstaller", "--noconfirm", "--log-level=WARN"]
    say("building; this can take a few minutes")
    if not run_setup_step([*pyinstaller, "packaging/perceptron-lab.spec"]):
        raise SetupError("PyInstaller failed, for the reason above.")
    say(f"the application is in {ROOT / 'dist'}")
    return 0


def main(arguments: list[str]) -> int:
    tasks = {"test": run_tests, "lint": run_lint, "benchmark": run_benchmark, "build": run_build}
    try:
        if arguments and arguments[0] in tasks:
            return tasks[arguments[0]](arguments[1:])
        return run_app(arguments)
    except (SetupError, OSError) as error:
        say(str(error))
        return 1
    except KeyboardInterrupt:
        say("interrupted")
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
