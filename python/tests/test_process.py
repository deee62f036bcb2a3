import gc
import multiprocessing
import os
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import jpype
import numpy as np
import pytest
from threadpoolctl import ThreadpoolController, threadpool_info

from mercer import MercerRegressor, _jvm
from mercer._installation import java_home


def test_a_long_fit_shows_progress_until_ctrl_c_stops_it(regressor, X, monkeypatch):
    class Watcher:
        drawn = ""

        def write(self, text):
            if "%" in text and "%" not in self.drawn:
                threading.Thread(target=os.kill, args=(os.getpid(), signal.SIGINT)).start()
            self.drawn += text

        def flush(self):
            pass

    rows = np.random.default_rng(0).normal(size=(20_000, 8))
    before = regressor.predict(X)
    model = MercerRegressor(effort="thorough", progress=True)
    monkeypatch.setattr(_jvm, "_QUIET_SECONDS", 0)
    monkeypatch.setattr(sys, "stderr", Watcher())
    with pytest.raises(KeyboardInterrupt):
        model.fit(rows, np.sin(rows).sum(axis=1))
    assert "mercer-job" not in [thread.getName() for thread in jpype.JClass("java.lang.Thread").getAllStackTraces()]
    assert not hasattr(model, "certificate_")
    assert (regressor.predict(X) == before).all()


def test_numpy_gets_its_threads_back(shop, X):
    paths = [pool["filepath"] for pool in threadpool_info() if "bytedeco" not in pool["filepath"]]
    numpys = ThreadpoolController().select(filepath=paths)
    with numpys.limit(limits=2):
        MercerRegressor(method="linear").fit(X, shop.amount)
        assert {pool["num_threads"] for pool in numpys.info()} == {2}


def test_javas_collections_start_none_of_pythons(regressor):
    collections = []

    class Collecting:
        def endsWithin(self, millis):
            gc.callbacks.append(lambda phase, info: collections.append(phase))
            jpype.JClass("java.lang.System").gc()
            jpype.JClass("java.lang.Thread").sleep(2 * millis)
            gc.callbacks.pop()
            return True

    assert _jvm._ends_soon(Collecting())
    assert not collections
    assert gc.isenabled()


def test_threads_share_a_model(regressor, X):
    with ThreadPoolExecutor(4) as pool:
        parts = pool.map(regressor.predict, [X[start : start + 100] for start in range(0, len(X), 100)])
    assert (np.concatenate(list(parts)) == regressor.predict(X)).all()


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_worker_is_told_what_to_do_and_does_not_hang(regressor, X):
    with multiprocessing.get_context("fork").Pool(1) as pool:
        pool.apply_async(gc.collect).get(60)
        with pytest.raises(RuntimeError, match="spawn"):
            pool.apply_async(regressor.predict, (X,)).get(60)


@pytest.fixture
def java(tmp_path, monkeypatch):
    """Leaves the machine without a Java, and gives a way to make the home of one."""
    monkeypatch.delenv("JAVA_HOME", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(sys, "prefix", str(tmp_path))

    def home(folder, version):
        (tmp_path / folder).mkdir(parents=True)
        (tmp_path / folder / "release").write_text(f'IMPLEMENTOR="Test"\nJAVA_VERSION="{version}"\n')
        return tmp_path / folder

    return home


def test_an_old_java_is_named_with_the_remedy(java, monkeypatch):
    monkeypatch.setenv("JAVA_HOME", str(java("old", "1.8.0_402")))
    with pytest.raises(RuntimeError, match=r"Java 17 or later.*has version 8.*conda install"):
        java_home()


def test_condas_java_serves_when_java_home_is_too_old(java, monkeypatch):
    monkeypatch.setenv("JAVA_HOME", str(java("old", "11.0.2")))
    home = java("lib/jvm", "21")
    assert java_home() == home
    with pytest.raises(RuntimeError, match="a JDK"):
        java_home(jdk=True)


def test_pips_java_serves(java, tmp_path, monkeypatch):
    home = java("jdk4py/java-runtime", "25.0.1")
    (tmp_path / "jdk4py/__init__.py").write_text(f"JAVA_HOME = {str(home)!r}")
    monkeypatch.syspath_prepend(tmp_path)
    try:
        assert java_home() == home
    finally:
        sys.modules.pop("jdk4py", None)
