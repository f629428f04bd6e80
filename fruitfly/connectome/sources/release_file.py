"""A published file: where it is, and how to tell that a copy is the same."""

import hashlib
from pathlib import Path
from typing import NamedTuple


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


class ReleaseFile(NamedTuple):
    folder_url: str
    name: str
    size: int
    sha256: str
    pinned: bool = True  # false if its publisher overwrites it: then size and hash are of the last version we know

    def matches(self, path: Path) -> bool:
        return path.is_file() and path.stat().st_size == self.size and sha256_of(path) == self.sha256
