"""The regressor and the classifier."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import ClassifierMixin, RegressorMixin
from sklearn.utils.validation import check_is_fitted

from mercer import _frames
from mercer._base import File, MercerEstimator, absolute, cells
from mercer._frames import Frame, Table, Vector
from mercer._jvm import Java, calling_java, glue
from mercer._results import Result, warn


@dataclass(kw_only=True, eq=False, repr=False)
class MercerRegressor(RegressorMixin, MercerEstimator):
    """Predicts a number, with intervals and a certificate of its error.

    It needs no tuning, scaling or encoding. Its parameters are the options of `mercer fit`, with `lam` for lambda;
    None leaves one to be tuned, or at the command's default. After `fit`, see `certificate_` and `notes_`.
    """

    _task = "regression"

    cap: float | None = None
    range: tuple[float, float] | None = None
    epsilon: float | None = None
    horizon: int | None = None

    def predict(self, X: Table) -> NDArray[np.float64]:
        """Each row's predicted number."""
        check_is_fitted(self)
        with calling_java():
            return np.array(self._predict(X).values())

    def predict_interval(self, X: Table, coverage: float | None = None) -> NDArray[np.float64]:
        """Each row's lower and upper end, as rows by 2: at the fit's coverage, or at another with no refit."""
        check_is_fitted(self)
        with calling_java():
            if coverage is None:
                return np.array(self._predict(X).intervals()).reshape(-1, 2)
            ends = np.array(self._predict(X).intervals(float(coverage))).reshape(-1, 2)
            guaranteed = self._model.java.model().guaranteesCoverage(float(coverage))
        if self.assessment_.coverage.kind == "guarantee" and not guaranteed:
            warn([f"Too few rows were held out to guarantee a coverage of {coverage}, so it is an estimate."], depth=1)
        return ends

    def predict_quantiles(self, X: Table, quantiles: float | Sequence[float]) -> NDArray[np.float64]:
        """The numbers below which the truth lies with about these chances, as rows by quantiles. They are estimates."""
        check_is_fitted(self)
        shares = np.asarray(quantiles, dtype=np.float64)
        if shares.ndim > 1 or not shares.size:
            raise ValueError(f"quantiles must be a share or a list of them, such as [0.1, 0.9], got {quantiles!r}")
        with calling_java():
            return np.array(self._predict(X).quantiles(_frames.doubles(shares))).reshape(-1, *shares.shape)

    def ahead(self, steps: int) -> pd.DataFrame:
        """The next rows of each series of a forecast, ready for `predict`: its time, and any group as text."""
        check_is_fitted(self)
        if not (isinstance(steps, Integral) and abs(steps) < 2**31):
            raise ValueError(f"steps must be a whole number, such as 12, got {steps!r}")
        with calling_java():
            upcoming = self._model.java.ahead(int(steps))
            rows = pd.DataFrame({str(column.name()): cells(column) for column in upcoming.columns()})
            for name in map(str, upcoming.dates()):
                rows[name] = pd.to_datetime(rows[name], format="ISO8601")
        return rows

    def _add_target(self, frame: Frame, name: str, y: Vector) -> NDArray[Any]:
        targets = _frames.numbers(y, "y", frame.rows)
        frame.add_numbers(name, targets)
        return targets


