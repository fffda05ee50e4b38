"""Scenes from files and by name, and files that are written whole or not at all."""

import os
import secrets
from pathlib import Path

from carom import _native, limits
from carom.errors import Error, advice

PathLike = str | os.PathLike[str]

_EXTENSION = ".json5"


def _shipped() -> dict[str, Path]:
    folder = Path(_native.__file__).with_name("data")
    return {file.stem: file for file in folder.rglob("*" + _EXTENSION)}


def _spelled(name: str) -> str:
    return name.lower().replace("_", "").replace("-", "")


def scenes() -> list[str]:
    """List the names of the built-in scenes and lessons, each of which `World.load` takes."""
    return sorted(_shipped())


def scene_text(name: str) -> str:
    """Give the JSON5 of a built-in scene, to read or to make your own from."""
    shipped = _shipped()
    for known, file in shipped.items():
        if _spelled(known) == _spelled(name):
            return file.read_text(encoding="utf-8")
    hint = advice(name, shipped) or "; see carom.scenes()"
    raise FileNotFoundError(f'there is no scene "{name}"{hint}')


def read_scene(scene: PathLike) -> tuple[str, bytes]:
    """Give what to call it, and its text. As for the command, a file comes before a built-in."""
    if not isinstance(scene, str | os.PathLike):
        raise Error("scene", f"must be a path or a built-in scene's name, got {scene!r:.80}")
    name = os.path.expanduser(os.fsdecode(scene))
    if name.lstrip().startswith("{") or "\n" in name:
        raise Error("scene", "must be a path or a name; World.loads takes the text of a scene")
    found = [path for path in (name, name + _EXTENSION) if os.path.isfile(path)]
    if not found and not {".", "/", os.sep} & set(name):
        return name, scene_text(name).encode()
    path = Path(found[0] if found else name)
    if path.stat().st_size > limits.MAX_SCENE_BYTES:
        raise Error("scene", f"{path} is longer than {limits.MAX_SCENE_BYTES} bytes")
    return str(path), path.read_bytes()


def write_whole(path: PathLike, text: str) -> None:
    """Replace a file only once its successor is complete."""
    target = Path(path).expanduser().resolve()
    pending = target.with_name(f".carom-{secrets.token_hex(4)}")
    try:
        pending.write_bytes(text.encode())
        if target.exists():
            pending.chmod(target.stat().st_mode)
        pending.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        pending.unlink(missing_ok=True)
