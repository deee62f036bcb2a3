import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import recall_score, roc_auc_score, root_mean_squared_error

from mercer import MercerClassifier, MercerRegressor, MercerWarning


def test_intervals_cover_new_rows(regressor, shop, X):
    lower, upper = regressor.predict_interval(X[600:]).T
    assert shop.amount[600:].between(lower, upper).mean() >= 0.9
    assert (upper - lower).mean() < 6


def test_quantiles_and_other_coverages_need_no_refit(regressor, shop, X):
    truth = shop.amount[600:].to_numpy()
    below = truth[:, None] < regressor.predict_quantiles(X[600:], [0.1, 0.5, 0.9])
    assert below.mean(axis=0) == pytest.approx([0.1, 0.5, 0.9], abs=0.07)
    assert regressor.predict_quantiles(X[:3], 0.5).shape == (3,)
    lower, upper = regressor.predict_interval(X[600:], coverage=0.5).T
    assert 0.5 <= ((lower <= truth) & (truth <= upper)).mean() < 0.7
    with pytest.warns(MercerWarning, match="coverage of 0.999"):
        regressor.predict_interval(X[:1], coverage=0.999)
    with pytest.raises(ValueError, match="'quantiles' takes shares"):
        regressor.predict_quantiles(X, [90])


def test_the_certificate_bounds_the_noise(regressor):
    certificate = regressor.certificate_
    assert (certificate.kind, certificate["units"], certificate.confidence) == ("guarantee", 120, 0.95)
    assert 1 < certificate.bound < 2
    assert str(certificate).startswith("Certified, 95% sure")


def test_certify_measures_what_scikit_learn_does(regressor, classifier, shop, X):
    fresh = regressor.certify(X[600:], shop.amount[600:], confidence=0.99, cap=5)
    assert fresh.error == pytest.approx(root_mean_squared_error(shop.amount[600:], regressor.predict(X[600:])))
    assert (fresh.certificate.confidence, fresh.certificate.cap, fresh.refuted) == (0.99, 5, [])

    returned = shop.returned[600:] == "yes"
    fresh = classifier.certify(shop[600:], shop.returned[600:])
    assert fresh.ranking.auc == pytest.approx(roc_auc_score(returned, classifier.predict_proba(X[600:])[:, 1]))
    assert fresh.decision.recall == pytest.approx(recall_score(returned, classifier.predict_flag(X[600:])))
    assert fresh.decision.recall >= classifier.decision_.recall_at_least >= 0.7


def test_certify_knows_training_rows_and_warns_of_refuted_claims(regressor, shop, X):
    assert regressor.certify(X, shop.amount).rows.seen_in_training == 480
    with pytest.warns(MercerWarning):
        assert "bound" in regressor.certify(X[600:], shop.amount[600:] + 5).refuted


def test_subgroups_are_a_column_or_values(regressor, shop, X):
    for by in ("town", X.town[600:].to_numpy()):
        subgroups = regressor.certify(X[600:], shop.amount[600:], by=by).by
        assert {each.value: each.rows for each in subgroups} == X.town[600:].value_counts().to_dict()
    with pytest.raises(ValueError, match="did you mean 'town'"):
        regressor.certify(X, shop.amount, by="twon")


def test_groups_are_the_units_of_a_certificate(shop, X):
    groups = np.arange(len(X)) // 4
    model = MercerRegressor(method="linear").fit(X[:600], shop.amount[:600], groups=groups[:600])
    assert model.certificate_.units == 30
    assert model.certify(X[600:], shop.amount[600:], groups=groups[600:]).certificate.units == 150
    with pytest.raises(ValueError, match="groups="):
        model.certify(X, shop.amount)


def test_rows_of_ones_own_can_be_the_held_out_ones(shop, X):
    test = (X[600:], shop.amount[600:])
    model = MercerRegressor(method="linear").fit(X[:600], shop.amount[:600], sample_weight=2, test=test)
    assert model.assessment_.rows == {"training": 600, "held_out": 600}


def test_a_decision_that_falls_short_is_a_warning(shop, X):
    with pytest.warns(MercerWarning, match="falls short"):
        model = MercerClassifier(method="linear", recall=0.999, positive=1).fit(X, (shop.returned == "yes") * 1)
    assert (model.decision_.positive, model.decision_.reached) == (1, False)


