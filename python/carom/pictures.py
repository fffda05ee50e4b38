"""Pictures and animations, which show themselves in Jupyter."""

import base64
import gzip
import json
import secrets
import string
from collections.abc import Sequence
from importlib import resources
from pathlib import Path

from carom._files import PathLike, write_whole
from carom.errors import Error


def _check_extension(path: PathLike, extension: str) -> None:
    if Path(path).suffix.lower() != extension:
        raise Error("path", f"must end in {extension}, got {Path(path).name!r}")


class Picture:
    """A world or a plot.

    Attributes:
        svg: The text of an SVG file.
    """

    __slots__ = ("svg",)

    def __init__(self, svg: str) -> None:
        self.svg = svg

    def save(self, path: PathLike) -> None:
        """Write it as an .svg file."""
        _check_extension(path, ".svg")
        write_whole(path, self.svg)

    def _repr_svg_(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return "<carom.Picture>"


class Animation:
    """A run, with a button to pause it and a slider to move through it.

    Attributes:
        frames: The pictures.
        times: The seconds of playing after which each is shown.
    """

    __slots__ = ("frames", "times")

    def __init__(self, frames: Sequence[Picture], times: Sequence[float]) -> None:
        self.frames = tuple(frames)
        self.times = tuple(times)

    @property
    def html(self) -> str:
        """A piece of a page, which needs nothing else. Without scripts it is the last frame."""
        film = json.dumps({"times": self.times, "frames": [frame.svg for frame in self.frames]})
        player = (resources.files("carom") / "player.html").read_text(encoding="utf-8")
        # As base64, no title or name in a scene can reach the page.
        return string.Template(player).substitute(
            id=f"carom-{secrets.token_hex(8)}",
            still=base64.b64encode(self.frames[-1].svg.encode()).decode(),
            film=base64.b64encode(gzip.compress(film.encode(), compresslevel=6)).decode(),
        )

    def save(self, path: PathLike) -> None:
        """Write it as an .html file, which plays in any browser."""
        _check_extension(path, ".html")
        write_whole(
            path, f'<!doctype html>\n<meta charset="utf-8">\n<title>Carom</title>\n{self.html}'
        )

    def _repr_html_(self) -> str:
        return self.html

    def __repr__(self) -> str:
        return f"<carom.Animation of {len(self.frames)} frames>"
