"""A line turns observations into actions, and can show its brain at work. It does not own the game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from fruitfly.brain.model import Intervention
from fruitfly.lines.activity import Activity, Decision, Plan, Ports
from fruitfly.lines.learned import Learned
from fruitfly.lines.options import Options

Observation = TypeVar("Observation")
Action = TypeVar("Action")


class Line(ABC, Generic[Observation, Action]):
    """Only `act` must be written. Watching a line, by `activity`, `plan` or `explain`, never changes what it does."""

    @abstractmethod
    def act(self, observation: Observation) -> Action: ...

    def act_in_each(self, observations: Sequence[Observation]) -> list[Action]:
        """For several games at once, if the line's declaration allows that."""
        return [self.act(observation) for observation in observations]

    def start(self, seed: int, observation: Observation) -> None:
        """A new game begins."""

    def feedback(self, observation: Observation, reward: float, terminated: bool) -> None:
        """What the last action led to."""

    def think(self, limit: int) -> int:
        """For those who watch: spends up to `limit` ticks before the next action, and returns how many."""
        return 0

    def press(self, key: str, down: bool | None) -> None:
        """A person's key goes down, comes up, or (None) is tapped."""

    def intervene(self, intervention: Intervention) -> None:
        """Replaces the intervention in force."""

    def configure(self, options: Options) -> None:
        """Takes the values of its live options."""

    def improve(self, learned: Learned) -> bool:
        """Takes a later result of its training, from any thread. False asks for a new line to be built from it."""
        return False

    def activity(self, watched: Sequence[int], sampled: bool) -> Activity | None:
        """With `sampled`, a line may show some recent activity in place of the present, if that costs less."""
        return None

    def ports(self) -> Ports:
        """For a line that picks its own cells, so that the page can mark them."""
        return Ports()

    def plan(self, hurried: bool) -> Plan:
        """What to draw over the game. When `hurried`, without whatever has yet to be computed."""
        return Plan()

    def explain(self) -> Decision | None:
        return None

    def explain_later(self) -> Callable[[], Decision | None]:
        """For a replay: what `explain` would say now. It is asked for every frame, so costly work should be put off."""
        decision = self.explain()
        return lambda: decision
