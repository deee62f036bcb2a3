"""The Java in this process: starting it, waiting for it, and turning its failures into Python's."""

import gc
import os
import shlex
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import jpype
import jpype.config

from mercer._installation import distribution, java_home

# A Java object, which has no Python type.
Java = Any

_LIBRARY = {"win32": "bin/server/jvm.dll", "darwin": "lib/server/libjvm.dylib"}.get(
    sys.platform, "lib/server/libjvm.so"
)
_POLL_MILLISECONDS = 100
_QUIET_SECONDS = 1

_starting = threading.Lock()
_ready = False
_forked = False


def glue(name: str) -> Java:
    """A class of the Java package that serves this one."""
    return jpype.JClass(f"dev.mercer.cli.python.{name}")


@contextmanager
def calling_java() -> Iterator[None]:
    """Starts Java on first use, and raises Python's own exception for any of Java's."""
    _start()
    try:
        yield
    except jpype.JException as failure:
        raise _translated(failure) from None


def wait(job: Java, *, progress: bool = False) -> Java:
    """A job's result. Ctrl-C stops the job, and so does whatever else interrupts the wait."""
    shown_from = time.monotonic() + _QUIET_SECONDS

    def show() -> None:
        drawn = str(job.progress())
        if progress and time.monotonic() > shown_from:
            print(drawn, end="", file=sys.stderr, flush=True)

    try:
        while not _ends_soon(job):
            show()
    finally:
        job.interrupt()
        while not _ends_soon(job):
            pass
        show()
    return job.result()


def _ends_soon(job: Java) -> bool:
    # JPype answers each of Java's small collections with a full one of Python's, which adds a quarter to a fit.
    if not gc.isenabled():
        return bool(job.endsWithin(_POLL_MILLISECONDS))
    gc.disable()
    try:
        return bool(job.endsWithin(_POLL_MILLISECONDS))
    finally:
        gc.enable()


def _start() -> None:
    global _ready
    if _forked:
        raise RuntimeError(
            "Mercer's Java was running when this process was forked, and Java does not survive a fork. Start workers "
            "with multiprocessing.get_context('spawn'), or with joblib's default backend."
        )
    with _starting:
        if _ready:
            return
        lib = distribution() / "lib"
        if jpype.isJVMStarted():
            for jar in lib.glob("*.jar"):
                jpype.addClassPath(jar)
        else:
            jpype.startJVM(
                *shlex.split((lib / "jvm.options").read_text(encoding="utf-8"), comments=True),
                # Signals stay Python's.
                "-Xrs",
                "--enable-native-access=ALL-UNNAMED",
                *os.environ.get("MERCER_OPTS", "").split(),
                jvmpath=str(java_home() / _LIBRARY),
                classpath=[lib / "mercer.jar"],
                interrupt=False,
            )
            # Destroying it would wait for ever for the thread that started it, if that was not the main one.
            jpype.config.destroy_jvm = False
        # As the command does, since --add-modules prints a warning.
        vectors = "jdk.incubator.vector"
        if jpype.JClass("java.lang.module.ModuleFinder").ofSystem().find(vectors).isPresent():
            jpype.JClass("jdk.internal.module.Modules").loadModule(vectors)
        _ready = True


def _after_fork() -> None:
    """Keeps a child from waiting on Java's threads, which it lacks."""
    global _forked
    if jpype.isJVMStarted():
        _forked = True
        jpype.config.onexit = False
        gc.callbacks[:] = [callback for callback in gc.callbacks if getattr(callback, "__module__", "") != "_jpype"]


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)


def _translated(failure: Java) -> Exception:
    def is_a(name: str) -> bool:
        return isinstance(failure, jpype.JClass(name))

    if is_a("dev.mercer.numeric.InputException"):
        return ValueError(str(glue("Keywords").message(failure)))
    if is_a("java.nio.file.InvalidPathException"):
        return ValueError(str(failure.getMessage()))
    if is_a("java.lang.OutOfMemoryError"):
        return MemoryError(
            "Mercer's Java ran out of memory. Use fewer rows or columns, or set the environment variable MERCER_OPTS "
            "to a larger heap, such as -Xmx16g, before its first use."
        )
    if is_a("java.io.IOException") or is_a("java.io.UncheckedIOException"):
        return OSError(str(failure.getMessage()))
    return RuntimeError(f"Mercer failed unexpectedly: {failure.stacktrace()}")
