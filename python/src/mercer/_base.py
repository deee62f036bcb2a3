"""What the regressor and the classifier share."""

import html
import json
import os
import sys
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from numbers import Integral
from pathlib import Path
from typing import Any, ClassVar, TypeVar

import jpype
import numpy as np
import pandas as pd
import scipy.sparse
from numpy.typing import NDArray
from sklearn.base import BaseEstimator
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from mercer import _frames, _openblas
from mercer._frames import Frame, Table, Vector
from mercer._jvm import Java, calling_java, glue, wait
from mercer._results import ModelHandle, Result, result_of, warn

# A column's name, or its place from 0.
Column = str | int
Columns = Column | Sequence[Column]
File = str | os.PathLike[str]
Self = TypeVar("Self", bound="MercerEstimator")

_NAMING_COLUMNS = ("features", "drop", "categorical", "text", "not_text", "as_written", "group", "time", "weight")
# The columns that the arguments of fit become.
_WEIGHTS = "sample_weight"
_GROUPS = "groups"


@dataclass(kw_only=True, eq=False, repr=False)
class MercerEstimator(BaseEstimator):
    """The parameters are the options of `mercer fit`. None leaves one to be tuned, or at the command's default."""

    _task: ClassVar[str]

    features: Columns | None = None
    drop: Columns | None = None
    categorical: Columns | None = None
    text: Columns | None = None
    not_text: Columns | None = None
    as_written: Columns | None = None
    missing: str | float | Sequence[str | float] | None = None
    group: Column | None = None
    time: Column | None = None
    weight: Column | None = None
    independent: bool = False
    holdout: float | None = None
    certificate: str | None = None
    confidence: float | None = None
    coverage: float | None = None
    method: str | None = None
    effort: str | None = None
    like: File | None = None
    centres: int | None = None
    kernel: str | None = None
    length_scale: float | None = None
    lam: float | None = None
    scale: str | None = None
    intercept: bool = True
    cost: float | None = None
    radius: float | None = None
    degree: int | None = None
    seed: int | None = None
    threads: int | None = None
    memory: str | None = None
    progress: bool | None = None

    def fit(
        self: Self,
        X: Table,
        y: Vector,
        sample_weight: Vector | None = None,
        groups: Vector | None = None,
        test: tuple[Any, ...] | None = None,
    ) -> Self:
        """Holds out some rows, fits a model on the rest, and certifies it on the former.

        Rows with equal `groups` stay together, and the claims are about new groups. With `test`, which is (X, y) or
        (X, y, groups), those rows are the held-out ones, and all of these train.
        """
        if y is None:
            raise ValueError(f"{type(self).__name__} requires y to be passed, but the target y is None")
        X = _frames.checked(X, least_rows=2)
        given_names = _frames.names_in(X)
        first_index = 0 if scipy.sparse.issparse(X) else None
        names = given_names or ([] if first_index == 0 else _frames.numbered(X.shape[1]))
        settings = self._settings(names)
        target = _unused(self._target_name(y), [*names, "features", _WEIGHTS, _GROUPS])
        settings.update(task=[self._task], target=[target])

        with calling_java():
            frame = Frame(X, names, first_index)
            targets = self._add_target(frame, target, y)
            if sample_weight is not None:
                frame.add_numbers(_claim(settings, "weight", _WEIGHTS, names), _weights(sample_weight, frame.rows))
            if groups is not None:
                _add_groups(frame, _claim(settings, "group", _GROUPS, names), groups)
            held_out = None
            if test is not None:
                if not isinstance(test, tuple) or len(test) != (2 if groups is None else 3):
                    raise ValueError(f"test must be the tuple {'(X, y)' if groups is None else '(X, y, groups)'}")
                held_out = self._frame(_frames.checked(test[0]), names, bool(given_names), X.shape[1], first_index)
                self._add_target(held_out, target, test[1])
                if groups is not None:
                    _add_groups(held_out, settings["group"][0], test[2])
            with _openblas.on_one_thread():
                job = _in_java(settings).fit(frame.java, held_out and held_out.java)
                model = wait(job, progress=self._shows_progress())
            notes = self._adopt(model, names, named=bool(given_names), width=X.shape[1], targets=targets)
        warn(notes, depth=1)
        return self

    def certify(
        self,
        X: Table,
        y: Vector,
        *,
        groups: Vector | None = None,
        by: Column | Vector | None = None,
        confidence: float | None = None,
        cap: float | None = None,
        independent: bool = False,
    ) -> Result:
        """A certificate from fresh labelled rows. Training rows among them are recognised, and cannot flatter it.

        `by` also certifies each subgroup: it is a column of X, or one value for each row. The model does not change.
        """
        check_is_fitted(self)
        X = _frames.checked(X)
        target = self.assessment_.target
        if isinstance(X, pd.DataFrame):
            replaced = [target, *([] if groups is None else [self._group])]
            X = X.drop(columns=[name for name in replaced if name in X.columns and self._named])
        names = _frames.names_in(X) or self._names
        with calling_java():
            frame = self._rows(X)
            self._add_target(frame, target, y)
            group = None
            if groups is not None:
                group = self._group or _unused(_GROUPS, names)
                _add_groups(frame, group, groups)
            elif self._group == _GROUPS and _GROUPS not in names:
                raise ValueError("the model was fitted with groups, so certify needs them too; give groups=")
            if isinstance(by, str | Integral):
                by = _column(by, names, "by")
            elif by is not None:
                values, by = pd.Series(by), _unused(_frames.name_of(by) or "by", [*names, target, group or ""])
                if len(values) != frame.rows:
                    raise ValueError(f"X has {frame.rows} rows, but by has {len(values)}; give one value for each row")
                frame.add(by, values)
            trial = glue("FittedModel$Trial")(group, by, _boxed(confidence), _boxed(cap), bool(independent))
            summary = wait(self._model.java.certify(frame.java, self._later_settings(), trial))
            warn(summary.warnings(), depth=1)
            return result_of(summary)

    def explain(self, X: Table, *, top: int | None = None) -> pd.DataFrame:
        """Each row's `prediction`, the `baseline`, and each input's part in the difference: its Shapley value.

        With `top`, that many of the largest parts are given in words instead.
        """
        check_is_fitted(self)
        if top is not None and not (isinstance(top, Integral) and top >= 1):
            raise ValueError(f"top must be a whole number from 1, got {top!r}")
        X = _frames.checked(X)
        with calling_java():
            count = None if top is None else jpype.JInt(top)
            explained = wait(self._model.java.explain(self._rows(X).java, self._later_settings(), count))
            warn(explained.warnings(), depth=1)
            columns = {str(column.name()): cells(column) for column in explained.columns()}
        return pd.DataFrame(columns, index=getattr(X, "index", None))

    def save(self, path: File) -> None:
        """Writes the ordinary model file, which `mercer.load`, the command and Java all read."""
        check_is_fitted(self)
        with calling_java():
            self._model.java.save(absolute(path))

    def report(self, path: File) -> None:
        """Writes the report: one HTML file that works offline."""
        check_is_fitted(self)
        with calling_java(), _openblas.on_one_thread():
            wait(self._model.java.report(absolute(path), self._later_settings()))

    def export_onnx(self, path: File, *, quantiles: Sequence[float] = ()) -> None:
        """Writes a graph for ONNX Runtime, which takes the raw columns. A regressor's can give `quantiles` too."""
        check_is_fitted(self)
        with calling_java():
            warn(wait(self._model.java.exportOnnx(absolute(path), _frames.doubles(np.ravel(quantiles)))), depth=1)

    def summary(self) -> str:
        """What `mercer fit` prints, and then the notes."""
        check_is_fitted(self)
        return repr(self.assessment_)

    @property
    def feature_importances_(self) -> NDArray[np.float64]:
        """Each column's share of the change in the predictions when its cells are swapped between rows."""
        check_is_fitted(self)
        shares = {each.column: each.share for each in self.assessment_.importance}
        if self._first_index is None:
            return np.array([shares.get(name, 0.0) for name in self._names])
        places = [int(name.removeprefix("feature ")) - self._first_index for name in shares]
        width = getattr(self, "n_features_in_", 0)
        return np.bincount(np.array(places, dtype=int), list(shares.values()), width).astype(np.float64)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.sparse = tags.input_tags.string = True
        return tags

    def _repr_html_(self) -> str:
        fitted = f"<pre>{html.escape(self.summary())}</pre>" if hasattr(self, "assessment_") else ""
        return fitted + str(super()._repr_mimebundle_().get("text/html", f"<pre>{html.escape(repr(self))}</pre>"))

    def _repr_mimebundle_(self, **options: object) -> dict[str, str]:
        return {"text/plain": repr(self), "text/html": self._repr_html_()}

    def _target_name(self, y: Vector) -> str:
        if name := _frames.name_of(y):
            return name
        if self.like is None:
            return "y"
        with calling_java():
            return str(glue("FittedModel").load(absolute(self.like)).model().target().name())

    def _add_target(self, frame: Frame, name: str, y: Vector) -> NDArray[Any]:
        """Checks y, adds it to the frame, and returns it as an array."""
        raise NotImplementedError

    def _adopt(
        self, model: Java, names: list[str], *, named: bool, width: int | None, targets: NDArray[Any] | None
    ) -> list[str]:
        """Becomes the estimator of this model, whose `targets` are unknown if it was loaded. Returns its warnings."""
        summary = model.summary()
        layout = json.loads(str(model.layout()))
        self._model = ModelHandle(model)
        self._names, self._named = names, named
        self._group: str | None = layout["group"]
        self._first_index: int | None = layout["firstIndex"]
        self.assessment_ = result_of(summary)
        self.certificate_: Result = self.assessment_.certificate
        self.notes_: list[str] = self.assessment_.notes
        if named:
            self.feature_names_in_ = np.array(names, dtype=object)
        elif hasattr(self, "feature_names_in_"):
            del self.feature_names_in_
        if width is not None:
            self.n_features_in_ = width
        return [str(note) for note in summary.warnings()]

    def _adopt_loaded(self, model: Java) -> None:
        layout = json.loads(str(model.layout()))
        figures = result_of(model.summary())
        besides = {figures.target, _WEIGHTS, _GROUPS} - {each.name for each in figures.inputs}
        names = [name for name in layout["header"] if name not in besides] if layout["firstIndex"] is None else []
        self._adopt(model, names, named=names != _frames.numbered(len(names)), width=len(names) or None, targets=None)

    def _predict(self, X: Table) -> Java:
        """The predictions as Java's arrays, for a caller that is already calling Java."""
        arrays = wait(self._model.java.predict(self._rows(_frames.checked(X)).java, self._later_settings()))
        warn(arrays.warnings(), depth=2)
        return arrays

    def _rows(self, X: Table) -> Frame:
        return self._frame(X, self._names, self._named, getattr(self, "n_features_in_", None), self._first_index)

    def _frame(self, X: Table, names: list[str], named: bool, width: int | None, first_index: int | None) -> Frame:
        """Later rows of a table that had these columns. They are matched by name if both have names, else by place."""
        given = _frames.names_in(X) if first_index is None else None
        if given and (named or set(names) <= set(given)):
            return Frame(X, given, None)
        if width is not None and X.shape[1] != width:
            raise ValueError(
                f"X has {X.shape[1]} features, but {type(self).__name__} is expecting {width} features as input."
            )
        if named:
            message = f"X does not have valid feature names, but {type(self).__name__} was fitted with feature names"
            warnings.warn(message, stacklevel=5)
        return Frame(X, names, first_index)

    def _later_settings(self) -> Java:
        return _in_java(self._settings(self._names, only=("as_written", "threads")))

    def _settings(self, names: list[str], only: Iterable[str] | None = None) -> dict[str, list[str]]:
        """The parameters that are set, each as the words that Java checks."""
        settings = {}
        for parameter in only or self.get_params(deep=False):
            value = getattr(self, parameter)
            if value is None or parameter == "progress":
                continue
            items = list(value) if pd.api.types.is_list_like(value) else [value]
            if parameter in _NAMING_COLUMNS:
                settings[parameter] = [_column(item, names, parameter) for item in items]
            elif parameter == "like":
                settings[parameter] = [absolute(value)]
            else:
                settings[parameter] = [_frames.label_text(item) for item in items]
        # Joblib shares the cores among its workers with this variable.
        shared = os.environ.get("OMP_NUM_THREADS", "")
        if shared.isdecimal() and int(shared) > 0:
            settings.setdefault("threads", [shared])
        return settings

    def _shows_progress(self) -> bool:
        if self.progress is None:
            return sys.stderr is not None and (sys.stderr.isatty() or "ipykernel" in sys.modules)
        return self.progress


