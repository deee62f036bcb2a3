"""Kernel learning with guarantees, as scikit-learn estimators."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mercer._estimators import MercerClassifier, MercerRegressor, load
    from mercer._results import MercerWarning, Result

__all__ = ["MercerClassifier", "MercerRegressor", "MercerWarning", "Result", "load"]
__version__ = "0.1.0"


def __getattr__(name: str) -> object:
    # The command starts in this package too, and must not wait for scikit-learn's import.
    if name not in __all__:
        raise AttributeError(f"module 'mercer' has no attribute {name!r}")
    return getattr(
        import_module("mercer._results" if name in ("MercerWarning", "Result") else "mercer._estimators"), name
    )


def __dir__() -> list[str]:
    return __all__