def test_the_parts_of_a_linear_model_are_its_terms(shop, X):
    inputs = X[["size", "member"]].astype(float)
    model = MercerRegressor(method="linear").fit(inputs, 3 * inputs["size"] + 5 * inputs.member)
    parts = model.explain(inputs[10:20])
    assert parts.index.tolist() == list(range(10, 20))
    assert parts.columns.tolist() == ["prediction", "baseline", "size", "member"]
    assert np.diff(parts["size"]) == pytest.approx(3 * np.diff(inputs["size"][10:20]))
    assert parts.drop(columns="prediction").sum(axis=1).tolist() == pytest.approx(model.predict(inputs[10:20]))


def test_reasons_come_in_words_with_labels_in_their_own_type(classifier, X):
    reasons = classifier.explain(X[X["size"] > 9.5][:3], top=1)
    assert reasons.flag.tolist() == [True] * 3
    assert reasons.reason1.str.startswith("size is 9.").all()
    thirds = (X["size"] // 3.4).astype(int)
    model = MercerClassifier(method="linear").fit(X, thirds)
    assert model.explain(X[:5]).label.tolist() == model.predict(X[:5]).tolist()
    with pytest.raises(ValueError, match="flags no rows"):
        model.predict_flag(X)


def test_a_notebook_shows_the_summary_as_text(shop, X):
    model = MercerRegressor(method="linear")
    assert "Certified" not in model._repr_html_()
    page = model.fit(X, shop.amount.rename("<b>amount"))._repr_mimebundle_()["text/html"]
    assert "Predicting &lt;b&gt;amount" in page
    assert "Certified" in page
    assert "<b>amount" not in page


def test_files_go_to_pythons_own_folder(regressor, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    regressor.report("amount.html")
    regressor.export_onnx("amount.onnx", quantiles=[0.25])
    assert "Which columns matter" in (tmp_path / "amount.html").read_text(encoding="utf-8")
    assert b"q0.25" in (tmp_path / "amount.onnx").read_bytes()


def test_like_reuses_a_saved_kernel_whatever_y_is_called(regressor, shop, X, tmp_path):
    regressor.save(tmp_path / "old.mercer")
    model = MercerRegressor(like=tmp_path / "old.mercer").fit(X[600:], shop.amount[600:].to_numpy())
    assert [each.name for each in model.assessment_.kernels] == [each.name for each in regressor.assessment_.kernels]


def test_a_series_is_forecast_at_the_times_given():
    months = pd.DataFrame({"month": pd.date_range("2010-01-01", periods=132, freq="MS")})
    truth = 50 + 0.2 * np.arange(132) + 5 * np.sin(np.arange(132) * np.pi / 6)
    noisy = truth + np.random.default_rng(0).normal(0, 0.3, 132)
    model = MercerRegressor(time="month", horizon=6).fit(months[:120], noisy[:120])
    assert model.predict(months[120:]) == pytest.approx(truth[120:], abs=1)
    assert model.certificate_.kind == "estimate"


@pytest.mark.parametrize(
    "times",
    [
        pd.date_range("2010-01-31", periods=63, freq="ME"),
        pd.date_range("2024-03-01", periods=63, freq="6h", tz="Asia/Kolkata"),
        np.arange(1900, 1963),
    ],
)
def test_a_forecast_continues_the_calendar_of_each_series(times):
    rows = pd.DataFrame({"shop": np.repeat([7, 12], 60), "when": [*times[:60], *times[:60]]})
    sales = 10 * rows["shop"] + np.random.default_rng(0).normal(0, 0.5, 120)
    model = MercerRegressor(time="when", group="shop").fit(rows, sales.rename("sales"))
    future = model.ahead(3)
    assert future["when"].tolist() == [*times[60:], *times[60:]]
    assert sorted(future["shop"]) == ["12"] * 3 + ["7"] * 3
    assert model.predict(future) == pytest.approx(10 * future["shop"].astype(int).to_numpy(), abs=1)
    for steps in (0, 1.5, 10**12):
        with pytest.raises(ValueError, match="must be"):
            model.ahead(steps)


def test_an_ordinary_model_has_no_calendar(regressor):
    with pytest.raises(ValueError, match="no forecast"):
        regressor.ahead(3)
