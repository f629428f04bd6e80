"""What clients may send."""

from typing import Annotated, Any, Literal

from pydantic import AliasChoices, BaseModel, BeforeValidator, ConfigDict, Field

from fruitfly import limits
from fruitfly.connectome.sources.downloads import DOWNLOADS, MALECNS
from fruitfly.lab.activation.records import Protocol
from fruitfly.lab.experiment import Cap, Episodes, Seed, Trainings, TrainingSeed
from fruitfly.lines.options import Options
from fruitfly.tasks.registry import all_options

MAX_STEP, MAX_OPERATIONS, MAX_NAME, MAX_CLIENTS, MAX_MESSAGE_BYTES = 10_000, 64, 100, 64, 4_096
MAX_NAMES, MAX_SELECTION, MAX_MATCHES = 16, 2_000, 2_000


def _tidy(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _side(value: Any) -> Any:
    return {"left": "L", "l": "L", "right": "R", "r": "R"}.get(_tidy(value), value) if isinstance(value, str) else value


Tidied = BeforeValidator(_tidy)
Name = Annotated[str, Field(max_length=MAX_NAME)]
Selected = Annotated[str, Field(max_length=MAX_SELECTION, coerce_numbers_to_str=True)]
Cell = Annotated[int, Field(ge=0, lt=limits.MAX_CELLS, strict=True)]
Flag = Annotated[bool, Field(strict=True)]
Speed = float | Literal["max"]


class Message(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


def _add_options(schema: dict[str, Any]) -> None:
    schema["properties"] |= {name: option.json_schema for name, option in all_options().items()}


class WithOptions(Message):
    """Any other field is one of the task's options, and the task checks it."""

    model_config = ConfigDict(extra="allow", json_schema_extra=_add_options)

    @property
    def options(self) -> Options:
        return {name: value for name, value in (self.model_extra or {}).items() if value is not None}


class Control(WithOptions):
    """Whatever is left out stays as it is, as far as it suits the rest."""

    task: Name | None = None
    line: Name | None = None
    brain: Name | None = None
    paused: Flag | None = None
    vision: Flag | None = None
    silenced: Flag | None = None
    rewired: Flag | None = None
    rewiring: Annotated[TrainingSeed | None, Field(description="Which rewired graph, as `run` numbers them.")] = None
    speed: Annotated[Annotated[float, Field(ge=0.01, le=1_000, strict=True)] | Literal["max"] | None, Tidied] = None
    seed: Seed | None = None


class Step(Message):
    ticks: Annotated[int, Field(ge=1, le=MAX_STEP, strict=True)] = 1


class Operation(Message):
    """Acts on the cells that meet every condition given: with none, on the whole brain, or on both eyes."""

    action: Annotated[Literal["silence", "stimulate", "cover"], Tidied]
    name: Selected | None = None
    side: Annotated[Literal["L", "R"] | None, BeforeValidator(_side)] = None
    cell: Annotated[Cell | None, Field(description="An index, as in /api/search; not a body id.")] = None
    current: Annotated[float, Field(ge=-10, le=10)] = 1.0


class Press(Message):
    """`down` holds the key or lets it go. Without it, the key is tapped."""

    key: Name
    down: Flag | None = None


class FromSocket(Message):
    """A key, as in `Press`; `resume` also ends a pause. `watch` asks for one cell's voltage, and null ends that.

    `received` answers a frame, for a client that has asked to be sent only a few `ahead`.
    """

    key: Name | None = None
    down: Flag | None = None
    resume: Flag = False
    watch: Cell | None = None
    received: Flag = False


class Games(WithOptions):
    episodes: Episodes = limits.DEFAULT_EPISODES
    max_steps: Annotated[Cap | None, Field(validation_alias=AliasChoices("max_steps", "max_pieces"))] = None
    seed: Seed = 0


class Measure(Games):
    episodes: Episodes = limits.LESION_EPISODES


class Lesion(Measure):
    silence: Annotated[Selected | None, Field(description="Cells to measure in place of the interventions.")] = None


class Controls(Games):
    lines: Annotated[list[Name], Field(max_length=MAX_NAMES)] = []
    controls: Annotated[list[Name], Field(max_length=MAX_NAMES)] = ["all"]
    training_seeds: Trainings = 1


class Screening(Measure):
    cells: Selected
    episodes: Annotated[int, Field(ge=2, le=limits.MAX_EPISODES)] = limits.LESION_EPISODES


class Activate(Protocol):
    cells: Selected
    silence: Selected = ""
    expect: Selected = ""
    brain: Name | None = None


class Fetch(Message):
    brain: Annotated[Name, Field(description=f"One of {', '.join(DOWNLOADS)}.")] = MALECNS


class Cut(Message):
    cells: Annotated[int, Field(ge=limits.MIN_CIRCUIT_CELLS, le=limits.MAX_CELLS)] = limits.DEFAULT_CIRCUIT_CELLS


class Learning(Message):
    action: Annotated[Literal["start", "stop", "save", "new", "load"], Tidied]
    name: Name | None = None
    seed: TrainingSeed | None = None
