"""The command's tables, as record arrays."""

import csv
import io
import re
from typing import Any, TypeAlias

import numpy as np

Table: TypeAlias = "np.recarray[Any, Any]"
"""`table.time` is a column and `table[0]` a row. `pandas.DataFrame(table)` takes it."""

_TEXT_COLUMNS = {"type", "a", "b"}
_SPREADSHEET_GUARD = re.compile("^'(?= *[-=+@\t\r\n＝＋－＠])")


def table_of(text: str) -> Table:
    """Read the CSV. An empty cell is NaN."""
    names, *rows = csv.reader(io.StringIO(text.removeprefix("\ufeff"), newline=""))
    columns = [
        np.array([_SPREADSHEET_GUARD.sub("", row[at]) for row in rows], str)
        if name in _TEXT_COLUMNS
        else np.array([float(row[at] or "nan") for row in rows], float)
        for at, name in enumerate(names)
    ]
    return np.rec.fromarrays(
        columns, dtype=[(name, each.dtype) for name, each in zip(names, columns, strict=True)]
    )
