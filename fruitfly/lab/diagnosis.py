"""Where the board's information goes: firing rates, decoding by layer, and the wave of a glance."""

import time
from collections.abc import Callable, Iterator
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
from tetris.board import heights

FORMAT = 1
FILE = "information_flow.json"
_CHUNK = 20  # boards that follow each other in one run of the pure dynamics
_BLIND_SHARE = 0.25
_RANKED_CELLS = 500  # of each layer at each tick: those that vary most
_PILOT = 64  # glances from which they are picked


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
        self.ticks = self.expected_ticks = 0

    def run(self, recipe: Recipe) -> dict[str, Any]:
        began, plan, share = time.perf_counter(), self.plan, self.progress.share
        share(format=FORMAT, **provenance.environment(), brain=self.graph.summary, plan=asdict(plan))
        calibration = calibration_for(self.graph, recipe, self.threads, self.progress)
        senses = [BrainSense(self.graph, calibration, 1) for _ in range(self.threads)]
        pure_ticks = int(plan.boards * (1 + _BLIND_SHARE)) * plan.ticks_a_board
        self.expected_ticks = pure_ticks + (plan.boards + plan.moves * OPTIONS) * calibration.rest.ticks
        self.advance(0)

        # One board in forty, so that no two come from the same game.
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
        return (
            np.column_stack([counts[:, cells].sum(axis=1) / max(len(cells), 1) for cells in self.members.values()])
            / ticks
        )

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
            (brain, eye), unused = tool, np.zeros(self.graph.size, np.uint8)
            brain.reset(chunk.start)
            eye.close()
            for board, spikes in [
                (0, unused),
                *((scenes[k], counts[k]) for k in chunk),
            ]:  # the first lets the brain settle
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

    def films(
        self, senses: list[BrainSense], retina: Retina, pictures: np.ndarray, keep: Callable[..., Any]
    ) -> Iterator[Any]:
        """For each picture, `keep(spikes, DN input)` of one whole-brain glance; both are by tick."""
        ticks = senses[0].glancer.rest.ticks

        def film(sense: BrainSense, picture: np.ndarray) -> Any:
            brain, spikes, heard = (
                sense.glancer.begin(retina.see(picture)),
                np.zeros((ticks, self.graph.size), np.uint8),
                [],
            )
            for row in spikes:
                row[brain.step()] = 1
                heard.append(brain.heard[self.graph.descending].copy())
            return keep(spikes, np.array(heard))

        for kept in in_order(film, senses, pictures):
            self.advance(ticks)
            yield kept

    def glance_boards(self, senses: list[BrainSense], retina: Retina, boards: list[int]) -> dict[str, Any]:
        """The whole board in one glance. `glance` never plays this way, and the figures show why."""
        pictures = np.array([whole_board(board) for board in boards])
        films = self.films(
            senses, retina, pictures, lambda spikes, heard: (spikes.sum(axis=0, dtype=np.uint8), heard.ravel())
        )
        counts, heard = map(np.array, zip(*films, strict=True))
        return {"decoding": self.decoded(counts, boards, **{DN_INPUT: heard / (heard.std(axis=0) + 1)})}

    def glance_moves(self, senses: list[BrainSense]) -> dict[str, Any]:
        moves = next(lessons(Purpose.diagnosis, 1, self.plan.moves))
        pictures, retina, ticks = (
            moves.pictures.reshape(-1, *VIEW_SHAPE),
            senses[0].retina,
            senses[0].glancer.rest.ticks,
        )
        members = self.members | {DN_INPUT: self.graph.size + np.arange(len(self.members["descending"]))}
        dark = np.zeros((1, *VIEW_SHAPE))
        pilot = np.array(
            list(self.films(senses, retina, np.concatenate([dark, pictures[:_PILOT]]), lambda spikes, _: spikes))
        )
        blind, seeing = np.split(self.layer_rates(pilot.sum(axis=1, dtype=np.uint8), ticks), [1])
        often = pilot[1:].mean(axis=0, dtype=np.float32)
        variance = np.hstack([often * (1 - often), np.zeros((ticks, len(members[DN_INPUT])))])
        variance[:, members[DN_INPUT]] = senses[0].glancer.answer(retina.see(pictures[:_PILOT])).heard.std(axis=0)
        del pilot
        picks = {
            name: cells[np.argsort(-variance[:, cells], kind="stable")[:, :_RANKED_CELLS]]
            for name, cells in members.items()
        }

        def keep(spikes: np.ndarray, heard: np.ndarray) -> dict[str, np.ndarray]:
            sources = {
                name: (heard, cells - self.graph.size) if name == DN_INPUT else (spikes, cells)
                for name, cells in picks.items()
            }
            return {name: np.take_along_axis(*source, axis=1) for name, source in sources.items()}

        kept = list(self.films(senses, retina, pictures, keep))
        ranking = {}
        for name in members:
            self.progress.check()
            by_tick = np.array([film[name] for film in kept]).swapaxes(0, 1)
            ranking[name] = [_ranking_r2(features, moves.values) for features in by_tick]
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
