"""The state that clients see, and how it is read off the session. Reading changes nothing."""

from collections.abc import Sequence
from typing import Generic, Literal, NamedTuple, TypeVar

import numpy as np

from fruitfly.connectome.cells import LAYERS
from fruitfly.connectome.graph import BrainSummary, Graph
from fruitfly.jobs import JobState
from fruitfly.lines.activity import Activity, Plan, Pool, Sense
from fruitfly.lines.learned import TrainingReport
from fruitfly.lines.line import Line
from fruitfly.lines.options import Value
from fruitfly.records import Record
from fruitfly.sentences import Sentence
from fruitfly.server.evidence import Evidence
from fruitfly.server.history import JobWithSubject
from fruitfly.server.match import Winner
from fruitfly.server.messages import Speed
from fruitfly.server.observer import Observation
from fruitfly.server.operations import ActiveOperation
from fruitfly.server.session import Session
from fruitfly.tasks.environment import Scene

AnyScene = TypeVar("AnyScene", bound=Scene)
AnyPlan = TypeVar("AnyPlan", bound=Plan)


class Pace(NamedTuple):
    """A second, lately."""

    ticks: float
    moves: float


class Health(Record):
    playing: bool  # the line can play
    ready: bool  # and its training is complete
    stage: str
    progress: float
    seconds_left: int | None
    error: str | None


class LearningState(Record):
    run: str | None  # None for training that is cached, not kept as a run
    games: int
    on: bool
    learns_from_this_game: bool = False
    notice: str | None = None  # such as that games could not be saved


class Rewiring(Record):
    """The rewired graph that plays in place of the brain's own."""

    seed: int
    fingerprint: str


class State(Record, Generic[AnyScene, AnyPlan]):
    server: str  # another with each start
    task: str
    line: str
    brain: BrainSummary
    brain_replaced: bool  # in the data folder, since it was loaded; choosing it again loads the new one
    whole_brain: str  # the last in use
    options: dict[str, Value]
    seed: int  # of the last restart; the game on show has its own
    paused: bool
    speed: Speed
    vision: bool
    silenced: bool
    rewired: bool  # as asked for
    rewiring: Rewiring | None  # once it plays
    caveats: Sequence[Sentence]
    interventions: list[ActiveOperation]
    health: Health
    jobs: dict[str, JobWithSubject]

    tick: int
    fly_tick: int  # stands still while the fly waits, or its game is over
    moment: int  # for /api/decision
    ticks_per_second: int | None  # None on a line that skips the work of some ticks
    moves_per_second: float  # of what the game's cap counts, such as pieces
    game: AnyScene
    rival: AnyScene | None  # the fly's game, beside a person's
    edited: bool  # by a visitor, so that this game is neither scored nor learned from
    waiting: bool  # for a person's first key
    winner: Winner | None  # of a person's game against the fly
    finished: list[dict[str, int | float]]  # the measures of the last few games
    plan: AnyPlan
    keys: tuple[str, ...]
    fly_keys: tuple[str, ...]  # the same, unless a person plays
    explains: bool  # whether this line has decisions to show

    signal: Literal["spikes", "levels"] | None  # what a frame carries of each cell
    uses_eyes: bool  # whether light falls on the photoreceptors
    rates: dict[str, float]
    tick_rates: dict[str, float]  # in the tick on show alone
    pools: dict[str, Pool]
    senses: list[Sense]
    glance_tick: int | None
    dark: str | None  # the fingerprint of what /api/dark gives
    evidence: dict[Literal["seeing", "blind"], Evidence]
    training: TrainingReport | None
    learning: LearningState | None


