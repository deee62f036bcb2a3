"""The fixed splits on which both sides are judged."""
import hashlib

import pandas as pd


def split(table: pd.DataFrame, number: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The training rows and the test rows: three quarters and one, in the order of the SHA-256 of "NUMBER:ROW"."""
    order = sorted(range(len(table)), key=lambda row: hashlib.sha256(f"{number}:{row}".encode()).digest())
    return table.iloc[order[len(table) // 4 :]], table.iloc[order[: len(table) // 4]]
