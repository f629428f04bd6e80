"""The one game that all visitors share: it applies their requests to the match. Only the simulation thread calls it."""

import math
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pydantic import ValidationError

from fruitfly.brain.model import Intervention
from fruitfly.connectome.queries import Index
from fruitfly.errors import Conflict, FruitFlyError, NotSaved, describe_invalid, known_name
from fruitfly.lab.practice import Practice
from fruitfly.lab.saved_runs import delete_run
from fruitfly.server.evidence import EvidenceLog
from fruitfly.server.match import Match
from fruitfly.server.memory import Memory
from fruitfly.server.messages import Control, Operation, Speed
from fruitfly.server.observer import Observation, Observer
from fruitfly.server.operations import Operations
from fruitfly.server.preparation import Preparation, Ready
from fruitfly.server.selection import Selection
from fruitfly.storage import clean_name


@dataclass(frozen=True)
class Start:
    selection: Selection
    seed: int = 0
    paused: bool = False
    training_seed: int = 0
    threads: int = 1
    resumes_run: bool = False  # one that was in play when the last server stopped


class Session:
    def __init__(self, start: Start) -> None:
        self.start, self.selection, self.seed, self.paused = start, start.selection, start.seed, start.paused
        will_learn = self.selection.line.practises and not start.resumes_run
        self.speed: Speed = "max" if will_learn else self.selection.task.speed
        self.operations, self.evidence = Operations(), EvidenceLog()
        self.observer, self.memory = Observer(), Memory()
        self.id = secrets.token_hex(4)
        self.match: Match | None = None
        self.error: str | None = None
        self.moves = 0.0  # in all
        self._preparations: dict[str, Preparation] = {}
        self._unsaved: set[Practice] = set()  # whose last save failed
        self._prepare()

    @property
    def ticks_per_second(self) -> float:
        speed = 1 if self.selection.line.by_hand else math.inf if self.speed == "max" else self.speed
        return speed * self.selection.task.ticks_per_second

    @property
    def at_full_speed(self) -> bool:
        return self.ticks_per_second == math.inf and not self.paused

    @property
    def index(self) -> Index:
        """Of the wiring that plays."""
        rewired = (match := self.match) and match.rewired
        return rewired.index if rewired else self.preparation.loaded()

    def playing(self) -> Match:
        if not self.match:
            waiting = f"The line {self.selection.line.name!r} is still being prepared. See /api/health."
            raise Conflict(self.error or waiting)
        return self.match

    def ready(self) -> Ready:
        self.playing()
        assert self.slot.ready
        return self.slot.ready

    def control(self, control: Control) -> None:
        """A request that is refused changes nothing."""
        self.take_up()
        before = self.selection
        chosen = before.changed(control.task, control.line, control.brain, control.options)
        if control.rewired and not chosen.fly.rewires_in_play:
            lines = chosen.task.line_names(lambda line: line.rewires_in_play)
            raise Conflict(f"Only a line that trains nothing can be rewired as it plays: {lines}.")
        self._select(chosen, reloading=control.brain is not None and self._is_replaced(chosen.brain))
        if control.brain is not None:
            self.memory.keep_brains(chosen)
        if self.selection.task is not before.task:
            self.speed = self.selection.task.speed
        self.speed = control.speed or self.speed
        self.paused = self.paused if control.paused is None else control.paused
        self._switch(control.vision, control.silenced)
        self._rewire(control.rewired, control.rewiring)
        if control.seed is not None:
            self.seed = control.seed
            if self.match:
                self.match.restart(self.seed)

    def operate(self, operation: Operation) -> None:
        if self.operations.add(operation, self.preparation.loaded()):
            self.evidence.clear()
            self._intervene()

    def undo(self, number: int | None) -> None:
        self.operations.undo(number)
        self.evidence.clear()
        self._intervene()

    def edit(self, change: Mapping[str, object]) -> None:
        task = self.selection.task
        if not task.edit:
            raise Conflict(f"The scenes of {task.name} cannot be changed.")
        try:
            checked = task.edit.model_validate(change)
        except ValidationError as error:
            raise FruitFlyError(describe_invalid(error.errors())) from error
        self.playing().edit(checked)

    def press(self, key: str, down: bool | None, resume: bool = False) -> None:
        task, match = self.selection.task, self.playing()
        if not self.selection.line.by_hand:
            raise Conflict(f"Keys go to a line that a person plays: {task.line_names(lambda line: line.by_hand)}.")
        key = known_name(key, [button.name for button in task.buttons], "key")
        self.paused &= not resume
        if not self.paused or down is not None:
            match.press(key, down)
        if not self.paused and down is None:
            self.advance(1)  # so that the answer shows what the tap did

    def practising(self) -> Practice:
        if not self.selection.line.practises:
            learners = self.selection.task.line_names(lambda line: line.practises)
            raise Conflict(f"This needs a line that learns from reward: {learners}.")
        practice = self.playing().practice
        assert practice
        return practice

    def set_learning(self, learning: bool) -> None:
        practice, match = self.practising(), self.playing()
        if learning != match.learning:
            if learning:
                practice.save()
                practice.claim()
            match.learning = learning
            match.restart(self.seed)
        if not learning:
            practice.release()

    def delete_run(self, name: str) -> None:
        name = clean_name(name)
        if (ready := self.slot.ready) and ready.practice and ready.practice.name == name:
            raise Conflict(f"The run {name!r} is in play. Load another, or choose another line, to delete it.")
        delete_run(name)
        for preparation in self._preparations.values():
            preparation.forget_run(name)

    def take_up(self) -> None:
        """Starts the chosen line once its preparation has delivered it, or a replacement for it."""
        if (ready := self.slot.ready) and not self.error:
            if not self.match or self.match.intact_line is not ready.line:
                self._begin_match(ready)
            self._take_up_wiring(self.playing())

    def _take_up_wiring(self, match: Match) -> None:
        operations, made = self.operations, self.slot.rewired.get(self.operations.rewiring)
        if operations.rewired and not made:
            return  # it is still being made
        if (wanted := made if operations.rewired else None) is not match.rewired:
            line = wanted.line if wanted else match.intact_line
            line.configure(self.selection.options)
            line.intervene(Intervention.all_of(self.interventions()))
            match.rewire(wanted)
            self.evidence.clear()

    def _begin_match(self, ready: Ready) -> None:
        self._put_down(but=ready.practice)
        self.selection = self.selection.changed(options=self.slot.options)  # a saved run brings its own
        self.match = Match(self.selection, ready)
        self.memory.keep_run(ready.practice.name if ready.practice else None)
        ready.line.configure(self.selection.options)
        self._intervene()
        self.match.restart(self.seed)
        if ready.practice and not ready.practice.games:
            self.set_learning(True)
        if self.operations.rewired:
            self.preparation.rewire(self.slot, self.operations.rewiring)

    def advance(self, limit: int) -> int:
        match = self.playing()
        game = match.fly_episode.environment
        before, ticks = game.measures(), match.advance(limit)
        after, length = game.measures(), self.selection.task.length
        if not match.episode.edited and self.selection.fly.needs:  # a line with no brain has no eyes to close
            self.evidence.tally(self.selection, self.operations.vision).add_play(before, after)
        self.moves += after[length] - before[length]
        return ticks

    def observe(self, watched: Sequence[int], stepping: bool) -> Observation:
        """Looks at the line, and adds the rates that it finds to the evidence."""
        cells = [cell for cell in watched if self.match and cell < self.preparation.loaded().graph.size]
        seen = self.observer.observe(self.match, cells, stepping or self.at_full_speed, hurried=not self.paused)
        for rates in seen.activity.samples if seen.activity else []:
            self.evidence.tally(self.selection, self.operations.vision).add_rates(rates)
        return seen

    def fail(self, error: str) -> None:
        """Drops the line that broke. The next control prepares a new one."""
        try:
            self._put_down()
        except NotSaved as unsaved:  # then it is kept, so that saving can be tried again
            error = f"{error} {unsaved}"
        else:
            self.slot.close()
            self.slot.ready, self.slot.job = None, None
        self.error, self.match = error, None

    def close(self) -> None:
        for preparation in self._preparations.values():
            preparation.close()
        self._put_down()

    def _is_replaced(self, brain: str) -> bool:
        return brain in self._preparations and self._preparations[brain].is_replaced

    def _select(self, selection: Selection, reloading: bool) -> None:
        before, task = self.selection, selection.task
        same_brain = selection.brain == before.brain and not reloading
        same_player = same_brain and (before.task, before.line) == (task, selection.line)
        changed = {name for name, value in selection.options.items() if before.options.get(name) != value}
        if not same_player or changed & selection.fly.fixed_options({}).keys():
            self._put_down()
            if self.operations.rewired:
                self.operations.rewired = False
                self.evidence.clear()
        elif changed and self.match:
            self.match.selection = selection
            self.match.line.configure(selection.options)
            if changed & task.rule_values({}).keys():
                self.match.restart(self.seed)
        if reloading:
            self._preparations.pop(selection.brain).close()
        if not same_brain:
            self.operations.undo(None)
        if not same_brain or (changed and task is before.task):
            self.evidence.clear()
        self.selection, self.error = selection, None
        self._prepare()

    def _prepare(self) -> None:
        """The last brain of each kind stays loaded, and goes on training, so that coming back to it is quick."""
        brain = self.selection.brain
        for unused in self._preparations.keys() - self.selection.recent_brains.values():
            self._preparations.pop(unused).close()
        if brain not in self._preparations:
            self._preparations[brain] = Preparation(brain, self.start.training_seed, self.start.threads)
        self.preparation = self._preparations[brain]
        self.slot = self.preparation.request(self.selection, self.memory.choices.runs_used)

    def _switch(self, vision: bool | None, silenced: bool | None) -> None:
        operations = self.operations
        before = operations.vision, operations.silenced
        operations.vision = operations.vision if vision is None else vision
        operations.silenced = operations.silenced if silenced is None else silenced
        if operations.silenced != before[1]:
            self.evidence.clear()
        if (operations.vision, operations.silenced) != before:
            self._intervene()

    def _rewire(self, rewired: bool | None, rewiring: int | None) -> None:
        operations = self.operations
        operations.rewired = operations.rewired if rewired is None else rewired
        operations.rewiring = operations.rewiring if rewiring is None else rewiring
        if self.match and operations.rewired and (rewired or rewiring is not None):
            self.preparation.rewire(self.slot, operations.rewiring)

    def interventions(self) -> list[Intervention]:
        return self.operations.interventions() + self.operations.switches(self.preparation.loaded().graph)

    def _intervene(self) -> None:
        if self.match:
            self.match.intervene(self.interventions())

    def _put_down(self, but: Practice | None = None) -> None:
        """If games cannot be saved, this refuses, the run stays in play, and every later call tries again."""
        if self.match and self.match.practice:
            self._unsaved.add(self.match.practice)
        for practice in self._unsaved - {but}:
            practice.save()  # first, since a failed `release` gives up the claim on the run
            practice.release()
            self._unsaved.remove(practice)
        self.match = None
