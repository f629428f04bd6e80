"""Looks at a match for each frame, and keeps what a replay will ask about."""

from collections import OrderedDict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from fruitfly.errors import Conflict
from fruitfly.lines.activity import Activity, Decision, Plan
from fruitfly.server.match import Match

_KEPT_MOMENTS = 6_000  # three minutes of frames


class Keys(NamedTuple):
    on_screen: tuple[str, ...] = ()  # the person's, if one plays
    fly: tuple[str, ...] = ()


class Observation(NamedTuple):
    """What one look at the match found."""

    activity: Activity | None = None
    plan: Plan = Plan()
    keys: Keys = Keys()
    moment: int = 0  # a new number whenever the match has changed


class Observer:
    def __init__(self) -> None:
        self._match: Match | None = None
        self._tick, self._revision, self._moment = 0, -1, 0
        self._keys = Keys()
        self._decisions: OrderedDict[int, Callable[[], Decision | None]] = OrderedDict()

    def observe(self, match: Match | None, watched: Sequence[int], sampled: bool, hurried: bool) -> Observation:
        if match is not self._match:
            self._match, self._tick, self._revision, self._keys = match, 0, -1, Keys()
            self._decisions.clear()
        if not match:
            return Observation(moment=self._moment)
        activity = match.line.activity(watched, sampled)
        if match.tick != self._tick:  # while paused, the last keys stay lit
            self._tick, self._keys = match.tick, Keys(tuple(match.episode.pressed), tuple(match.fly_episode.pressed))
            match.episode.pressed.clear()
            match.fly_episode.pressed.clear()
        if match.revision != self._revision:
            self._revision, self._moment = match.revision, self._moment + 1
            self._decisions[self._moment] = match.line.explain_later() if match.fly_tick else lambda: None
            if len(self._decisions) > _KEPT_MOMENTS:
                self._decisions.popitem(last=False)
        return Observation(activity, match.line.plan(hurried), self._keys, self._moment)

    def decision_at(self, moment: int) -> Decision | None:
        if moment not in self._decisions:
            raise Conflict("That moment is no longer kept.")
        return self._decisions[moment]()
