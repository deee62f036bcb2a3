from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from mercer import MercerClassifier, MercerRegressor


@pytest.fixture(scope="session")
def checkout():
    return Path(__file__).parents[2]


@pytest.fixture(scope="session")
def shop():
    """Sales with a column of each kind. The amount has a noise of 1, and about one sale in eight is returned."""
    rng = np.random.default_rng(0)
    rows = 1200
    size = rng.uniform(0, 10, rows).round(3)
    town = rng.choice(["Ayr", "Bath", "Cork"], rows)
    member = rng.random(rows) < 0.5
    day = pd.Timestamp("2020-01-01") + pd.to_timedelta(rng.integers(0, 1000, rows), unit="D")
    amount = 3 * size + 8 * (town == "Bath") + 5 * member + (day - day.min()).days / 100 + rng.normal(size=rows)
    return pd.DataFrame(
        {
            "size": size,
            "town": town,
            "amount": np.round(amount, 3),
            "member": member,
            "day": day,
            "age": np.where(rng.random(rows) < 0.1, np.nan, rng.integers(18, 80, rows)),
            "returned": np.where(size + rng.normal(size=rows) > 8.8, "yes", "no"),
        }
    )


@pytest.fixture(scope="session")
def X(shop):
    return shop.drop(columns=["amount", "returned"])


@pytest.fixture(scope="session")
def regressor(shop, X):
    """Fitted on the first 600 rows, as the classifier is."""
    return MercerRegressor(effort="quick").fit(X[:600], shop.amount[:600])


@pytest.fixture(scope="session")
def classifier(shop, X):
    return MercerClassifier(effort="quick", recall=0.7).fit(X[:600], shop.returned[:600])
