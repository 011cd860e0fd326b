"""run.py, with pip and apt replaced by stand-ins so that nothing is downloaded."""

import importlib.util
import json
import re
import shutil
import subprocess
import sys
import tomllib
import venv
from pathlib import Path
from typing import Any

import pytest

REPOSITORY = Path(__file__).resolve().parents[1]
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")

FAKE_PIP = """
import pathlib, sys
print("chatter from pip")
with open("pip.log", "a") as log:
    print(sys.argv[-1], file=log)
if pathlib.Path("offline").exists():
    sys.exit(1)
(pathlib.Path(__file__).parents[1] / "numpy").mkdir(exist_ok=True)
"""
FAKE_APP = """#!/bin/sh
printf '["%s", "%s"]' "$*" "$(pwd -P)"
exit 3
"""


def load_script(checkout: Path) -> Any:
    spec = importlib.util.spec_from_file_location("run", checkout / "run.py")
    assert spec is not None
    assert spec.loader is not None
    script = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(script)
    return script


def create_with_fake_pip(folder: Path, *, clear: bool = False, **_: bool) -> None:
    venv.EnvBuilder(clear=clear, symlinks=sys.platform != "win32").create(folder)
    pip = next(folder.rglob("site-packages")) / "pip"
    pip.mkdir()
    (pip / "__init__.py").touch()
    (pip / "__main__.py").write_text(FAKE_PIP)


def installs(checkout: Path) -> list[str]:
    return (checkout / "pip.log").read_text().split()


@pytest.fixture
def checkout(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    folder = tmp_path / "my lab"
    folder.mkdir()
    for name in ["run.py", "pyproject.toml", "constraints.txt"]:
        shutil.copy(REPOSITORY / name, folder)
    monkeypatch.setattr(venv, "create", create_with_fake_pip)
    return folder


@pytest.fixture
def script(checkout: Path) -> Any:
    return load_script(checkout)


def test_set_up_is_done_once_and_dev_tools_are_added_on_demand(script: Any, checkout: Path) -> None:
    for requirements in [script.APP, script.APP, script.APP_AND_DEV_TOOLS] * 2:
        script.Environment(".venv").ensure(requirements)
    assert installs(checkout) == [".", ".[dev]"]


@pytest.mark.parametrize("name", ["pyproject.toml", "constraints.txt"])
def test_changed_pins_are_installed(script: Any, checkout: Path, name: str) -> None:
    script.Environment(".venv").ensure(script.APP)
    (checkout / name).write_text("# changed")
    script.Environment(".venv").ensure(script.APP)
    assert installs(checkout) == [".", "."]


@pytest.mark.parametrize("damage", ["python", "package", "stamp"])
def test_a_broken_environment_is_repaired(script: Any, checkout: Path, damage: str) -> None:
    environment = script.Environment(".venv")
    environment.ensure(script.APP)
    python, package = Path(environment.python), next(environment.folder.rglob("numpy"))
    if damage == "python":
        python.unlink()
    elif damage == "package":
        package.rmdir()
    else:
        environment.stamp.write_text("{")
    environment.ensure(script.APP)
    assert installs(checkout) == [".", "."]
    assert python.exists()
    assert package.exists()


def test_a_moved_checkout_is_set_up_again(script: Any, checkout: Path) -> None:
    script.Environment(".venv").ensure(script.APP)
    moved = checkout.rename(checkout.with_name("moved"))
    load_script(moved).Environment(".venv").ensure(script.APP)
    assert installs(moved) == [".", "."]


def test_a_failed_install_is_explained_and_tried_again(
    script: Any, checkout: Path, capfd: pytest.CaptureFixture[str]
) -> None:
    (checkout / "offline").touch()
    assert script.main(["train", "xor"]) == 1
    assert "needs the network" in capfd.readouterr().err
    (checkout / "offline").unlink()
    script.Environment(".venv").ensure(script.APP)
    assert installs(checkout) == [".", "."]


def test_ctrl_c_ends_quietly(script: Any) -> None:
    def interrupt(_: list[str]) -> None:
        raise KeyboardInterrupt

    script.run_setup_step = interrupt
    assert script.main(["train", "xor"]) == 130


@linux_only
def test_the_app_owns_stdout_the_exit_code_and_the_callers_folder(
    checkout: Path, tmp_path: Path
) -> None:
    create_with_fake_pip(checkout / ".venv")
    app = checkout / ".venv/bin/perceptron-lab"
    app.write_text(FAKE_APP)
    app.chmod(0o755)
    command = [sys.executable, str(checkout / "run.py"), "train", "xor", "--json"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert json.loads(result.stdout) == ["train xor --json", str(tmp_path.resolve())]
    assert "chatter from pip" in result.stderr
    assert result.returncode == 3


def test_an_old_python_is_told_what_it_needs(
    checkout: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    with monkeypatch.context() as patch:
        patch.setattr(sys, "version_info", (3, 10, 0))
        with pytest.raises(SystemExit, match=r"needs Python 3\.11"):
            load_script(checkout)


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [("", True), ("xor", True), ("train xor", False), ("check xor", False), ("--help", False)],
)
def test_only_drawing_needs_qt(script: Any, arguments: str, expected: bool) -> None:
    assert script.needs_qt(arguments.split()) is expected


@linux_only
@pytest.mark.parametrize("as_root", [[], ["sudo", "-n"], None], ids=["root", "sudo", "neither"])
def test_missing_libraries_are_installed_or_the_command_is_given(
    script: Any, monkeypatch: pytest.MonkeyPatch, as_root: list[str] | None
) -> None:
    commands = []

    def record(command: list[str]) -> bool:
        commands.append(command)
        return True

    script.run_setup_step = record
    script.prefix_to_run_as_root = lambda: as_root
    monkeypatch.setattr(shutil, "which", lambda name: name)
    libraries = {"libc.so.6": "present", "libabsent.so.0": "absent"}
    install = "apt-get install -y --no-install-recommends absent"
    if as_root is None:
        with pytest.raises(script.SetupError, match=f"sudo {install}\n"):
            script.ensure_system_packages(libraries)
        assert commands == []
    else:
        script.ensure_system_packages(libraries)
        assert commands[-1][: len(as_root) + 1] == [*as_root, "env"]
        assert install in " ".join(commands[-1])


def test_every_dependency_is_pinned_and_no_pin_holds_an_address(script: Any) -> None:
    def names(requirements: list[str]) -> set[str]:
        return {re.split(r"[^\w.-]", line)[0].lower().replace("_", "-") for line in requirements}

    project = tomllib.loads((REPOSITORY / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = project["optional-dependencies"]
    wanted = project["dependencies"] + extras["dev"] + extras["build"] + script.PEER
    pins = (REPOSITORY / "constraints.txt").read_text(encoding="utf-8").splitlines()
    assert names(wanted) - names(pins) == set()
    assert [pin for pin in pins if not re.fullmatch(r"[\w.-]+==[\w.]+( ; [^/]+)?", pin)] == []
