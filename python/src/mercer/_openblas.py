"""Sharing an OpenBLAS with numpy.

Linux links Mercer's factorisations to any library of that name which is loaded already, as it is by the numpy of conda
and of Linux distributions. PyPI's numpy gives its own another name, so nothing here applies to it.
"""

import ctypes
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import jpype

_NAME = "libopenblas.so.0"

_counting = threading.Lock()
_borrowers = 0
_numpys_threads = 1


@contextmanager
def on_one_thread() -> Iterator[None]:
    """Mercer spreads its blocks over its own threads, so OpenBLAS must add none until the last job has ended."""
    global _borrowers, _numpys_threads
    with _counting:
        library = _shared()
        if library and not _borrowers:
            _numpys_threads = library.openblas_get_num_threads()
            library.openblas_set_num_threads(1)
        _borrowers += 1
    try:
        yield
    finally:
        with _counting:
            _borrowers -= 1
            if library and not _borrowers:
                library.openblas_set_num_threads(_numpys_threads)


@cache
def _shared() -> ctypes.CDLL | None:
    """Call it before Java has loaded its own."""
    if sys.platform != "linux":
        return None
    try:
        numpys = ctypes.CDLL(_NAME, os.RTLD_NOLOAD)
    except OSError:
        return None
    if hasattr(numpys, "LAPACKE_dpotrf"):
        return numpys
    # Debian's has no LAPACKE, and the first call of it would end the process.
    bindings = jpype.JClass("org.bytedeco.openblas.global.openblas")
    unpacked = Path(str(jpype.JClass("org.bytedeco.javacpp.Loader").load(bindings)))
    return ctypes.CDLL(str(unpacked.with_name(_NAME)), os.RTLD_GLOBAL)
