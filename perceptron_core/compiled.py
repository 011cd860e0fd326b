"""Compile a plain Python function to machine code, with numba.

Code is compiled on first use and kept on disk. A run must come out the same on every
machine, so sums keep their order, except where only a sign is read from them.
"""

import hashlib
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, TypeVar, cast

import numba
from numba.misc.appdirs import user_cache_dir

Function = TypeVar("Function", bound=Callable[..., Any])

_this_thread = threading.local()


def compiled(function: Function) -> Function:
    return _compile(function, nogil=True)


def inner_loop(function: Function) -> Function:
    """For code that makes no new array, and so can skip numba's costly reference counting."""
    return _compile(function, nogil=True, _nrt=False, forceinline=True)


def in_any_order(function: Function) -> Function:
    """An inner loop that may add several terms at once. Its last digits vary with the machine."""
    freedoms = {"reassoc", "contract"}
    return _compile(function, nogil=True, _nrt=False, forceinline=True, fastmath=freedoms)


def calls_python(function: Function) -> Function:
    """For a bridge from compiled code back to ordinary Python."""
    return _compile(function, _nrt=True)


def interpret(on: bool) -> None:
    """While on, this thread runs as plain Python whatever is not yet compiled.

    For a dozen rows that takes milliseconds, and compiling takes seconds.
    """
    _this_thread.interprets = on


def _compile(function: Function, **options: object) -> Function:
    if numba.config.DISABLE_JIT:  # to step through a loop in a debugger
        return function
    folder = cache_folder()
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, folder or ""
    try:
        jit = numba.njit(cache=folder is not None, error_model="numpy", **options)
        loop = jit(function)
    finally:
        numba.config.CACHE_DIR = usual
    compile_for = loop._compile_for_args  # numba calls what this returns, if it has no code yet
    loop._compile_for_args = lambda *arguments: (
        function if getattr(_this_thread, "interprets", False) else compile_for(*arguments)
    )
    return cast(Function, loop)


@cache
def cache_folder() -> str | None:
    """Named after all the compiled source: numba alone misses a change to a function's callees.

    It is in the package or else the user's cache. If neither can be written, nothing is kept.
    """
    package = Path(__file__).parent
    sources = (path.read_bytes() for path in sorted(package.rglob("*.py")))
    shared = b"".join(text for text in sources if b".compiled" in text)
    name = hashlib.sha256(shared + f"{numba.__version__} {sys.version}".encode()).hexdigest()[:12]
    in_package = [] if getattr(sys, "frozen", False) else [package / "__pycache__"]
    for place in (*in_package, Path(user_cache_dir("perceptron-lab", appauthor=False))):
        with suppress(OSError):
            (place / name).mkdir(parents=True, exist_ok=True)
            TemporaryFile(dir=place / name).close()
            return str(place / name)
    return None
