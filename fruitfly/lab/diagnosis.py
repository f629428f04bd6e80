"""Where the board's information goes: firing rates, decoding by layer, and the wave of a glance."""

import time
from collections.abc import Callable
from dataclasses import asdict, dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from fruitfly.brain.model import Model
from fruitfly.brain.simulator import Simulator
from fruitfly.connectome.cells import LAYERS
from fruitfly.connectome.graph import Graph
from fruitfly.eye.retina import Retina
from fruitfly.lab import provenance
from fruitfly.lab.decoding import decode
from fruitfly.lab.statistics import bootstrap
from fruitfly.lab.verdict import DN_INPUT, verdict
from fruitfly.learning.ranking import Ranker, judge
from fruitfly.lines.pure import WholeBoardEye
from fruitfly.lines.seeds import Purpose
from fruitfly.lines.senses import BrainSense, Recipe
from fruitfly.lines.teacher import OPTIONS, lessons, positions
from fruitfly.lines.training import calibration_for
from fruitfly.lines.view import BOARD_SHAPE, VIEW_SHAPE, pixels, whole_board
from fruitfly.parallel import in_order
from fruitfly.progress import Progress
from fruitfly.storage import write_json
from fruitfly.tetris.board import heights

FORMAT = 1
FILE = "information_flow.json"
_CHUNK = 20  # boards that follow each other in one run of the pure dynamics
_BLIND_SHARE = 0.25
_RANKED_CELLS = 500  # of each layer at each tick: those that vary most
_PILOT = 64  # glances from which they are picked

_Keep = Callable[[np.ndarray], np.ndarray]


@dataclass(frozen=True)
class Plan:
    boards: int = 400
    ticks_a_board: int = 64
    moves: int = 300
    ceiling_samples: tuple[int, ...] = (160, 400, 1_000)


def diagnose(
    graph: Graph, out: Path, recipe: Recipe, threads: int, progress: Progress, plan: Plan | None = None
) -> dict[str, Any]:
    """Shares each part through `progress` as it arrives, and writes FILE. Results do not depend on `threads`."""
    out.mkdir(parents=True, exist_ok=True)
    found = _Diagnosis(graph, plan or Plan(), threads, progress).run(recipe)
    write_json(out / FILE, found)
    return found


