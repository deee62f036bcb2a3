import json
import os
import re
import subprocess
import sys
from pathlib import Path

import jpype
import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import dump_svmlight_file

import mercer
from mercer._jvm import calling_java


def command(*words):
    """Runs the command's own code in this process, whose Java is warm."""
    with calling_java():
        out, err = (jpype.JClass("java.io.ByteArrayOutputStream")() for _ in range(2))
        terminal = jpype.JClass("dev.mercer.cli.print.Terminal")(out, err, False)
        assert jpype.JClass("dev.mercer.cli.Main").run(terminal, *map(str, words)) == 0, str(err)
        return str(out)


def test_numbers_are_the_commands(shop, X, tmp_path):
    table, model, out = tmp_path / "shop.csv", tmp_path / "m.mercer", tmp_path / "out.csv"
    shop.drop(columns="returned").to_csv(table, index=False)
    fit = json.loads(command("fit", table, "--target", "amount", "--seed", 3, "--out", model, "--json"))
    command("predict", model, table, "--out", out, "--coverage", 0.8, "--quantiles", "0.1,0.9")
    expected = pd.read_csv(out)

    assert fit["backend"] == "simd"
    for ours in (mercer.MercerRegressor(seed=3).fit(X, shop.amount), mercer.load(model)):
        assert ours.predict(X) == pytest.approx(expected.prediction, abs=1e-6)
        assert ours.predict_interval(X, 0.8) == pytest.approx(expected[["lower", "upper"]].to_numpy(), abs=1e-6)
        assert ours.predict_quantiles(X, [0.1, 0.9]) == pytest.approx(expected[["q0.1", "q0.9"]].to_numpy(), abs=1e-6)
        assert ours.certificate_.bound == pytest.approx(fit["certificate"]["bound"])
        assert ours.feature_names_in_.tolist() == X.columns.tolist()


def test_classes_with_weights_and_groups_are_the_commands(shop, X, tmp_path):
    table, model, out = tmp_path / "shop.csv", tmp_path / "m.mercer", tmp_path / "out.csv"
    weights, groups = 1 + np.arange(len(X)) % 3, np.arange(len(X)) // 4
    shop.drop(columns="amount").assign(w=weights, g=groups).to_csv(table, index=False)
    options = "--target returned --weight w --group g --costs 1,5 --effort quick"
    command("fit", table, *options.split(), "--out", model)
    command("predict", model, table, "--out", out)
    expected = pd.read_csv(out)

    ours = mercer.MercerClassifier(costs=(1, 5), effort="quick").fit(X, shop.returned, weights, groups)
    assert ours.predict(X).tolist() == expected.prediction.tolist()
    assert ours.predict_proba(X) == pytest.approx(expected[["p_no", "p_yes"]].to_numpy(), abs=1e-7)
    assert ["|".join(labels) for labels in ours.predict_set(X)] == expected.set.tolist()
    assert (ours.predict_flag(X) == expected.flag).all()


@pytest.mark.parametrize("zero_based", [True, False])
def test_a_model_of_a_libsvm_file_takes_its_matrix(zero_based, tmp_path):
    X = np.random.default_rng(0).normal(size=(50, 3))
    dump_svmlight_file(X, X @ [1, 2, 3], str(tmp_path / "rows"), zero_based=zero_based)
    command("fit", tmp_path / "rows", "--method", "linear", "--out", tmp_path / "m.mercer")
    model = mercer.load(tmp_path / "m.mercer")
    assert model.predict(X) == pytest.approx(X @ [1, 2, 3])
    assert model.feature_importances_.argmax() == 2


def test_the_installed_command_reads_our_model(classifier, X, tmp_path):
    classifier.save(tmp_path / "m.mercer")
    X.to_csv(tmp_path / "rows.csv", index=False)
    words = [Path(sys.executable).with_name("mercer"), "predict", "m.mercer", "rows.csv", "--out", "out.csv"]
    subprocess.run(words, cwd=tmp_path, env={**os.environ, "MERCER_CACHE": ""}, check=True)
    assert pd.read_csv(tmp_path / "out.csv").p_yes.to_numpy() == pytest.approx(classifier.predict_proba(X)[:, 1])


def test_the_command_keeps_a_class_that_looks_missing(tmp_path):
    rows = pd.DataFrame({"x": np.arange(20) % 2, "continent": ["NA", "EU"] * 10})
    mercer.MercerClassifier(method="linear").fit(rows[["x"]], rows.continent).save(tmp_path / "m.mercer")
    rows.to_csv(tmp_path / "rows.csv", index=False)
    fresh = json.loads(command("certify", tmp_path / "m.mercer", tmp_path / "rows.csv", "--independent", "--json"))
    assert fresh["rows"]["heldOut"] == 20


def test_the_version_is_the_librarys():
    assert command("--version") == f"mercer {mercer.__version__}\n"


def test_a_table_is_no_model(checkout):
    with pytest.raises(ValueError, match="is a table, not a Mercer model"):
        mercer.load(checkout / "examples/concrete.csv")


def test_the_manuals_examples_run(checkout, tmp_path, monkeypatch, capsys):
    (tmp_path / "examples").symlink_to(checkout / "examples")
    monkeypatch.chdir(tmp_path)
    for page in ("README.md", "docs/python.md"):
        blocks = re.findall(r"(?s)```python\n(.*?)```", (checkout / page).read_text(encoding="utf-8"))
        exec("".join(blocks), {})
    assert "Certified, 95% sure" in capsys.readouterr().out