def absolute(path: File) -> str:
    """Java does not follow Python's changes of folder."""
    if not isinstance(path, str | os.PathLike):
        raise ValueError(f"expected the path of a file, got {type(path).__name__}")
    return str(Path(path).expanduser().absolute())


def _in_java(settings: dict[str, list[str]]) -> Java:
    java = glue("EstimatorSettings")()
    for parameter, words in settings.items():
        java.set(parameter, words)
    return java


def _column(reference: object, names: list[str], parameter: str) -> str:
    if not isinstance(reference, Integral):
        return str(reference)
    if not -len(names) <= int(reference) < len(names):
        raise ValueError(f"{parameter!r} names the column at place {reference}, but X has {len(names)} dense columns")
    return names[int(reference)]


def _unused(name: str, taken: list[str]) -> str:
    while name in taken:
        name += "_"
    return name


def _claim(settings: dict[str, list[str]], parameter: str, argument: str, names: list[str]) -> str:
    """Gives a role to the column that an argument of fit becomes, and returns that column's name."""
    if parameter in settings:
        raise ValueError(f"the parameter {parameter!r} and the argument {argument!r} do the same; give one of them")
    settings[parameter] = [_unused(argument, names)]
    return settings[parameter][0]


def _weights(sample_weight: Vector, rows: int) -> NDArray[np.float64]:
    weights = _frames.numbers(
        np.full(rows, sample_weight) if np.isscalar(sample_weight) else sample_weight, _WEIGHTS, rows
    )
    if not weights.any():
        raise ValueError("every weight in sample_weight is zero; give some rows a weight above that")
    return weights


def _add_groups(frame: Frame, name: str, groups: Vector) -> None:
    frame.add_exact_text(name, _frames.vector(groups, _GROUPS, frame.rows))


def _boxed(number: float | None) -> Java:
    return None if number is None else jpype.JDouble(float(number))


def cells(column: Java) -> Vector:
    """A Java column's numbers or text."""
    if hasattr(column, "values"):
        return np.array(column.values())
    return [str(column.text(row)) for row in range(column.rows())]
