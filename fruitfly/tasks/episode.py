"""One game of one line: the loop that joins the two contracts."""

from collections.abc import Iterator, Sequence
from typing import Any

from fruitfly.lines.line import Line
from fruitfly.progress import Progress
from fruitfly.records import Record
from fruitfly.tasks.environment import Environment


class Episode:
    def __init__(self, environment: Environment[Any, Any], line: Line[Any, Any], seed: int) -> None:
        self.environment, self.line, self.seed = environment, line, seed
        self.observation, _ = environment.reset(seed=seed)
        self.over = self.truncated = self.edited = False
        self.pressed: dict[str, None] = {}  # the keys of `advance`, in order, since the caller last cleared this
        line.start(seed, self.observation)

    def step(self, action: Any) -> None:
        self.observation, reward, terminated, truncated, _ = self.environment.step(action)
        self.over, self.truncated = terminated or truncated, truncated and not terminated
        self.line.feedback(self.observation, float(reward), terminated)

    @property
    def standing(self) -> int:
        """1 if the game is won, -1 if it is lost, and 0 while it goes on or if it reached its cap."""
        return 0 if not self.over or self.truncated else 1 if self.environment.won() else -1

    def edit(self, change: Record) -> None:
        self.observation, self.edited = self.environment.edit(change), True

    def hand_over(self, line: Line[Any, Any]) -> None:
        """Another line plays on from here."""
        self.line = line
        line.start(self.seed, self.observation)

    def advance(self, limit: int) -> int:
        """For those who watch. Runs at least one tick and at most `limit`, and returns how many it ran."""
        if ticks := self.line.think(limit):
            return ticks
        action = self.line.act(self.observation)
        self.pressed |= dict.fromkeys(self.environment.keys(action))
        self.step(action)
        return 1

    def finish(self, progress: Progress | None = None) -> dict[str, int | float]:
        """Plays to the end, with the same outcome as tick by tick. Returns the measures."""
        return next(finishing([self], progress or Progress())).environment.measures()


def finishing(episodes: Sequence[Episode], progress: Progress) -> Iterator[Episode]:
    """Plays up to `games_at_once` episodes of one line side by side, and yields each as it ends."""
    playing, line = list(episodes), episodes[0].line
    while True:
        if ended := [episode for episode in playing if episode.over]:
            yield from ended
            if not (playing := [episode for episode in playing if not episode.over]):
                return
        progress.check()
        actions = line.act_in_each([episode.observation for episode in playing])
        for episode, action in zip(playing, actions, strict=True):
            episode.step(action)