@dataclass(kw_only=True, eq=False, repr=False)
class MercerClassifier(ClassifierMixin, MercerEstimator):
    """Predicts a label, with probabilities, label sets and a certificate of its error rate.

    It needs no tuning, scaling or encoding. Its parameters are the options of `mercer fit`, with `lam` for lambda;
    None leaves one to be tuned, or at the command's default. After `fit`, see `certificate_` and `notes_`.
    """

    _task = "classification"

    coverage_per_class: bool = False
    positive: Any = None
    recall: float | None = None
    precision: float | None = None
    costs: tuple[float, float] | None = None

    def predict(self, X: Table) -> NDArray[Any]:
        """Each row's likeliest label. A decision's answer is `predict_flag`."""
        check_is_fitted(self)
        with calling_java():
            labels: NDArray[Any] = self.classes_[self._places[np.array(self._predict(X).codes())]]
        return labels

    def predict_proba(self, X: Table) -> NDArray[np.float64]:
        """Each row's probabilities, in the order of `classes_`."""
        check_is_fitted(self)
        with calling_java():
            return self._by_class(self._predict(X).probabilities())

    def predict_set(self, X: Table) -> list[list[Any]]:
        """For each row, the labels that are plausible. No set is empty."""
        check_is_fitted(self)
        with calling_java():
            members = self._by_class(self._predict(X).sets()) > 0
        return [self.classes_[row].tolist() for row in members]

    def predict_flag(self, X: Table) -> NDArray[np.bool_]:
        """Whether the decision that `recall`, `precision` or `costs` asked for flags each row."""
        check_is_fitted(self)
        with calling_java():
            return np.array(self._predict(X).flags(), dtype=bool)

    def explain(self, X: Table, *, top: int | None = None) -> pd.DataFrame:
        """Each input's part in the probability of the class of interest, or else of the predicted `label`.

        With `top`, that many of the largest parts are given in words instead, with any `flag`.
        """
        reasons = super().explain(X, top=top)
        if reasons.columns[0] == "label":
            reasons["label"] = self._own_labels(reasons["label"])
        if top is not None and "flag" in reasons:
            reasons["flag"] = reasons["flag"] > 0
        return reasons

    def _add_target(self, frame: Frame, name: str, y: Vector) -> NDArray[Any]:
        targets = _frames.vector(y, "y", frame.rows)
        if targets.dtype.kind == "f" and not (np.isfinite(targets) & (targets == np.round(targets))).all():
            raise ValueError("Unknown label type: continuous. If y is a quantity, use MercerRegressor")
        frame.add_labels(name, targets)
        return targets

    def _adopt(
        self, model: Java, names: list[str], *, named: bool, width: int | None, targets: NDArray[Any] | None
    ) -> list[str]:
        notes = super()._adopt(model, names, named=named, width=width, targets=targets)
        texts: list[str] = self.assessment_.labels
        if targets is None:
            labels = _typed(texts, numeric=json.loads(str(model.layout()))["numericTarget"])
            self._places, self.classes_ = _ranked(labels)
        else:
            # A class may be in no training row, and Mercer has its own order.
            self.classes_ = _ranked(targets)[1]
            self._places = pd.Index([_frames.label_text(label) for label in self.classes_]).get_indexer(texts)
        self.ranking_: Result | None = self.assessment_.get("ranking")
        self.decision_: Result | None = self.assessment_.get("decision")
        for figures in (self.ranking_, self.decision_):
            if figures is not None:
                figures.positive = self._own_labels([figures.positive]).tolist()[0]
        return notes

    def _own_labels(self, texts: Sequence[str]) -> NDArray[Any]:
        labels: NDArray[Any] = self.classes_[self._places[pd.Index(self.assessment_.labels).get_indexer(texts)]]
        return labels

    def _by_class(self, cells: Java) -> NDArray[np.float64]:
        known = np.array(cells).reshape(-1, len(self._places))
        every = np.zeros((len(known), len(self.classes_)))
        every[:, self._places] = known
        return every


def load(path: File) -> MercerRegressor | MercerClassifier:
    """The fitted estimator of a model file, whether Python, the command or Java wrote it."""
    with calling_java():
        model = glue("FittedModel").load(absolute(path))
        estimator = MercerRegressor() if model.model().labels().isEmpty() else MercerClassifier()
        estimator._adopt_loaded(model)
    return estimator


def _ranked(labels: NDArray[Any]) -> tuple[NDArray[np.intp], NDArray[Any]]:
    """Each label's place among the classes, and those classes in scikit-learn's order."""
    places, classes = pd.factorize(labels, sort=True)
    return places, classes.astype(labels.dtype)


def _typed(texts: list[str], *, numeric: bool) -> NDArray[Any]:
    """A model file's labels, which are text, in the type that pandas would read them in."""
    if numeric:
        return np.array([int(text) if re.fullmatch(r"-?\d+", text) else float(text) for text in texts])
    if [text.lower() for text in texts] == ["false", "true"]:
        return np.array([False, True])
    return np.array(texts, dtype=object)