class _Diagnosis:
    def __init__(self, graph: Graph, plan: Plan, threads: int, progress: Progress) -> None:
        self.graph, self.plan, self.threads, self.progress = graph, plan, threads, progress
        self.members = {name: np.flatnonzero(graph.cells.layer == k) for k, name in enumerate(LAYERS)}
        self.inputs = graph.size + np.arange(len(self.members["descending"]))  # columns of a film
        self.ticks = self.expected_ticks = 0

    def run(self, recipe: Recipe) -> dict[str, Any]:
        began, plan, share = time.perf_counter(), self.plan, self.progress.share
        share(format=FORMAT, **provenance.environment(), brain=self.graph.summary, plan=asdict(plan))
        calibration = calibration_for(self.graph, recipe, self.threads, self.progress)
        senses = [BrainSense(self.graph, calibration, 1) for _ in range(self.threads)]
        pure_ticks = int(plan.boards * (1 + _BLIND_SHARE)) * plan.ticks_a_board
        self.expected_ticks = pure_ticks + (plan.boards + plan.moves * OPTIONS) * calibration.rest.ticks
        self.advance(0)

        # One position in 41, so that no two come from the same game.
        many = max(plan.boards, *plan.ceiling_samples)
        boards = [board for board, _ in islice(positions(Purpose.diagnosis, 0), 20, 20 + 41 * many, 41)]
        share(ceiling=_ceiling(boards, plan.ceiling_samples))
        boards = boards[: plan.boards]
        glance = self.glance_boards(
            senses, Retina.window(self.graph.eye_xy, BOARD_SHAPE, calibration.recipe.view), boards
        )
        share(glance=glance)
        share(glance=glance | self.glance_moves(senses))
        share(pure=self.pure(boards))
        share(verdict=verdict(self.progress.partial), ticks=self.ticks, seconds=round(time.perf_counter() - began, 1))
        return self.progress.partial

    def advance(self, ticks: int) -> None:
        self.ticks += ticks
        self.progress.report("diagnosing", self.ticks / self.expected_ticks)

    def layer_rates(self, counts: np.ndarray, ticks: int) -> np.ndarray:
        """Samples × layers, from spike counts by sample and cell."""
        by_layer = [counts[:, cells].sum(axis=1) / max(len(cells), 1) for cells in self.members.values()]
        return np.column_stack(by_layer) / ticks

    def decoded(self, counts: np.ndarray, boards: list[int], **more: np.ndarray) -> dict[str, dict[str, float]]:
        targets = _targets(boards)

        def one(_: None, name: str) -> dict[str, float]:
            self.progress.check()
            return decode(more[name] if name in more else counts[:, self.members[name]], targets)

        names = [*self.members, *more]
        return dict(zip(names, in_order(one, [None] * self.threads, names), strict=True))

    def pure(self, boards: list[int]) -> dict[str, Any]:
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
        self.progress.share(pure={"rates": rates})
        return {"rates": rates, "decoding": self.decoded(counts[:first_blind], boards)}

    def films(self, senses: list[BrainSense], retina: Retina, pictures: np.ndarray, keep: _Keep) -> np.ndarray:
        """`keep` of each picture's whole-brain glance: a row a tick, of every cell's spike and then each DN's input."""
        graph, ticks = self.graph, senses[0].glancer.rest.ticks

        def film(sense: BrainSense, picture: np.ndarray) -> np.ndarray:
            brain = sense.glancer.begin(retina.see(picture))
            rows = np.zeros((ticks, graph.size + len(self.inputs)), np.int16)
            for row in rows:
                row[brain.step()] = 1
                row[graph.size :] = brain.received[graph.descending].clip(-32_767, 32_767)
            return keep(rows)

        kept = []
        for result in in_order(film, senses, pictures):
            self.advance(ticks)
            kept.append(result)
        return np.array(kept)

    def glance_boards(self, senses: list[BrainSense], retina: Retina, boards: list[int]) -> dict[str, Any]:
        """The whole board in one glance, which is not how `glance` plays."""
        pictures = np.array([whole_board(board) for board in boards])

        def keep(rows: np.ndarray) -> np.ndarray:
            return np.append(rows[:, : self.graph.size].sum(axis=0, dtype=np.int16), rows[:, self.inputs])

        counts, received = np.hsplit(self.films(senses, retina, pictures, keep), [self.graph.size])
        return {"decoding": self.decoded(counts, boards, **{DN_INPUT: received / (received.std(axis=0) + 1)})}

    def glance_moves(self, senses: list[BrainSense]) -> dict[str, Any]:
        moves, retina = next(lessons(Purpose.diagnosis, 1, self.plan.moves)), senses[0].retina
        pictures, members = moves.pictures.reshape(-1, *VIEW_SHAPE), self.members | {DN_INPUT: self.inputs}
        pilot = self.films(senses, retina, np.concatenate([0 * pictures[:1], pictures[:_PILOT]]), lambda rows: rows)
        blind, seeing = np.split(self.layer_rates(pilot.sum(axis=1, dtype=np.int32), pilot.shape[1]), [1])
        variance = np.array([tick.var(axis=0, dtype=np.float32) for tick in pilot[1:].swapaxes(0, 1)])
        del pilot
        picks = [cells[np.argsort(-variance[:, cells], kind="stable")[:, :_RANKED_CELLS]] for cells in members.values()]
        columns, ends = np.hstack(picks), np.cumsum([picked.shape[1] for picked in picks])
        kept = self.films(senses, retina, pictures, lambda rows: np.take_along_axis(rows, columns, axis=1))
        ranking = {}
        for name, signals in zip(members, np.split(kept, ends[:-1], axis=2), strict=True):
            self.progress.check()
            ranking[name] = [_ranking_r2(features, moves.values) for features in signals.swapaxes(0, 1)]
        return {"rates": _compare_rates(seeing, blind), "ranking": ranking}


def _ranking_r2(features: np.ndarray, values: np.ndarray) -> float:
    """Of the teacher's values within a move, on the last fifth of the moves, by the learner that `glance` uses."""
    if not features.size:
        return 0.0
    features, split = features.reshape(*values.shape, -1).astype(np.float32), len(values) * 4 // 5
    ranker = Ranker(features[:split])
    ranker.add(features[:split], values[:split])
    return judge(features[split:] @ ranker.solve(penalty=30), values[split:]).r2


def _compare_rates(seeing: np.ndarray, blind: np.ndarray) -> dict[str, dict[str, Any]]:
    conditions = {"seeing": seeing, "blind": blind}
    return {
        layer: {name: bootstrap(rates[None, :, k]) for name, rates in conditions.items()}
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


def _ceiling(boards: list[int], sizes: tuple[int, ...]) -> dict[str, dict[str, float]]:
    """The decoder on 1,314 random mixtures of the board's cells, each with as much noise as signal."""
    rng = np.random.default_rng(0)
    signal = _targets(boards)["cells"].reshape(len(boards), -1) @ rng.normal(size=(np.prod(BOARD_SHAPE), 1_314))
    features = signal + rng.normal(size=signal.shape) * signal.std(axis=0)
    return {str(size): decode(features[:size], _targets(boards[:size])) for size in sizes}
