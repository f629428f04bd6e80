"""What a line has learned, as it is stored: a JSON header and arrays, among them `weights`."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from fruitfly.records import Record
from fruitfly.storage import digest, read_arrays, write_arrays

FORMAT = 1
POOR_READOUT = "The readout ranks poorly, so expect weak play. `fruitfly diagnose` shows where the picture is lost."


class Attempt(Record):
    """A short trial of another setting."""

    change: str
    regret: float
    kept: bool


class TrainingReport(Record):
    """The keys of a header that the page and the command understand. All are optional."""

    curve: list[dict[str, int | float]] = []
    tried: list[Attempt] = []
    poor: bool = False
    training_games: int | None = None


class Learned(NamedTuple):
    header: dict[str, Any]
    arrays: dict[str, np.ndarray]

    def save(self, path: Path) -> None:
        write_arrays(path, self.header | {"format": FORMAT}, self.arrays)

    @classmethod
    def load(cls, path: Path, header_only: bool = False) -> "Learned":
        return cls(*read_arrays(path, FORMAT, header_only))

    @property
    def fingerprint(self) -> str:
        return digest(self.arrays["weights"])

    @property
    def training(self) -> TrainingReport:
        return TrainingReport.model_validate(self.header)

    @property
    def description(self) -> dict[str, Any]:
        """For a manifest: the header without its bulk."""
        kept = {key: value for key, value in self.header.items() if key not in ("format", "random")}
        return kept | {"fingerprint": self.fingerprint} | ({"games": len(kept["games"])} if "games" in kept else {})
