"""The `pilot` line: under gravity, the fly takes one look, four pools of its DNs answer, and at most one key goes down.

The key follows from the observation alone. Nothing here lists places, plans a path or remembers a score.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fruitfly.brain.model import Intervention
from fruitfly.brain.simd import WIDTH
from fruitfly.connectome.kinds import BrainKind
from fruitfly.learning.search_policy import NO_MOVE
from fruitfly.lines.activity import Activity, Decision, Plan, Pool
from fruitfly.lines.film import Playback
from fruitfly.lines.learned import Learned
from fruitfly.lines.line import Line
from fruitfly.lines.setup import Setup
from fruitfly.lines.spec import READOUT_CONTROLS, Curve, LineSpec
from fruitfly.lines.vision import READOUT, BrainVision, Calibration, make_vision
from fruitfly.tasks.tetris.environment import (
    ACTION_OF,
    ACTIONS,
    LANDING_PLANE,
    PIECE_PLANE,
    STACK_PLANE,
    TetrisObservation,
)
from fruitfly.tasks.tetris.pictures import VIEW_SHAPE, mask_of, surroundings, window_corner
from fruitfly.tasks.tetris.pilot_rules import BANDS, KEYS, LOOK_TICKS, LOOKS_A_ROW, MOVE_KEYS, room_band, rows_fallen
from fruitfly.tasks.tetris.pilot_shipped import train
from fruitfly.tasks.tetris.pilot_training import BOARDS, refit
from fruitfly.tetris.board import HEADROOM, heights

URGENCY = 12.0  # that every pool gains in the course of a look, whatever it sees; thresholds are higher by as much


class PilotPlan(Plan):
    window: tuple[int, int]  # the lower left of what the fly sees


class _Pools(NamedTuple):
    weights: np.ndarray  # channels × KEYS
    centre: np.ndarray  # each channel's mean
    limits: np.ndarray  # how far from that it counts
    thresholds: np.ndarray  # by room over the stack, rows fallen, key held and key


class _Look(NamedTuple):
    picture: np.ndarray
    inputs: np.ndarray  # channels × KEYS: what each channel adds to each pool
    thresholds: np.ndarray

    @property
    def margins(self) -> np.ndarray:
        return self.inputs.sum(axis=0) + URGENCY - self.thresholds

    @property
    def key(self) -> int | None:
        """The pool that is furthest above its threshold, if any is."""
        margins = self.margins
        return int(margins.argmax()) if margins.max() > 0 else None

    @property
    def action(self) -> int:
        return ACTION_OF[None if (key := self.key) is None else KEYS[key]]


class PilotLine(Line[TetrisObservation, int]):
    """Beyond its pools, all that it keeps is for those who watch."""

    def __init__(self, setup: Setup, learned: Learned) -> None:
        self._setup = setup
        self.vision = make_vision(setup.graph, Calibration.within(learned), VIEW_SHAPE, setup.threads)
        self._playback = Playback(self.vision) if isinstance(self.vision, BrainVision) else None
        self.improve(learned)

    def improve(self, learned: Learned) -> bool:
        arrays = {"limits": np.array(np.inf)} | learned.arrays  # readouts stored by 0.3 have none
        weights, centre, limits, thresholds = (arrays[name] for name in _Pools._fields)
        thresholds = np.broadcast_to(thresholds, (BANDS, *thresholds.shape[-3:]))  # those of 0.4 ignore the room
        self._pools = _Pools(self._setup.shuffled_if_asked(weights), centre, limits, thresholds + URGENCY)
        return True

    def start(self, seed: int, observation: TetrisObservation) -> None:
        self._latest, self._ticks = observation, 0
        self._coming: _Look | None = None  # the look under way, if a watcher has had it worked out early
        self._last: _Look | None = None

    def think(self, limit: int) -> int:
        """The key goes down in the look's last tick."""
        ticks = min(LOOK_TICKS - 1 - self._ticks, limit)
        self._ticks += ticks
        return ticks

    def act(self, observation: TetrisObservation) -> int:
        shown = self._coming if observation is self._latest else None
        self._last = shown or self._looks([observation])[0]
        return self._last.action

    def act_in_each(self, observations: Sequence[TetrisObservation]) -> list[int]:
        return [look.action for look in self._looks(observations)]

    def feedback(self, observation: TetrisObservation, reward: float, terminated: bool) -> None:
        self._latest, self._ticks, self._coming = observation, 0, None

    def _looks(self, observations: Sequence[TetrisObservation]) -> list[_Look]:
        pictures, pools = np.array([_picture(observation) for observation in observations]), self._pools
        inputs = (self.vision.features(pictures) - pools.centre).clip(-pools.limits, pools.limits)[
            ..., None
        ] * pools.weights
        thresholds = [pools.thresholds[_room(each), _fallen(each), _held_key(each)] for each in observations]
        return list(map(_Look, pictures, inputs, thresholds))

    def intervene(self, intervention: Intervention) -> None:
        self.vision.intervene(intervention)
        self._coming = self._last = None

    def _on_show(self, hurried: bool) -> tuple[_Look, int]:
        """The look under way and its tick. Between two looks, or when `hurried`, the last one at its end."""
        if self._last and (hurried or not self._ticks):
            return self._last, LOOK_TICKS
        self._coming = self._coming or self._looks([self._latest])[0]
        return self._coming, self._ticks

    def activity(self, watched: Sequence[int], sampled: bool) -> Activity | None:
        if not self._playback or not isinstance(self.vision, BrainVision):
            return None
        look, tick = self._on_show(hurried=sampled)
        activity = self._playback.show(look.picture, tick, watched, sampled)
        levels = look.inputs[self.vision.channel_ticks < tick].sum(axis=0) + URGENCY * tick / LOOK_TICKS
        pools = {
            key.value: Pool(value=round(level, 1), threshold=round(threshold, 1), full_scale=2 * URGENCY)
            for key, level, threshold in zip(KEYS, levels.tolist(), look.thresholds.tolist(), strict=True)
        }
        return activity and replace(activity, pools=pools)

    def plan(self, hurried: bool) -> Plan:
        shadow = mask_of(self._latest["cells"][LANDING_PLANE])
        return PilotPlan(window=window_corner(shadow)) if shadow else Plan()

    def explain(self) -> Decision | None:
        """Each pool's margin over its threshold. A DN's lift is what it adds to the leading pool, less the average."""
        if not (look := self._last) or not isinstance(self.vision, BrainVision):
            return None
        lifts = self.vision.lifts(look.inputs[:, look.margins.argmax()] - look.inputs.mean(axis=1))
        return Decision(look.margins, look.key, lifts, look.picture[None], tuple(key.value for key in KEYS))


