"""Times Mercer and a peer on one table, each fit and each prediction as a whole process, and prints their test errors.

The target is the table's last column. A quarter of the rows, ordered by the SHA-256 of "SPLIT:ROW", are the test rows.
Options that are not listed go to `mercer fit`, and choose the peer: CatBoost's defaults for --method auto, and
scikit-learn with the same Gaussian kernel for ridge, nystrom and svm. It needs scikit-learn, pandas and catboost.
"""
import argparse
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import pandas as pd

from splits import split
from timing import run


def error(task, truth, predicted):
    if task == "classification":
        return (truth.to_numpy() != predicted.to_numpy()).mean()
    return ((truth.astype(float).to_numpy() - predicted.astype(float).to_numpy()) ** 2).mean() ** 0.5


def main():
    parser = argparse.ArgumentParser(prog="bench/run peers", description=__doc__, allow_abbrev=False)
    parser.add_argument("table")
    parser.add_argument("--task", choices=["regression", "classification"], default="regression")
    parser.add_argument("--rows", type=int, help="train on this many rows at most")
    parser.add_argument("--without", default="", help="columns to leave out, separated by commas")
    parser.add_argument("--splits", type=int, default=1, help="average over this many splits")
    mercer = sys.argv[1]
    given, settings = parser.parse_known_args(sys.argv[2:])
    table = pd.read_csv(given.table, dtype=str, keep_default_na=False)
    table = table.drop(columns=[name for name in given.without.split(",") if name])
    target = table.columns[-1]
    subprocess.run([mercer, "--version"], check=True, stdout=subprocess.DEVNULL)
    sides = {"mercer": [mercer], "peer": [sys.executable, str(Path(__file__).with_name("peer.py"))]}
    results = {side: [] for side in sides}
    for number in range(given.splits):
        train, test = split(table, number)
        train = train[: given.rows]
        with tempfile.TemporaryDirectory() as folder:
            train_file, test_file, model, answers = (f"{folder}/{name}" for name in ("a.csv", "b.csv", "model", "c.csv"))
            train.to_csv(train_file, index=False)
            test.drop(columns=target).to_csv(test_file, index=False)
            for side, program in sides.items():
                fixed = ["--target", target, "--task", given.task, "--holdout", "0", "--out", model]
                fit, memory = run([*program, "fit", train_file, *fixed, *settings])
                predict, _ = run([*program, "predict", model, test_file, "--out", answers])
                predicted = pd.read_csv(answers, dtype=str, keep_default_na=False)["prediction"]
                results[side].append((fit, predict, memory, error(given.task, test[target], predicted)))
    print(f"{'':8}{'fit, s':>10}{'predict, s':>12}{'memory, MB':>12}{'error':>12}")
    for side, rows in results.items():
        print("{:8}{:10.2f}{:12.2f}{:12.0f}{:12.5g}".format(side, *map(statistics.mean, zip(*rows))))


main()
