"""The one game that all visitors share. Only the simulation thread calls this."""

import math
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass

from fruitfly.brain.model import Intervention, Model
from fruitfly.connectome.store import resolve_brain
from fruitfly.lines import catalogue
from fruitfly.lines.base import Line
from fruitfly.lines.human import HumanLine
from fruitfly.lines.practice import LEARNERS, Practice
from fruitfly.lines.pure import PureLine
from fruitfly.lines.seeds import MAX_SEED
from fruitfly.lines.senses import Recipe
from fruitfly.server.evidence import Tally, new_evidence
from fruitfly.server.jobs import Conflict
from fruitfly.server.operations import Operations
from fruitfly.server.protocol import Control, Operation
from fruitfly.server.workshop import Workshop
from fruitfly.tetris.game import Game
from fruitfly.tetris.moves import Key

DEFAULT_SPEED = 2.0
DEFAULT_DYNAMICS = {"tonic": Model.tonic, "gain": Model.gain, "noise_hz": Model.noise_hz}
_MOURNING_TICKS = 60  # for which a lost game stays on screen


@dataclass(frozen=True)
class Options:
    brain: str
    line: str
    seed: int
    paused: bool
    recipe: Recipe
    threads: int


class Session:
    def __init__(self, options: Options) -> None:
        self.workshop = Workshop(options.brain, options.recipe, options.threads)
        self.line_name, self.seed, self.paused = options.line, options.seed, options.paused
        self.speed: float | str = "max" if options.line in LEARNERS else DEFAULT_SPEED
        self.vision, self.silenced, self.dynamics = True, False, DEFAULT_DYNAMICS
        self.operations = Operations()
        self.line: Line | None = None
        self.practice: Practice | None = None
        self.learning = self.counts = False  # the second: whether this game will be learned from
        self.error: str | None = None
        self.tick = self._mourned = 0
        self._evidence: dict[str, dict[str, Tally]] = defaultdict(new_evidence)
        self.finished: list[dict[str, int]] = []
        self.workshop.request(self.line_name)

    @property
    def ticks_a_second(self) -> float:
        return 50 * (1 if self.line_name == "human" else math.inf if self.speed == "max" else float(self.speed))

    @property
    def at_full_speed(self) -> bool:
        return self.ticks_a_second == math.inf and not self.paused

    def playing(self) -> Line:
        if not self.line:
            raise Conflict(self.error or f"The line {self.line_name!r} is still being prepared. See /api/health.")
        return self.line

    def control(self, control: Control) -> None:
        """A request that is refused changes nothing."""
        brain = self.workshop.brain if control.brain is None else resolve_brain(control.brain)
        line = self.line_name if control.line is None else catalogue.named([control.line], catalogue.LINES, "line")[0]
        before = self.vision, self.silenced, self.dynamics
        if brain != self.workshop.brain or line != self.line_name:
            self._put_down()
        if brain != self.workshop.brain:
            self.workshop.close()
            self.workshop = Workshop(brain, self.workshop.recipe, self.workshop.threads)
            self.operations = Operations()
            self._evidence.clear()
        for name, value in control.model_dump(include={"paused", "vision", "silenced", "speed", "seed"}).items():
            if value is not None:
                setattr(self, name, value)
        self.dynamics = self.dynamics | control.model_dump(include=set(DEFAULT_DYNAMICS), exclude_none=True)
        self.line_name, self.error = line, None
        self.workshop.request(line)
        if (self.silenced, self.dynamics) != before[1:]:
            self._evidence.clear()
        if (self.vision, self.silenced, self.dynamics) != before:
            self._operate()
        if control.seed is not None and self.line:
            self._restart()

    def operate(self, operation: Operation) -> None:
        self.operations.add(operation, self.workshop.loaded())
        self._evidence.clear()
        self._operate()

    def undo(self, number: int | None) -> None:
        self.operations.undo(number)
        self._evidence.clear()
        self._operate()

    def interventions(self) -> list[Intervention]:
        graph, switched = (
            self.workshop.loaded().graph,
            {catalogue.blindness: not self.vision, catalogue.silence: self.silenced},
        )
        return [*self.operations.effects(), *(lesion(graph) for lesion, on in switched.items() if on)]

    def press(self, key: Key) -> None:
        if not isinstance(line := self.playing(), HumanLine):
            raise Conflict("Keys go to the line 'human' only.")
        if not self.paused:
            line.press(key)

    def practising(self) -> Practice:
        if self.line_name not in LEARNERS:
            raise Conflict(f"Only the lines {' and '.join(LEARNERS)} learn from reward.")
        self.playing()
        assert self.practice
        return self.practice

    def set_learning(self, learning: bool) -> None:
        practice = self.practising()
        if learning != self.learning:
            practice.claim() if learning else practice.release()
            self.learning = learning
            self._restart()

    def take_up(self) -> None:
        """Starts the chosen line once its preparation has delivered it, or a replacement for it."""
        line = self.workshop.lines.get(self.line_name)
        if line and line is not self.line:
            self._put_down()
            self.line, self.practice = line, self.workshop.practices.get(self.line_name)
            self._operate()
            self._restart()
            if self.practice and not self.practice.games:
                self.set_learning(True)

    def fail(self, error: str) -> None:
        """Drops the line that broke. The next control prepares a new one."""
        self.workshop.drop(self.line_name)
        with suppress(OSError):  # the failure may have been this very save
            self._put_down()
        self.error, self.line, self.practice = error, None, None

    def close(self) -> None:
        self._put_down()
        self.workshop.close()

    def advance(self, limit: int) -> int:
        line = self.playing()
        game, flys = line.game, line.fly.game
        pieces, lines = flys.pieces, flys.lines
        if game.over:
            ticks = min(limit, _MOURNING_TICKS - self._mourned)
            self._mourned += ticks
            if self._mourned == _MOURNING_TICKS and self.line_name == "human":
                self._mourned = 0  # a person starts the next game
            elif self._mourned == _MOURNING_TICKS:
                self._next_game(game)
        else:
            ticks = line.advance(limit)
            self.tally.pieces += flys.pieces - pieces
            self.tally.lines += flys.lines - lines
        self.tick += ticks
        return ticks

    @property
    def evidence(self) -> dict[str, Tally]:
        return self._evidence[self.line_name]

    @property
    def tally(self) -> Tally:
        return self.evidence["seeing" if self.vision else "blind"]

    def _put_down(self) -> None:
        if self.practice:
            self.practice.release()
        self.line, self.practice, self.learning = None, None, False

    def _operate(self) -> None:
        if self.line:
            self.counts = False
            self.line.intervene(Intervention.all_of(self.interventions()))
            if isinstance(self.line, PureLine):
                self.line.retune(**self.dynamics)

    def _restart(self) -> None:
        self.tick, self.finished = 0, []
        self._begin(self.seed)

    def _next_game(self, last: Game) -> None:
        if self.practice and self.counts:
            self.practice.finish_game()
        self.finished = [*self.finished[-4:], {"lines": last.lines, "pieces": last.pieces}]
        self._begin((last.seed + 1) % (MAX_SEED + 1))

    def _begin(self, seed: int) -> None:
        """A brain under intervention plays on, but learns nothing: that would spoil a saved run unseen."""
        self._mourned, self.counts = 0, self.learning and not self.interventions()
        if self.practice and self.counts:
            self.practice.begin_game()
        else:
            self.playing().start(Game(seed))
