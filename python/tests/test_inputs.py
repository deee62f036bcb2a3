import datetime
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
import scipy.sparse

from mercer import MercerClassifier, MercerRegressor, MercerWarning, load


def linear(X, y, **settings):
    return MercerRegressor(method="linear", independent=True, **settings).fit(X, y)


@pytest.mark.parametrize(
    ("column", "converted"),
    [
        ("age", lambda age: age.astype("Int64")),
        ("age", lambda age: age.astype("Float32")),
        ("age", lambda age: age.astype("Int64").astype(object)),
        ("age", lambda age: age.map(lambda years: None if np.isnan(years) else Decimal(years))),
        ("town", lambda town: town.astype("category")),
        ("town", lambda town: town.astype("string")),
        ("town", lambda town: town.astype(object)),
        ("member", lambda member: member.astype("boolean")),
        ("member", lambda member: member.astype(object)),
        ("day", lambda day: day.astype("datetime64[s]")),
        ("day", lambda day: day.dt.date),
        ("day", lambda day: day.dt.to_period("D")),
        ("day", lambda day: day.dt.strftime("%d %b %Y")),
    ],
)
def test_every_way_to_hold_a_column_predicts_alike(regressor, X, column, converted):
    assert (regressor.predict(X.assign(**{column: converted(X[column])})) == regressor.predict(X)).all()


@pytest.mark.parametrize(
    "dtype", ["Int64", "boolean", "string", "category", "datetime64[ns]", "timedelta64[s]", object]
)
def test_every_kind_of_missing_cell_is_missing(dtype):
    column = pd.Series(np.arange(40) % 2).astype(dtype)
    X = pd.DataFrame({"known": np.arange(40.0) % 7, "partly": column.mask(np.arange(40) % 5 == 0)})
    y = X.known + 10 * X.partly.isna()
    assert linear(X, y).predict(X) == pytest.approx(y, abs=1e-6)


def test_zoned_times_are_instants(shop, X):
    zoned = X.assign(day=X.day.dt.tz_localize("UTC"))
    model = linear(zoned, shop.amount)
    in_tokyo = zoned.day.dt.tz_convert(datetime.timezone(datetime.timedelta(hours=9)))
    mixed = in_tokyo.astype(object).mask(X.member, zoned.day.astype(object))
    for day in (in_tokyo, mixed):
        assert (model.predict(X.assign(day=day)) == model.predict(zoned)).all()
    with pytest.raises(ValueError, match=r"times with no offset.*as_written=\['day'\]"):
        model.predict(X)
    assert (model.set_params(as_written="day").predict(X) == model.predict(zoned)).all()


def test_columns_are_matched_by_name_and_else_by_place(regressor, shop, X):
    expected = regressor.predict(X)
    assert (regressor.predict(shop.iloc[:, ::-1]) == expected).all()
    with pytest.warns(UserWarning, match="valid feature names"):
        assert (regressor.predict(X.to_numpy()) == expected).all()
    with pytest.raises(ValueError, match="no column 'size'"):
        regressor.predict(X.drop(columns="size"))


def test_names_need_not_be_strings(shop, X):
    expected = linear(X, shop.amount, drop="age").predict(X)
    for names in (range(5), ["size", 1, ("a", "b"), "y", 4.5]):
        renamed = X.set_axis(names, axis=1)
        assert linear(renamed, shop.amount.to_numpy(), drop=4).predict(renamed) == pytest.approx(expected)


def test_long_identifiers_stay_apart():
    X = pd.DataFrame({"id": 2**60 + np.arange(60) % 3})
    y = np.arange(60) % 3 * 10.0
    assert linear(X, y, categorical="id").predict(X) == pytest.approx(y, abs=1e-6)


def test_sparse_and_dense_rows_stand_for_each_other():
    X = scipy.sparse.random(300, 6, density=0.5, format="csc", random_state=0)
    y = X @ np.arange(6.0)
    for fitted, given in ((X, X.toarray()), (X.toarray(), X), (X.tocoo(), X)):
        model = linear(fitted, y)
        assert model.predict(given) == pytest.approx(y, abs=1e-6)
        assert model.feature_importances_[0] < 1e-6 < 0.2 < model.feature_importances_[5]