def state_of(session: Session, seen: Observation, jobs: dict[str, JobWithSubject], pace: Pace) -> State[Scene, Plan]:
    selection, match, operations, activity = session.selection, session.match, session.operations, seen.activity
    index, ready = session.preparation.index, session.slot.ready
    rewired = match.rewired if match else None
    training = ready.learned.training if ready and ready.learned else None
    return State(
        server=session.id,
        task=selection.task.name,
        line=selection.line.name,
        brain=index.graph.summary if index else BrainSummary(name=selection.brain),
        brain_replaced=session.preparation.is_replaced,
        whole_brain=selection.whole_brain,
        options=selection.options,
        seed=session.seed,
        paused=session.paused,
        speed=session.speed,
        vision=operations.vision,
        silenced=operations.silenced,
        rewired=operations.rewired,
        rewiring=Rewiring(seed=rewired.seed, fingerprint=rewired.index.graph.fingerprint) if rewired else None,
        caveats=session.slot.caveats,
        interventions=operations.describe(),
        health=(health := _health(session)),
        jobs=jobs
        | ({"rewiring": JobWithSubject(**dict(rewiring.state))} if (rewiring := session.slot.rewiring) else {}),
        tick=match.tick if match else 0,
        fly_tick=match.fly_tick if match else 0,
        moment=seen.moment,
        ticks_per_second=round(pace.ticks) if selection.line.real_time else None,
        moves_per_second=round(pace.moves, 1),
        game=match.episode.environment.scene() if match else _opening_scene(session),
        rival=match.fly_episode.environment.scene() if match and selection.line.by_hand else None,
        edited=bool(match and match.episode.edited),
        waiting=bool(match and match.waiting),
        winner=match.winner if match else None,
        finished=match.finished if match else [],
        plan=seen.plan,
        keys=seen.keys.on_screen,
        fly_keys=seen.keys.fly,
        explains=bool(match and type(match.line).explain is not Line.explain),
        signal=None if not activity else "spikes" if activity.levels is None else "levels",
        uses_eyes=bool(activity and activity.light is not None),
        rates=_by_layer(activity.rates if activity else None),
        tick_rates=_by_layer(_tick_rates(activity, index.graph) if activity and index else None),
        pools=activity.pools if activity else {},
        senses=activity.senses if activity else [],
        glance_tick=activity.glance_tick if activity else None,
        dark=activity.dark.fingerprint if activity and activity.dark else None,
        evidence={
            "seeing": session.evidence.tally(selection, vision=True).describe(),
            "blind": session.evidence.tally(selection, vision=False).describe(),
        },
        training=training,
        learning=_learning(session, training, health),
    )


def _by_layer(rates: np.ndarray | None) -> dict[str, float]:
    return dict(zip(LAYERS, [0.0] * len(LAYERS) if rates is None else rates.round(5).tolist(), strict=True))


def _tick_rates(activity: Activity, graph: Graph) -> np.ndarray:
    if activity.levels is not None:
        return graph.mean_levels(activity.levels)
    return activity.rates if activity.fired is None else graph.rates(np.sort(activity.fired))


def _opening_scene(session: Session) -> Scene:
    selection = session.selection
    environment = selection.task.make(selection.line, selection.options, 1)
    environment.reset(seed=session.seed)
    return environment.scene()


def _health(session: Session) -> Health:
    job = session.slot.job.state if session.slot.job else JobState()
    error, ready = session.error or job.error, bool(session.match) and job.status == "done"
    return Health(
        playing=bool(session.match),
        ready=ready,
        stage="failed" if error else "ready" if ready else job.stage if job.status == "running" else "starting",
        progress=job.progress,
        seconds_left=job.seconds_left,
        error=error,
    )


def _learning(session: Session, training: TrainingReport | None, health: Health) -> LearningState | None:
    if (match := session.match) and (practice := match.practice):
        games, this_game = len(practice.games), match.learns_from_this_game
        return LearningState(
            run=practice.name, games=games, on=match.learning, learns_from_this_game=this_game, notice=practice.notice
        )
    if training and training.training_games:
        return LearningState(run=None, games=training.training_games, on=not health.ready)
    return None
