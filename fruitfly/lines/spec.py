"""A line's declaration. The server, the command, the lab and the page know a line by this alone."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from fruitfly.brain.model import Intervention
from fruitfly.code_digest import code_digest
from fruitfly.connectome.graph import Graph
from fruitfly.connectome.kinds import BrainKind
from fruitfly.lines.learned import Learned
from fruitfly.lines.learning_line import LearningLine
from fruitfly.lines.line import Line
from fruitfly.lines.options import Option, Options, values_of
from fruitfly.lines.setup import Setup
from fruitfly.progress import Progress
from fruitfly.records import Record
from fruitfly.sentences import Sentence
from fruitfly.storage import cached, data_folder, digest

BRAIN_CONTROLS = ("blind", "silenced", "shuffled-readout", "rewired")
READOUT_CONTROLS = (*BRAIN_CONTROLS, "pixels", "random-features")


class Curve(Record):
    """The keys of a training curve's points to plot, and what the plot shows."""

    x: str
    y: str
    says: str


@dataclass(frozen=True)
class LineSpec:
    name: str
    title: str  # a few words, for a menu
    about: str  # who does what: the brain, a readout, or ordinary code
    build: Callable[[Setup, Any], Line[Any, Any]]  # also gets what it has learned, or None
    needs: BrainKind | None = None  # None if it runs no brain
    cuts_pathways: bool = False  # whether it also takes a whole brain, and runs its named pathways as a circuit
    caveats: Callable[[Graph], list[Sentence]] = lambda graph: []  # about a brain; it raises if that will not do
    controls: tuple[str, ...] = ()
    options: tuple[Option, ...] = ()
    rules: Options = field(default_factory=dict)  # keywords that it needs the environment to be made with
    screen_rules: Options = field(default_factory=dict)  # where the task's game for screens is too hard for it
    train: Callable[[Setup, Progress], Iterator[Learned]] | None = None  # yields better and better readouts
    refit: Callable[[Setup, Learned, Intervention, Progress], Learned] | None = None  # briefly, under a lesion
    curve: Curve | None = None
    practises: type[LearningLine[Any, Any]] | None = None  # in place of `train`, to learn from reward
    fixed: bool = False  # whether it runs a brain, but trains nothing and takes nothing from the training seed
    real_time: bool = True  # false if it skips the work of some ticks, so that their rate says nothing of speed
    games_at_once: int = 1  # more for a line that remembers nothing between steps, and is quicker in bulk
    rival: str | None = None  # set if a person plays: the line that plays beside them

    @property
    def by_hand(self) -> bool:
        return self.rival is not None

    @property
    def kinds(self) -> tuple[BrainKind, ...]:
        """Of the brains that it can be given."""
        cut = (BrainKind.whole, BrainKind.pathways) if self.cuts_pathways else ()
        return (self.needs, *cut) if self.needs else ()

    @property
    def rewires_in_play(self) -> bool:
        """With nothing to train again, another wiring can take over in the middle of a game."""
        return self.fixed and "rewired" in self.controls

    @property
    def deterministic(self) -> bool:
        """Whether every training seed gives the same player."""
        return not (self.needs or self.train or self.practises)

    def fixed_options(self, options: Options) -> Options:
        """The values that cannot change without building it again."""
        return values_of((option for option in self.options if not option.live), options)

    def completed(self, setup: Setup) -> Setup:
        return replace(setup, options=values_of(self.options, setup.options))

    def make(self, setup: Setup, learned: Learned | None = None) -> Line[Any, Any]:
        setup = self.completed(setup)
        line = self.build(setup, learned)
        line.configure(setup.options)
        return line

    def cache_path(self, setup: Setup, code: Callable[..., object], *more: object) -> Path:
        """A name that changes with all that a training depends on."""
        recipe = setup.graph.fingerprint, self.fixed_options(setup.options), setup.training_seed, setup.bypass, *more
        return data_folder() / "cache" / f"{self.name}-{digest(code_digest(code.__module__), *recipe)}.npz"

    def trained(
        self, setup: Setup, progress: Progress, listener: Callable[[Learned], None] = lambda _: None
    ) -> Learned | None:
        """From the cache, else trained now. `listener` gets each readout on the way, so that play can begin."""
        if not (train := self.train):
            return None
        path = self.cache_path(setup, train)

        def make() -> Learned:
            for learned in train(self.completed(setup), progress):
                listener(learned)
            return learned

        return cached(path, Learned.load, make, Learned.save, progress)
