"""Times a regression in Python beside the command: python/benchmark.py TABLE.csv, whose last column is the target."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

# Either would keep OpenBLAS from choosing the best code for this processor.
for variable in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):
    os.environ.pop(variable, None)


def timed(name: str, work: Callable[[], object]) -> None:
    wall, cpu = time.perf_counter(), sum(os.times()[:4])
    work()
    print(f"{name:32}{time.perf_counter() - wall:6.2f} s {sum(os.times()[:4]) - cpu:6.2f} CPU s", flush=True)


def main(table: str) -> None:
    import numpy as np
    import pandas as pd

    from mercer import MercerRegressor, load

    rows = pd.read_csv(table, float_precision="round_trip")
    X, y = rows.iloc[:, :-1], rows.iloc[:, -1]
    model = MercerRegressor(progress=False)

    def pass_the_data() -> None:
        # Java refuses a target as a feature as soon as it holds the whole typed table.
        with suppress(ValueError):
            MercerRegressor(features=[*X.columns, y.name]).fit(X, y)

    timed("first fit, with Java's start", lambda: model.fit(X, y))
    timed("second fit", lambda: model.fit(X, y))
    timed("passing the data", pass_the_data)
    timed("predicting every row", lambda: model.predict(X))
    timed("1,000 predictions of one row", lambda: [model.predict(X[:1]) for _ in range(1000)])
    with tempfile.TemporaryDirectory() as folder:
        command, saved = str(Path(sys.executable).with_name("mercer")), Path(folder, "model.mercer")
        subprocess.run([command, "--prepare"], check=True)
        fit = [command, "fit", table, "--target", y.name, "--out", str(saved)]
        timed("mercer fit", lambda: subprocess.run(fit, check=True, capture_output=True))
        print(f"largest difference in predictions: {np.abs(load(saved).predict(X) - model.predict(X)).max():.2g}")


if __name__ == "__main__":
    main(sys.argv[1])
