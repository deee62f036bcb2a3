"""Scores Mercer's 90% intervals beside LightGBM's two quantile models, which are conformalised on a fifth of the rows.

The score is the mean width, plus 20 times the distance by which the truth falls outside: lower is better. Each table's
target is its last column, and its test rows are as for `bench/run peers`; under 3,000 rows there are three splits.
It needs pandas and lightgbm.
"""
import io
import math
import statistics
import subprocess
import sys
import tempfile

import lightgbm
import numpy as np
import pandas as pd

from splits import split

MISSED = 0.1


def ours(mercer: str, train: pd.DataFrame, test: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    with tempfile.TemporaryDirectory() as folder:
        train.to_csv(f"{folder}/train.csv", index=False)
        test.to_csv(f"{folder}/test.csv", index=False)
        fit = ["fit", "train.csv", "--target", train.columns[-1], "--task", "regression"]
        for words in (fit, ["predict", "train.mercer", "test.csv"]):
            done = subprocess.run([mercer, *words], cwd=folder, check=True, capture_output=True, text=True)
    answers = pd.read_csv(io.StringIO(done.stdout))
    return answers["lower"].to_numpy(), answers["upper"].to_numpy()


def peers(train: pd.DataFrame, test: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    rows = pd.concat([train, test])
    y = rows.pop(rows.columns[-1]).to_numpy()
    x = rows.astype({name: "category" for name in rows.select_dtypes(exclude="number")})
    x.columns = [f"x{j}" for j in range(x.shape[1])]
    fitted, known = len(train) * 4 // 5, len(train)
    lower, upper = (
        lightgbm.LGBMRegressor(objective="quantile", alpha=share, verbose=-1).fit(x[:fitted], y[:fitted]).predict(x)
        for share in (MISSED / 2, 1 - MISSED / 2)
    )
    misses = np.sort(np.maximum(lower - y, y - upper)[fitted:known])
    margin = misses[math.ceil((len(misses) + 1) * (1 - MISSED)) - 1]
    return lower[known:] - margin, upper[known:] + margin


def judged(truth: np.ndarray, lower: np.ndarray, upper: np.ndarray) -> tuple[float, float]:
    """The score and the coverage."""
    outside = np.maximum(0, np.maximum(lower - truth, truth - upper))
    return np.mean(upper - lower + 2 / MISSED * outside), np.mean(outside == 0)


def main(mercer: str, *paths: str) -> None:
    if not paths or paths[0].startswith("-"):
        sys.exit("usage: bench/run intervals TABLE...\n\n" + __doc__)
    print("| Table | Score | Coverage | Peer's score | Its coverage | Ratio |")
    ratios = []
    for path in paths:
        table = pd.read_csv(path)
        results = []
        for number in range(3 if len(table) < 3000 else 1):
            train, test = split(table, number)
            truth = test.iloc[:, -1].to_numpy()
            results.append([*judged(truth, *ours(mercer, train, test)), *judged(truth, *peers(train, test))])
        score, covered, peer, its = np.mean(results, axis=0)
        ratios.append(score / peer)
        print(f"| {path.split('/')[-1]} | {score:.4g} | {covered:.1%} | {peer:.4g} | {its:.1%} | {ratios[-1]:.2f} |")
    print(f"Geometric mean of the ratios: {statistics.geometric_mean(ratios):.3f}")


main(*sys.argv[1:])
