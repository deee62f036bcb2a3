"""Hands Python's tables to Java, a whole column at a time."""

from collections.abc import Sequence
from typing import Any

import jpype
import numpy as np
import pandas as pd
import scipy.sparse
from numpy.typing import NDArray
from sklearn.utils import check_array, column_or_1d

from mercer._jvm import Java, glue

# A data frame, an array, a sparse matrix, or a list of rows.
Table = Any
# One value for each row: a series, an array or a list.
Vector = Any

# A double holds every whole number up to this.
_EXACT = 2**53


def checked(X: Table, *, least_rows: int = 1) -> Table:
    """X as a pandas frame, an array or compressed sparse rows."""
    if hasattr(X, "to_pandas"):
        X = X.to_pandas()
    if scipy.sparse.issparse(X):
        return check_array(X, accept_sparse="csr", dtype=np.float64, ensure_min_samples=least_rows)
    if not isinstance(X, pd.DataFrame):
        return check_array(X, dtype=None, ensure_all_finite=False, ensure_min_samples=least_rows)
    # An empty stand-in gets scikit-learn's words for too few rows or columns.
    check_array(np.broadcast_to(0, X.shape), ensure_all_finite=False, ensure_min_samples=least_rows)
    return X


def names_in(X: Table) -> list[str] | None:
    """The columns' names, unless none is a string: such columns are known by their places."""
    if not isinstance(X, pd.DataFrame) or not any(isinstance(name, str) for name in X.columns):
        return None
    names = pd.Index([str(name) for name in X.columns])
    if names.has_duplicates:
        raise ValueError(f"X has more than one column named {names[names.duplicated()][0]!r}; rename all but one")
    return list(names)


def numbered(count: int) -> list[str]:
    return [f"x{place}" for place in range(count)]


def name_of(values: Vector) -> str | None:
    name = values.columns[0] if isinstance(values, pd.DataFrame) and values.shape[1] else getattr(values, "name", None)
    return name if isinstance(name, str) and name else None


def vector(values: Vector, argument: str, rows: int) -> NDArray[Any]:
    """One value for each row, in its own type, with none missing."""
    array = np.asarray(values)
    if array.ndim != 1 and array.shape[1:] != (1,):
        raise ValueError(f"{argument} should be a 1d array, got an array of shape {array.shape} instead")
    if len(array) != rows:
        raise ValueError(f"X has {rows} rows, but {argument} has {len(array)}; give one value for each row")
    missing = np.flatnonzero(pd.isna(array))
    if missing.size:
        raise ValueError(f"{argument} is missing (NaN) in row {missing[0]}; fill such rows in, or leave them out")
    array = column_or_1d(array, warn=True)
    return np.asarray(pd.Series(array, dtype=object).infer_objects()) if array.dtype == object else array


def numbers(values: Vector, argument: str, rows: int) -> NDArray[np.float64]:
    array = vector(values, argument, rows)
    if array.dtype.kind in "Mm":
        raise ValueError(f"{argument} must hold numbers, not {array.dtype}; convert it to a count of days or seconds")
    try:
        array = array.astype(np.float64)
    except (TypeError, ValueError) as failure:
        raise ValueError(f"{argument} must hold numbers: {failure}") from None
    if np.isinf(array).any():
        raise ValueError(f"{argument} is infinite in row {np.isinf(array).argmax()}; correct it, or leave the row out")
    return array


def label_text(label: object) -> str:
    """A class, group or category as a model file writes it."""
    if isinstance(label, float | np.floating) and label.is_integer():
        return str(int(label))
    return label.decode(errors="backslashreplace") if isinstance(label, bytes) else str(label)


