"""Where the board's information goes: firing rates, decoding by layer, and the wave of a glance."""

import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path

import numpy as np

from fruitfly.brain.model import Model
from fruitfly.brain.simulator import Simulator
from fruitfly.connectome.cells import LAYERS
from fruitfly.eye.retina import Retina
from fruitfly.lab import provenance
from fruitfly.lab.diagnosis.eye import survey_eyes
from fruitfly.lab.diagnosis.records import DN_INPUT, FILE, Diagnosis, Findings, Plan, Rates, Scores
from fruitfly.lab.diagnosis.verdict import verdict
from fruitfly.lab.intervals import interval
from fruitfly.learning.decoding import decode
from fruitfly.learning.ranking import Ranker, judge
from fruitfly.lines.seeds import Purpose
from fruitfly.lines.setup import Setup
from fruitfly.lines.vision import BrainVision, Recipe, calibrate_vision
from fruitfly.parallel import in_order
from fruitfly.progress import Progress
from fruitfly.storage import write_record
from fruitfly.tasks.tetris.pictures import BOARD_SHAPE, VIEW_SHAPE, pixels, whole_board
from fruitfly.tasks.tetris.teacher import OPTIONS, calibration_views, lessons, positions
from fruitfly.tasks.tetris.ticking import WholeBoardEye
from fruitfly.tetris.board import heights

_CHUNK = 20  # boards that follow each other in one run of the pure dynamics
_BLIND_SHARE = 0.25
_RANKED_CELLS = 500  # of each layer at each tick: those that vary most
_PILOT = 64  # glances from which they are picked

_Keep = Callable[[np.ndarray], np.ndarray]


def diagnose(setup: Setup, out: Path, progress: Progress, plan: Plan | None = None) -> Diagnosis:
    """Shares each part through `progress` as it arrives, and writes FILE. Results do not depend on the threads."""
    out.mkdir(parents=True, exist_ok=True)
    found = _Diagnosing(setup, plan or Plan(), progress).run(Recipe.of(setup))
    write_record(out / FILE, found)
    return found


