"""Times every operation as a whole process, on a small table and a large one, and prints a table in Markdown.

The small table is examples/concrete.csv, and the large one is generated unless it is given; the target is the last
column. Three quarters of the rows fit the model, and the others are predicted, certified, compared and monitored.
It needs pandas and pyarrow.
"""
import argparse
import multiprocessing
import os
import shlex
import sys
import tempfile
from pathlib import Path

from timing import run

ROOT = Path(__file__).resolve().parents[2]
MERCER = str(ROOT / "mercer")
LONG_ENOUGH = 5  # Seconds, after which a job is not run again.


def write_tables(large):
    """Runs in a process of its own, whose memory would otherwise count towards that of every job."""
    import numpy as np
    import pandas as pd

    random = np.random.default_rng(0)

    def normal(rows, columns):
        x = random.normal(size=(rows, columns))
        y = np.sin(x[:, 0]) + x[:, 1] * x[:, 2] + abs(x[:, 3]) + 0.3 * random.normal(size=rows)
        return pd.DataFrame(x).add_prefix("x").assign(y=y).round(5)

    tables = {"small": pd.read_csv(ROOT / "examples/concrete.csv"), "large": pd.read_csv(large) if large else normal(200_000, 8)}
    for size, table in tables.items():
        table = table.rename(columns={table.columns[-1]: "y"})
        table.to_parquet(f"{size}.parquet")
        table.to_csv(f"{size}-whole.csv", index=False)
        fresh = table.sample(frac=0.25, random_state=0)
        fresh.to_csv(f"{size}-fresh.csv", index=False)
        fresh.head(250).to_csv(f"{size}-few.csv", index=False)
        table.drop(fresh.index).sample(frac=1, random_state=0).to_csv(f"{size}.csv", index=False)
    normal(5000, 1000).to_csv("wide.csv", index=False)
    classes = normal(10_000, 8)
    nearest = (classes.iloc[:, :8].to_numpy() @ random.normal(size=(8, 100))).argmax(axis=1)
    classes.assign(y=[f"class {label}" for label in nearest]).to_csv("classes.csv", index=False)


def measure(command):
    """The best of three runs."""
    runs = []
    while len(runs) < 3 and sum(seconds for seconds, _ in runs) < LONG_ENOUGH:
        Path("state").unlink(missing_ok=True)
        runs.append(run(command, quiet=True))
    return "{:.2f} s, {:.0f} MB".format(*min(runs))


def main():
    parser = argparse.ArgumentParser(prog="bench/run operations", description=__doc__, allow_abbrev=False)
    parser.add_argument("large", nargs="?", type=lambda name: Path(name).resolve(), help="default: 200,000 generated rows")
    parser.add_argument("--fit", default="", help="more options for every fit and plan of the command line")
    class_path = sys.argv[1]
    given = parser.parse_args(sys.argv[2:])

    def mercer(words):
        return [MERCER, *shlex.split(words)]

    def java(words):
        return ["java", "--add-modules", "jdk.incubator.vector", "-cp", class_path, "dev.mercer.bench.speed.FirstCall", *words.split()]

    def pandas(call):
        return [sys.executable, "-c", f"import pandas; pandas.{call}"]

    def fit(name):
        return mercer(f"fit {name}.csv --target y --out {name}.mercer {given.fit}")

    jobs = {
        "`fit`": fit,
        "`predict`": lambda size: mercer(f"predict {size}.mercer {size}-fresh.csv --out predictions.csv"),
        "`certify`": lambda size: mercer(f"certify {size}.mercer {size}-fresh.csv"),
        "`compare`, with a linear model": lambda size: mercer(f"compare {size}.mercer {size}-linear.mercer {size}-fresh.csv"),
        "`monitor`": lambda size: mercer(f"monitor {size}.mercer {size}-fresh.csv --state state"),
        "`explain`, 250 rows": lambda size: mercer(f"explain {size}.mercer {size}-few.csv --out parts.csv"),
        "`spectrum`": lambda size: mercer(f"spectrum {size}.mercer"),
        "`plan`": lambda size: mercer(f"plan {size}.csv --target y {given.fit}"),
        "`report`": lambda size: mercer(f"report {size}.mercer --out report.html"),
        "`export --onnx`": lambda size: mercer(f"export {size}.mercer --onnx model.onnx"),
        "`show`": lambda size: mercer(f"show {size}.mercer"),
        "Java, no flags: a first fit": lambda size: java(f"{size}.csv y"),
        "Java, no flags: reading all rows from CSV": lambda size: java(f"{size}-whole.csv"),
        "The same in pandas": lambda size: pandas(f"read_csv('{size}-whole.csv')"),
        "Java, no flags: reading all rows from Parquet": lambda size: java(f"{size}.parquet"),
        "The same in pandas ": lambda size: pandas(f"read_parquet('{size}.parquet')"),
    }
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        with multiprocessing.get_context("fork").Pool(1) as pool:
            pool.apply(write_tables, [given.large])
        for size in ("small", "large"):
            run(mercer(f"fit {size}.csv --target y --method linear --out {size}-linear.mercer"), quiet=True)
        print("| Operation | Small table | Large table |\n| --- | ---: | ---: |")
        for name, job in jobs.items():
            print(f"| {name.strip()} | {measure(job('small'))} | {measure(job('large'))} |", flush=True)
        print("\n| Operation | Cost |\n| --- | ---: |")
        print(f"| `fit`, 10,000 rows of up to 100 classes | {measure(fit('classes'))} |", flush=True)
        print(f"| `fit`, 5,000 rows of 1,000 columns | {measure(fit('wide'))} |", flush=True)
        run(mercer("fit wide.csv --target y --method ridge --kernel gaussian --length-scale 30 --lambda 1e-3 --holdout 0 --out heavy"), quiet=True)
        print(f"| `show`, a model of {os.path.getsize('heavy') >> 20} MB | {measure(mercer('show heavy'))} |")


main()