class Frame:
    """A table on its way to Java."""

    def __init__(self, X: Table, names: Sequence[str], first_index: int | None) -> None:
        """With a `first_index` X goes as sparse features, numbered from that, and otherwise as the named columns."""
        self.rows: int = X.shape[0]
        self.java: Java = glue("Frame")(self.rows)
        if first_index is not None:
            self._add_sparse(X, first_index)
            return
        if scipy.sparse.issparse(X):
            X = X.toarray()
        for place, name in enumerate(names):
            if isinstance(X, pd.DataFrame):
                self.add(name, X.iloc[:, place])
            elif X.dtype.kind in "bf":
                self.add_numbers(name, X[:, place])
            else:
                self.add(name, pd.Series(X[:, place]))

    def add_numbers(self, name: str, values: NDArray[Any]) -> None:
        self.java.addNumbers(name, doubles(values))

    def add_labels(self, name: str, values: NDArray[Any]) -> None:
        """Classes or groups, which Mercer must neither merge nor take for missing."""
        if values.dtype.kind in "iuf" and _fits_a_double(values):
            self.add_numbers(name, values)
        else:
            self.add_exact_text(name, values)

    def add_exact_text(self, name: str, values: NDArray[Any]) -> None:
        codes, labels = pd.factorize(values)
        texts = pd.Index([label_text(label) for label in labels])
        if texts.has_duplicates:
            raise ValueError(f"{name!r} holds {texts[texts.duplicated()][0]} in two types; give its values one type")
        self.java.addLabels(name, _strings(texts), _ints(codes))

    def add(self, name: str, column: pd.Series) -> None:
        if isinstance(column.dtype, pd.CategoricalDtype):
            self.java.addCategories(name, _strings(column.cat.categories), _ints(column.cat.codes))
            return
        if isinstance(column.dtype, pd.PeriodDtype):
            column = column.dt.to_timestamp()
        elif column.dtype == object:
            column = _typed(name, column)
        kind = column.dtype.kind
        if kind == "c":
            raise ValueError(f"Complex data not supported: column {name!r}")
        if kind in "iuf":
            values = column.to_numpy(dtype=np.float64, na_value=np.nan)
            # Longer whole numbers are identifiers, whose last digits matter.
            if kind == "f" or _fits_a_double(values):
                self.add_numbers(name, values)
                return
        if kind == "M":
            times = pd.DatetimeIndex(column.array)
            zoned = times.tz is not None
            self.java.addTimes(name, _seconds((times.tz_convert(None) if zoned else times).to_numpy()), zoned)
        elif kind == "m":
            self.java.addDurations(name, _seconds(pd.TimedeltaIndex(column.array).to_numpy()))
        else:
            try:
                codes, labels = pd.factorize(column)
            except (TypeError, NotImplementedError):
                raise ValueError(
                    f"column {name!r} holds lists or other collections; give each part a column, or take it out of X"
                ) from None
            self.java.addText(name, _strings(labels), _ints(codes))

    def _add_sparse(self, X: Table, first_index: int) -> None:
        rows = scipy.sparse.csr_array(check_array(X, accept_sparse="csr", dtype=np.float64), copy=True)
        rows.sum_duplicates()
        rows.eliminate_zeros()
        self.java.addSparse(rows.shape[1], _ints(rows.indptr), _ints(rows.indices), doubles(rows.data), first_index)


def _typed(name: str, column: pd.Series) -> pd.Series:
    """A column of Python's objects in the type that they share, if that is not text."""
    held = pd.api.types.infer_dtype(column, skipna=True)
    if held in ("floating", "mixed-integer-float", "decimal"):
        return column.mask(column.isna(), np.nan).astype(np.float64)
    if held in ("integer", "complex"):
        return column.convert_dtypes().infer_objects()
    if held in ("timedelta", "timedelta64"):
        return pd.to_timedelta(column)
    if held in ("date", "datetime", "datetime64"):
        zoned = {getattr(time, "tzinfo", None) is not None for time in column.dropna()}
        if len(zoned) > 1:
            raise ValueError(f"column {name!r} has times with a zone and times with none; give them all one, or none")
        return pd.to_datetime(column, utc=True in zoned)
    return column


def _fits_a_double(values: NDArray[Any]) -> bool:
    return not ((values >= _EXACT) | (values <= -float(_EXACT))).any()


def _seconds(times: NDArray[Any]) -> Java:
    micros = times.astype(f"{times.dtype.kind}8[us]").view(np.int64)
    return doubles(np.where(np.isnat(times), np.nan, micros / 1e6))


def doubles(values: NDArray[Any]) -> Java:
    return jpype.JArray(jpype.JDouble)(np.ascontiguousarray(values, dtype=np.float64))


def _ints(values: Vector) -> Java:
    return jpype.JArray(jpype.JInt)(np.ascontiguousarray(values, dtype=np.int32))


def _strings(labels: Vector) -> Java:
    return jpype.JArray(jpype.JString)([label_text(label) for label in labels.tolist()])
