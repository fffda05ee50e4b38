"""What Carom raises, and what it warns of."""

import difflib
import inspect
import warnings
from collections.abc import Iterable
from typing import Any, Self


class Error(ValueError):
    """A bad value or a stale handle. The call that raises it leaves the world as it was.

    It reads "radius: must be above 0, got -1".

    Attributes:
        field: The key or argument at fault, such as "radius" or "points[2]".
        reason: The message without the field.
    """

    __module__ = "carom"

    def __init__(self, field: str, reason: str) -> None:
        super().__init__(f"{field}: {reason}" if field else reason)
        self.field = field
        self.reason = reason

    def __reduce__(self) -> tuple[type[Self], tuple[Any, ...], dict[str, Any]]:
        return type(self), (self.field, self.reason), vars(self)


class SceneError(Error):
    """A mistake in the text of a scene.

    It reads "scene.json5:4:38: bodies[0].radius: must be above 0, got -1".

    Attributes:
        line: From 1. It is 0 for a mistake in an override or a parameter that was passed in.
        column: Likewise.
    """

    __module__ = "carom"

    def __init__(self, message: str, field: str, reason: str, line: int, column: int) -> None:
        super().__init__(field, reason)
        self.args = (message,)
        self.line = line
        self.column = column

    def __reduce__(self) -> tuple[type[Self], tuple[Any, ...], dict[str, Any]]:
        return type(self), (str(self), self.field, self.reason, self.line, self.column), vars(self)


class SceneWarning(UserWarning):
    """A scene says what its author may not have meant, or a run gave up exactness or detail."""

    __module__ = "carom"


def warn(message: str) -> None:
    """Warn at the caller's line, however deep in this package the cause was found."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, SceneWarning, stacklevel=level)


def advice(typed: str, known: Iterable[str]) -> str:
    """Suggest the known name that was most likely meant, as the end of a message."""
    nearest = difflib.get_close_matches(typed, list(known), n=1)
    return f'; did you mean "{nearest[0]}"?' if nearest else ""
