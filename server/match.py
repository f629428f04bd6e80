"""One line playing game after game: by itself, in practice, or beside a person."""

from typing import Literal

from fruitfly.brain.model import Intervention
from fruitfly.errors import Conflict
from fruitfly.limits import MAX_SEED
from fruitfly.records import Record
from fruitfly.server.preparation import Ready, Rewired
from fruitfly.server.selection import Selection
from fruitfly.tasks.episode import Episode

_KEPT_GAMES = 5
_RIVAL_TICKS = 4  # for each of the person's, and more the further it lags

Winner = Literal["person", "fly", "draw"]


class Match:
    episode: Episode  # on the screen: the person's, if one plays
    fly_episode: Episode  # the same, or the rival's
    winner: Winner | None  # of a person's game against the fly

    def __init__(self, selection: Selection, ready: Ready) -> None:
        self.selection, self.practice = selection, ready.practice
        self.intact_line = self.line = ready.line
        self.rewired: Rewired | None = None  # if set, its line is the one that plays
        self._person = selection.line.make(ready.setup) if selection.line.by_hand else None
        self.learning = self.learns_from_this_game = self._operated = False
        self.revision = 0  # rises with every change

    def restart(self, seed: int) -> None:
        self.tick = self.fly_tick = 0  # the latter stands still while the fly waits, or its game is over
        self.finished: list[dict[str, int | float]] = []
        self._begin(seed)

    def intervene(self, parts: list[Intervention]) -> None:
        """A brain under intervention plays on, but learns nothing: that would spoil a saved run unseen."""
        self._operated = bool(parts)
        self.revision += 1
        self._stop_learning()
        self.line.intervene(Intervention.all_of(parts))

    def rewire(self, rewired: Rewired | None) -> None:
        """The game goes on, with the other wiring. None brings back the brain's own."""
        self.rewired, self.line = rewired, rewired.line if rewired else self.intact_line
        self.fly_episode.hand_over(self.line)
        self.revision += 1

    def edit(self, change: Record) -> None:
        """A scene that a visitor has changed is neither scored nor learned from."""
        if self.episode.over:
            raise Conflict("This game is over. Change the next one, or ask for a new scene.")
        episodes = dict.fromkeys((self.episode, self.fly_episode))
        if all(episode.environment.allows(change) for episode in episodes):  # so that a rival's scene stays the same
            for episode in episodes:
                episode.edit(change)
            self._stop_learning()

    def _stop_learning(self) -> None:
        """From this game."""
        self.learns_from_this_game = False
        if self.practice:
            self.practice.line.explorer = None

    def press(self, key: str, down: bool | None) -> None:
        self.episode.line.press(key, down)
        self.waiting &= down is False

    def advance(self, limit: int) -> int:
        """Runs at least one tick and at most `limit`, and returns how many it ran."""
        if self._person:
            ticks = self._advance_both()
        elif self.episode.over:
            ticks = self._linger(limit)
        else:
            ticks = self.episode.advance(limit)
            self.fly_tick += ticks
        self.tick += ticks
        self.revision += 1
        return ticks

    def _advance_both(self) -> int:
        """A rival in real time plays tick for tick. Any other keeps a step of the game ahead of the person.

        The person starts the next game.
        """
        person, fly, length = self.episode, self.fly_episode, self.selection.task.length
        if playing := not (self.waiting or person.over):
            person.advance(1)
        lag = int(person.environment.measures()[length] - fly.environment.measures()[length])
        ticks = int(playing) if self.selection.fly.real_time else _RIVAL_TICKS * (1 + lag)
        if ticks > 0 and not fly.over:
            self.fly_tick += fly.advance(ticks)
        self.winner = self.winner or self._decided()
        return 1

    def _decided(self) -> Winner | None:
        """The first to win or to lose settles it. If both games end alike, the score does."""
        person, fly, score = self.episode, self.fly_episode, self.selection.task.score
        if person.edited or (person.standing == fly.standing and not (person.over and fly.over)):
            return None
        ours, theirs = ((each.standing, score.of(each.environment.measures())) for each in (person, fly))
        return "person" if ours > theirs else "fly" if theirs > ours else "draw"

    def _linger(self, limit: int) -> int:
        """A finished game stays on the screen for a moment."""
        ticks = min(limit, self._ticks_to_next_game)
        self._ticks_to_next_game -= ticks
        if not self._ticks_to_next_game:
            if self.practice and self.learns_from_this_game:
                self.practice.finish_game(self.episode)
            if not self.episode.edited:
                self.finished = [*self.finished, self.episode.environment.measures()][-_KEPT_GAMES:]
            self._begin((self.episode.seed + 1) % (MAX_SEED + 1))
        return ticks

    def _begin(self, seed: int) -> None:
        task, options = self.selection.task, self.selection.options
        self._ticks_to_next_game, self.waiting = task.game_over_ticks, bool(self._person)
        self.winner = None
        self.revision += 1
        self.learns_from_this_game = self.learning and not self._operated
        if self.practice and self.learns_from_this_game:
            self.fly_episode = self.practice.begin_game()
        else:
            self.fly_episode = Episode(task.make(self.selection.fly, options, None), self.line, seed)
        self.episode = self.fly_episode
        if self._person:
            self.episode = Episode(task.make(self.selection.line, options, None), self._person, seed)
