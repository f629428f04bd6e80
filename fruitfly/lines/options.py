"""The settings that a game or a line declares. Each becomes a flag, a field of a request and a control on the page."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from pydantic import TypeAdapter, ValidationError

from fruitfly.errors import FruitFlyError
from fruitfly.records import Record

Value = bool | int | float | str
Options = Mapping[str, Any]


class Option(Record):
    name: str
    title: str
    help: str
    default: Value  # its type is the option's
    choices: tuple[Value, ...] = ()
    bounds: tuple[float, float] | None = None
    step: float | None = None  # of a slider
    scored: bool = True  # false for a rule under whose other values the game's score means nothing
    live: bool = False  # whether a line takes it while it plays, with nothing built or trained again

    @property
    def allowed(self) -> str:
        if self.choices:
            return " or ".join(map(str, self.choices))
        if self.bounds:
            kind = "a whole number" if isinstance(self.default, int) else "a number"
            return f"{kind} from {self.bounds[0]:,.10g} to {self.bounds[1]:,.10g}"
        return "true or false" if isinstance(self.default, bool) else "text"

    @property
    def json_schema(self) -> dict[str, Any]:
        schema = TypeAdapter(type(self.default)).json_schema() | {"description": self.help}
        bounds = dict(zip(("minimum", "maximum"), self.bounds or (), strict=False))
        return schema | bounds | ({"enum": list(self.choices)} if self.choices else {})

    def parse(self, given: object) -> Value:
        with suppress(ValidationError, OverflowError):
            value = TypeAdapter(type(self.default)).validate_python(
                given.strip().lower() if isinstance(given, str) else given
            )
            in_bounds = not self.bounds or self.bounds[0] <= float(value) <= self.bounds[1]
            if in_bounds and value in (self.choices or [value]):
                return value
        raise FruitFlyError(f"{self.name} must be {self.allowed}, not {str(given)[:40]!r}.")


def values_of(options: Iterable[Option], given: Options) -> dict[str, Value]:
    """Each of these options: as given, or else its default."""
    return {option.name: given.get(option.name, option.default) for option in options}