@pytest.mark.parametrize(
    "labels",
    [
        np.array([10, -1, 2], dtype=np.int8),
        np.array([2.0, 1.0, 3.0]),
        np.array([True, False]),
        np.array([2**60 + 1, 2**60, 3]),
        np.array(["b", "B", "a", " a"]),
        np.array(["1", "1.0", "01", "10", "9"], dtype=object),
        np.array(["NA", "?", "", "yes", "Y"], dtype=object),
        pd.array([7, 3], dtype="Int64"),
        pd.Categorical(["low", "high"], categories=["low", "unused", "high"]),
    ],
    ids=str,
)
def test_labels_come_back_as_they_were(labels):
    places = np.arange(50) % len(labels)
    X, y = pd.DataFrame({"kind": pd.Categorical(places)}), labels[places]
    model = MercerClassifier(method="linear", independent=True).fit(X, y)
    assert model.classes_.tolist() == sorted(labels)
    assert model.predict(X).tolist() == list(y)
    assert model.predict(X).dtype == np.asarray(y).dtype
    assert model.classes_[model.predict_proba(X).argmax(axis=1)].tolist() == list(y)
    assert all(label in labels for label, labels in zip(y, model.predict_set(X), strict=True))
    assert model.certify(X, y, independent=True).error == 0


@pytest.mark.parametrize("labels", [[3, 10], [False, True], ["10", "9"], ["B", "a"]], ids=str)
def test_labels_keep_their_type_in_a_file(labels, tmp_path):
    X, y = np.arange(20).reshape(-1, 1) % 2, labels * 10
    MercerClassifier(method="linear").fit(X, y).save(tmp_path / "m.mercer")
    assert repr(load(tmp_path / "m.mercer").predict(X).tolist()) == repr(y)


def test_a_class_that_does_not_train_keeps_its_column():
    X, y = np.arange(30).reshape(-1, 1) % 3, np.arange(30) % 3
    model = MercerClassifier(method="linear").fit(X, y, sample_weight=y > 0)
    assert model.predict_proba(X)[:, 0].max() == 0
    assert model.predict(X)[1:3].tolist() == [1, 2]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda X: X.rename(columns={"age": "size"}), "more than one column named 'size'"),
        (lambda X: X.assign(size=X["size"].mask(X.index == 7, np.inf)), "row 7, column 'size'"),
        (lambda X: X.assign(size=X["size"].astype(object).mask(X.index == 7, "big")), r"row 7.*missing=\['big'\]"),
        (lambda X: X.assign(tags=[["a"]] * len(X)), "column 'tags' holds lists"),
        (lambda X: X.assign(day="03/04/2020"), r"to_datetime\(dayfirst=True\)"),
        (lambda X: X[:10], "X has 10 rows, but y has 1200"),
        (lambda X: X[[]], "0 feature"),
    ],
)
def test_bad_tables_are_refused_in_pythons_terms(shop, X, change, message):
    with pytest.raises(ValueError, match=message) as refusal:
        linear(change(X), shop.amount)
    assert refusal.value.__context__ is None or refusal.value.__suppress_context__


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"effort": "hard"}, "'effort' must be one of 'quick', 'normal', 'thorough', got 'hard'"),
        ({"lam": -1}, "'lam' must be 0 or more"),
        ({"centres": 2.5}, "'centres' must be a whole number"),
        ({"range": 5}, "'range' must be two numbers"),
        ({"memory": 5}, "'memory' must be a size"),
        ({"intercept": "no"}, "'intercept' must be True or False"),
        ({"cost": 1}, "method='svm'"),
        ({"drop": ["sise"]}, "did you mean 'size'"),
        ({"drop": [9]}, "place 9"),
    ],
)
def test_bad_parameters_are_refused_in_pythons_terms(shop, X, settings, message):
    with pytest.raises(ValueError, match=message):
        MercerRegressor(**settings).fit(X, shop.amount)


def test_a_missing_target_is_refused(shop, X):
    with pytest.raises(ValueError, match=r"y is missing .* row 3"):
        MercerClassifier().fit(X, shop.returned.mask(X.index == 3))


def test_notes_that_need_action_are_warnings_from_the_callers_line(regressor, shop, X):
    with pytest.warns(MercerWarning) as heard:
        model = linear(X.assign(bill=2 * shop.amount, age=pd.to_timedelta(X.age, unit="D")), shop.amount)
    assert [(each.filename, "gives the target away" in str(each.message)) for each in heard] == [(__file__, True)]
    assert any("'age' holds durations" in note for note in model.notes_)
    with pytest.warns(MercerWarning, match="new category in column 'town'") as heard:
        regressor.predict(X.assign(town="Derry"))
    assert heard[0].filename == __file__
