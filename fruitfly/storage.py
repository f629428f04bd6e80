"""The data folder, and writes to it that survive a kill."""

import hashlib
import logging
import os
import re
import zipfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, TypeVar
from uuid import uuid4

import numpy as np
import orjson
from filelock import BaseFileLock, FileLock, Timeout
from platformdirs import user_data_path
from pydantic import BaseModel, ValidationError

from fruitfly.errors import FruitFlyError, describe_invalid, explain
from fruitfly.progress import Progress

Stored = TypeVar("Stored", bound=BaseModel)
Made = TypeVar("Made")
Upgrade = Callable[[dict[str, Any]], dict[str, Any]]

_NAME = re.compile(r"\w[\w-]{0,63}")
_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def data_folder() -> Path:
    if chosen := os.environ.get("FRUITFLY_DATA"):
        return Path(chosen).expanduser()
    checkout = Path(__file__).parents[1]
    return checkout / "data" if (checkout / "start.sh").exists() else user_data_path("fruitfly")


def resource_folder(name: str) -> Path:
    """`static` or `templates`: beside this package in a checkout, inside it when installed."""
    package = Path(__file__).parent
    return package / name if (package / name).is_dir() else package.parent / name


def clean_name(name: str) -> str:
    """A brain's or a run's name, as a file name that stays inside its folder on any system."""
    name = name.strip().lower()
    if not _NAME.fullmatch(name) or _DEVICE.fullmatch(name):
        raise FruitFlyError(f"{name[:80]!r} cannot be a name: use up to 64 letters, digits, '-' or '_'.")
    return name


def to_json(value: Any, option: int = 0) -> bytes:
    return orjson.dumps(value, option=option | orjson.OPT_SERIALIZE_NUMPY)


def digest(*parts: Any) -> str:
    """A short fingerprint of arrays and of anything that JSON can hold."""
    total = hashlib.sha256()
    for part in parts:
        is_array = isinstance(part, np.ndarray)
        total.update(np.ascontiguousarray(part).data if is_array else to_json(part, orjson.OPT_SORT_KEYS))
    return total.hexdigest()[:16]


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is whole and on disk."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{uuid4().hex[:8]}.part")
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_bytes(path: Path, content: bytes) -> None:
    with replacing(path) as file:
        file.write(content)


def write_json(path: Path, value: Any) -> None:
    write_bytes(path, to_json(value, orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE))


def write_record(path: Path, record: BaseModel) -> None:
    write_json(path, record.model_dump(mode="json"))


def read_record(path: Path, kind: type[Stored], version: int, upgrades: Mapping[int, Upgrade] | None = None) -> Stored:
    """`upgrades` brings each earlier format to this `version`."""
    try:
        content = orjson.loads(path.read_bytes())
        upgrade = isinstance(content, dict) and (upgrades or {}).get(content.get("format", 0))
        return kind.model_validate(upgrade(content) if upgrade else _of_version(content, version, path))
    except ValidationError as error:
        raise FruitFlyError(f"{path} is damaged, or not ours: {describe_invalid(error.errors()[:3])}.") from error
    except (orjson.JSONDecodeError, KeyError, TypeError, AttributeError) as error:
        raise FruitFlyError(f"{path} is damaged, or not ours: {type(error).__name__}: {error}") from error


def write_arrays(path: Path, header: dict[str, Any], arrays: Mapping[str, np.ndarray]) -> None:
    """An `.npz` file with a JSON header. The zip format checksums each member; nothing is pickled."""
    with replacing(path) as file:
        np.savez(file, allow_pickle=False, header=np.frombuffer(to_json(header), np.uint8), **arrays)


def read_arrays(path: Path, version: int, header_only: bool = False) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
    with path.open("rb") as file:
        try:
            with np.lib.npyio.NpzFile(file) as stored:
                header = _of_version(orjson.loads(stored["header"].tobytes()), version, path)
                return header, {key: stored[key] for key in stored if key != "header" and not header_only}
        except (zipfile.BadZipFile, ValueError, KeyError, EOFError, OSError, RuntimeError) as error:
            raise FruitFlyError(f"{path} is damaged: {error}") from error


def _of_version(content: Any, version: int, path: Path) -> dict[str, Any]:
    found = content.get("format") if isinstance(content, dict) else None
    if found != version:
        raise FruitFlyError(f"{path} has format {found}, and this release of FruitFly reads format {version}.")
    return dict(content)


def claim(path: Path, patience: float = 0) -> BaseFileLock | None:
    """The sole right to write `path`, or None if another process or thread has it. A killed holder frees it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(path.with_name(f".{path.name}.lock"), thread_local=False)
    try:
        lock.acquire(timeout=patience)
    except Timeout:
        return None
    for abandoned in path.parent.glob(f".{path.name}.*.part"):
        abandoned.unlink()
    return lock


@contextmanager
def exclusive(path: Path, progress: Progress) -> Iterator[None]:
    while not (lock := claim(path, patience=0.2)):
        progress.report("waiting")
    try:
        yield
    finally:
        lock.release()


def cached(
    path: Path,
    read: Callable[[Path], Made],
    make: Callable[[], Made],
    write: Callable[[Made, Path], None],
    progress: Progress,
) -> Made:
    """What can be made again if its file is missing or damaged. Where it cannot be kept, it is made each time."""
    with suppress(OSError, FruitFlyError):
        return read(path)
    with ExitStack() as stack:
        with suppress(OSError, FruitFlyError):
            stack.enter_context(exclusive(path, progress))
            return read(path)  # another may have made it while we waited
        made = make()
        try:
            write(made, path)
        except OSError as error:
            logging.getLogger("fruitfly").warning(
                "%s It will be made again next time.", explain(error).rstrip(".") + "."
            )
        return made