class _Diagnosing:
    def __init__(self, setup: Setup, plan: Plan, progress: Progress) -> None:
        self.graph, self.plan, self.threads, self.progress = setup.graph, plan, setup.threads, progress
        self.members = {name: np.flatnonzero(self.graph.cells.layer == k) for k, name in enumerate(LAYERS)}
        self.inputs = self.graph.size + np.arange(len(self.members["descending"]))  # columns of a film
        self.ticks = self.expected_ticks = 0
        self.found = Diagnosis(**dict(provenance.this_machine()), brain=self.graph.summary, plan=plan)

    def share(self, **parts: object) -> None:
        self.found = self.progress.result = self.found.model_copy(update=parts)

    def run(self, recipe: Recipe) -> Diagnosis:
        began, plan, graph = time.perf_counter(), self.plan, self.graph
        self.share(eyes=survey_eyes(graph))
        calibration = calibrate_vision(graph, recipe, calibration_views(recipe.seed), self.threads, self.progress)
        visions = [BrainVision(graph, calibration, VIEW_SHAPE, 1) for _ in range(self.threads)]
        pure_ticks = int(plan.boards * (1 + _BLIND_SHARE)) * plan.ticks_a_board
        self.expected_ticks = pure_ticks + (plan.boards + plan.moves * OPTIONS) * calibration.rest.ticks
        self.advance(0)

        # One position in 41, so that no two come from the same game.
        many = max(plan.boards, *plan.ceiling_samples)
        boards = []
        for board, _ in islice(positions(Purpose.diagnosis, 0), 20, 20 + 41 * many, 41):
            self.progress.check()
            boards.append(board)
        self.share(ceiling=_ceiling(boards, plan.ceiling_samples))
        boards = boards[: plan.boards]
        decoding = self.glance_boards(visions, Retina.window(graph.eye_xy, BOARD_SHAPE, recipe.view), boards)
        self.share(glance=Findings(decoding=decoding))
        self.share(glance=self.glance_moves(visions).model_copy(update={"decoding": decoding}))
        self.share(pure=self.pure(boards))
        self.share(verdict=verdict(self.found), ticks=self.ticks, seconds=round(time.perf_counter() - began, 1))
        return self.found

    def advance(self, ticks: int) -> None:
        self.ticks += ticks
        self.progress.report("diagnosing", self.ticks / self.expected_ticks)

    def layer_rates(self, counts: np.ndarray, ticks: int) -> np.ndarray:
        """Samples × layers, from spike counts by sample and cell."""
        by_layer = [counts[:, cells].sum(axis=1) / max(len(cells), 1) for cells in self.members.values()]
        return np.column_stack(by_layer) / ticks

    def decoded(self, counts: np.ndarray, boards: list[int], **more: np.ndarray) -> Scores:
        targets = _targets(boards)

        def one(_: None, name: str) -> dict[str, float]:
            self.progress.check()
            return decode(more[name] if name in more else counts[:, self.members[name]], targets)

        names = [*self.members, *more]
        return dict(zip(names, in_order(one, [None] * self.threads, names), strict=True))

    def pure(self, boards: list[int]) -> Findings:
        ticks, first_blind = self.plan.ticks_a_board, len(boards)
        scenes = boards + [0] * int(len(boards) * _BLIND_SHARE)  # an empty board is darkness
        counts = np.zeros((len(scenes), self.graph.size), np.uint8)

        def watch(tool: tuple[Simulator, WholeBoardEye], chunk: range) -> int:
            brain, eye = tool
            brain.reset(chunk.start)
            eye.close()
            settling = 0, np.zeros(self.graph.size, np.uint8)
            for board, spikes in [settling, *((scenes[k], counts[k]) for k in chunk)]:
                self.progress.check()
                for _ in range(ticks):
                    eye.look(board, 0)
                    spikes[brain.step()] += 1
            return len(chunk) * ticks

        brains = [Simulator(Model(self.graph), threads=1) for _ in range(self.threads)]
        spans = ((0, first_blind), (first_blind, len(scenes)))
        chunks = [range(k, min(k + _CHUNK, end)) for start, end in spans for k in range(start, end, _CHUNK)]
        for done in in_order(watch, [(brain, WholeBoardEye(brain)) for brain in brains], chunks):
            self.advance(done)
        rates = _compare_rates(*np.split(self.layer_rates(counts, ticks), [first_blind]))
        self.share(pure=Findings(rates=rates))
        return Findings(rates=rates, decoding=self.decoded(counts[:first_blind], boards))

    def films(self, visions: list[BrainVision], retina: Retina, pictures: np.ndarray, keep: _Keep) -> np.ndarray:
        """`keep` of each picture's whole-brain glance: a row a tick, of every cell's spike and then each DN's input."""
        graph, ticks = self.graph, visions[0].glancer.rest.ticks

        def film(vision: BrainVision, picture: np.ndarray) -> np.ndarray:
            rows = np.zeros((ticks, graph.size + len(self.inputs)), np.int16)
            for row, fired in zip(rows, vision.glancer.ticks(retina.see(picture)), strict=True):
                row[fired] = 1
                row[graph.size :] = vision.glancer.brain.received[graph.descending].clip(-32_767, 32_767)
            return keep(rows)

        kept = []
        for result in in_order(film, visions, pictures):
            self.advance(ticks)
            kept.append(result)
        return np.array(kept)

    def glance_boards(self, visions: list[BrainVision], retina: Retina, boards: list[int]) -> Scores:
        """The whole board in one glance, which is not how `glance` plays."""
        pictures = np.array([whole_board(board) for board in boards])

        def keep(rows: np.ndarray) -> np.ndarray:
            return np.append(rows[:, : self.graph.size].sum(axis=0, dtype=np.int16), rows[:, self.inputs])

        counts, received = np.hsplit(self.films(visions, retina, pictures, keep), [self.graph.size])
        return self.decoded(counts, boards, **{DN_INPUT: received / (received.std(axis=0) + 1)})

    def glance_moves(self, visions: list[BrainVision]) -> Findings:
        moves, retina = next(lessons(Purpose.diagnosis, 1, self.plan.moves)), visions[0].retina
        pictures, members = moves.pictures.reshape(-1, *VIEW_SHAPE), self.members | {DN_INPUT: self.inputs}
        pilot = self.films(visions, retina, np.concatenate([0 * pictures[:1], pictures[:_PILOT]]), lambda rows: rows)
        blind, seeing = np.split(self.layer_rates(pilot.sum(axis=1, dtype=np.int32), pilot.shape[1]), [1])
        variance = np.array([tick.var(axis=0, dtype=np.float32) for tick in pilot[1:].swapaxes(0, 1)])
        del pilot
        picks = [cells[np.argsort(-variance[:, cells], kind="stable")[:, :_RANKED_CELLS]] for cells in members.values()]
        columns, ends = np.hstack(picks), np.cumsum([picked.shape[1] for picked in picks])
        kept = self.films(visions, retina, pictures, lambda rows: np.take_along_axis(rows, columns, axis=1))
        ranking = {}
        for name, signals in zip(members, np.split(kept, ends[:-1], axis=2), strict=True):
            self.progress.check()
            ranking[name] = [_ranking_r2(features, moves.values) for features in signals.swapaxes(0, 1)]
        return Findings(rates=_compare_rates(seeing, blind), ranking=ranking)


def _ranking_r2(features: np.ndarray, values: np.ndarray) -> float:
    """Of the teacher's values within a move, on the last fifth of the moves, by the learner that `glance` uses."""
    if not features.size:
        return 0.0
    features, split = features.reshape(*values.shape, -1).astype(np.float32), len(values) * 4 // 5
    ranker = Ranker(features[:split])
    ranker.add(features[:split], values[:split])
    return judge(features[split:] @ ranker.solve(penalty=30), values[split:]).r2


def _compare_rates(seeing: np.ndarray, blind: np.ndarray) -> dict[str, Rates]:
    return {
        layer: Rates(seeing=interval(seeing[None, :, k]), blind=interval(blind[None, :, k]))
        for k, layer in enumerate(LAYERS)
    }


def _targets(boards: list[int]) -> dict[str, np.ndarray]:
    cells = np.array([pixels(board) for board in boards], float)
    occupancy = cells.mean(axis=(1, 2))
    skyline = np.column_stack([np.array([heights(board) for board in boards]) / BOARD_SHAPE[0], occupancy])
    return {
        "cells": cells,
        "summary": cells.reshape(len(boards), 5, 4, 5, 2).mean(axis=(2, 4)),
        "heights": skyline,
        "occupancy": occupancy,
        "null": np.random.default_rng(0).permutation(skyline),
    }


def _ceiling(boards: list[int], sizes: tuple[int, ...]) -> Scores:
    """The decoder on 1,314 random mixtures of the board's cells, each with as much noise as signal."""
    rng = np.random.default_rng(0)
    signal = _targets(boards)["cells"].reshape(len(boards), -1) @ rng.normal(size=(np.prod(BOARD_SHAPE), 1_314))
    features = signal + rng.normal(size=signal.shape) * signal.std(axis=0)
    return {str(size): decode(features[:size], _targets(boards[:size])) for size in sizes}
