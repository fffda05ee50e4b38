"""Steps in real time, for a window or a game."""

from typing import SupportsFloat

from carom import _native
from carom._convert import real


class Clock:
    """Turns uneven frame times into whole steps.

    In each frame, call `world.step(clock.advance(seconds))`, and draw
    `world.read_positions(clock.blend)`.

    Args:
        rate: Steps a second: the world's.
        catch_up: The most seconds that one frame may ask for. The rest is dropped, so that a slow
            frame cannot cause a slower one.
    """

    __slots__ = ("_clock",)

    def __init__(self, rate: SupportsFloat = 60, catch_up: SupportsFloat = 0.25) -> None:
        self._clock = _native.Clock(real("rate", rate), real("catch_up", catch_up))

    def advance(self, seconds: SupportsFloat) -> int:
        """Let so much time pass, and give the number of steps that fell due."""
        return self._clock.advance(real("seconds", seconds))

    @property
    def blend(self) -> float:
        """The share of a step that is left over: how far to draw between the last two steps."""
        return self._clock.blend

    @property
    def dropped(self) -> float:
        """The seconds that were dropped so far."""
        return self._clock.dropped
