"""Compile a plain Python function to machine code, with numba.

Code is compiled on first use and kept on disk. There is no fastmath: a run must come out the
same on every machine.
"""

import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    return _compile(function, nogil=True)


def inner_loop(function: Function) -> Function:
    """For code that makes no new array, and so can skip numba's costly reference counting."""
    return _compile(function, nogil=True, _nrt=False, forceinline=True)


def calls_python(function: Function) -> Function:
    """For a bridge from compiled code back to ordinary Python."""
    return _compile(function, _nrt=True)


def _compile(function: Function, **options: bool) -> Function:
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, _cache_folder()
    try:
        return cast(Function, numba.njit(cache=True, error_model="numpy", **options)(function))
    finally:
        numba.config.CACHE_DIR = usual


@cache
def _cache_folder() -> str:
    """Named after all the compiled source: numba alone misses a change to a function's callees."""
    package = Path(__file__).parent
    sources = (path.read_bytes() for path in sorted(package.rglob("*.py")))
    shared = b"".join(text for text in sources if b".compiled" in text)
    return str(package / "__pycache__" / hashlib.sha256(shared).hexdigest()[:12])