def _picture(observation: TetrisObservation) -> np.ndarray:
    stack, shadow = (mask_of(observation["cells"][plane]) for plane in (STACK_PLANE, LANDING_PLANE))
    return surroundings(stack, [shadow])[0] if shadow else np.zeros(VIEW_SHAPE, np.float32)


def _room(observation: TetrisObservation) -> int:
    stack = observation["cells"][STACK_PLANE]
    return room_band(max(heights(mask_of(stack))), len(stack) - HEADROOM)


def _fallen(observation: TetrisObservation) -> np.ndarray:
    piece = observation["cells"][PIECE_PLANE]
    return rows_fallen(int(piece.any(axis=1).argmax()), len(piece) - HEADROOM)


def _held_key(observation: TetrisObservation) -> int:
    key = ACTIONS[observation["held_key"]]
    return MOVE_KEYS.index(key) if key in MOVE_KEYS else NO_MOVE


PILOT = LineSpec(
    name="pilot",
    title="the DNs press every key",
    about=(
        "pilot: four trained pools of the DNs' {readout} press every key as the piece falls. Code crops the view, "
        "draws the shadow and the gauge, and resets the brain for each look. It lists no places and plans no path."
    ),
    build=PilotLine,
    needs=BrainKind.whole,
    controls=READOUT_CONTROLS,
    options=(READOUT, BOARDS),
    rules={"gravity": LOOKS_A_ROW, "show_held_key": True},
    screen_rules={"rows": 12},
    train=train,
    refit=refit,
    games_at_once=WIDTH,
    curve=Curve(
        x="boards", y="reward", says="The teacher's reward on unseen boards (0 is its best), by boards trained on."
    ),
)
