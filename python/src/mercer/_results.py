"""What comes back beside the predictions: figures, notes, and the model itself."""

import json
import re
import warnings
from collections.abc import Iterable
from typing import Any

import numpy as np
from sklearn.utils import Bunch

from mercer._jvm import Java, calling_java, glue


class MercerWarning(UserWarning):
    """A note on the data or the fit that needs action."""


class Result(Bunch):
    """Figures by key or attribute, with the keys of the command's JSON in snake case. It prints in words."""

    def __init__(self, text: str = "", /, **figures: Any) -> None:
        super().__init__(**figures)
        self.__dict__["_text"] = text.rstrip()

    def __repr__(self) -> str:
        return str(self._text) or dict.__repr__(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return Result, (self._text,), None, None, iter(self.items())

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self))


def result_of(summary: Java) -> Result:
    def in_snake_case(members: dict[str, Any]) -> Result:
        return Result(**{re.sub("[A-Z]", r"_\g<0>", key).lower(): value for key, value in members.items()})

    figures = json.loads(str(summary.json()), object_hook=in_snake_case)
    figures.certificate = Result(str(summary.certificate()), **figures.certificate)
    return Result(str(summary.text()), **figures)


def warn(notes: Iterable[object], *, depth: int) -> None:
    """Warns of each note, from the user's line, which is `depth` calls above the caller."""
    for note in notes:
        warnings.warn(str(note), MercerWarning, stacklevel=2 + depth)


class ModelHandle:
    """A Java model, which pickles as its ordinary file. Unpickling does not start Java."""

    def __init__(self, model: Java | bytes) -> None:
        self._model = model

    @property
    def java(self) -> Java:
        model = self._model
        if isinstance(model, bytes):
            model = self._model = glue("FittedModel").of(model)
        return model

    def __reduce__(self) -> tuple[Any, ...]:
        if isinstance(self._model, bytes):
            return ModelHandle, (self._model,)
        with calling_java():
            return ModelHandle, (np.asarray(self._model.bytes()).tobytes(),)

    def __deepcopy__(self, memo: object) -> "ModelHandle":
        return self
