import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from fruitfly.brain.calibration import GlanceDynamics
from fruitfly.brain.model import Intervention
from fruitfly.connectome.store import load_brain
from fruitfly.eye.retina import Field, Retina
from fruitfly.learning.ranking import judge
from fruitfly.lines import catalogue, training
from fruitfly.lines.human import HumanLine
from fruitfly.lines.pools import KEYS
from fruitfly.lines.senses import Recipe
from fruitfly.lines.teacher import unlabelled_views
from fruitfly.lines.view import BOARD_SHAPE, views
from fruitfly.progress import Progress
from fruitfly.tetris.game import Game
from fruitfly.tetris.moves import Key
from tests.test_tetris import drawn


def played(line, seed=5, cap=60, step=None):
    line.start(Game(seed, max_pieces=cap))
    while not line.game.over:
        step(line) if step else line.play_on()
    return line.game


def test_the_full_size_standin_clears_lines_and_runs_the_documented_example(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("FRUITFLY_DATA", str(tmp_path))
    graph = load_brain()
    layers = graph.summary["layers"]
    assert (graph.size, layers["descending"], graph.measured) == (166_700, 1_314, False)
    assert graph.summary["edges"] == pytest.approx(25.6e6, rel=0.01)
    assert (graph.cells.sign < 0).mean() == pytest.approx(0.35, abs=0.02)
    trained = training.trained(graph, Recipe(moves=1_000), 2, Progress())
    assert played(catalogue.build(graph, "glance", trained, 2)).lines >= 18
    assert len(set(played(pure := catalogue.build(graph, "pure", None, 2)) and pure.pressed)) == len(KEYS)

    example = re.search(r"```python\n(.*?)```", (Path(__file__).parents[1] / "docs/api.md").read_text("utf-8"), re.S)
    exec(example[1], {})
    assert int(capsys.readouterr().out.split()[0]) > 0


def test_a_view():
    picture = views(drawn("#.........", "###......."), [drawn(".##.......", ".##.......", "..........")])[0]
    rows = ["2.....", "1.....", "1.....", "1.22..", "1122..", "1111..", "111111"]
    assert (2 * picture[::-1]).tolist() == [[int(c) for c in row.replace(".", "0")] for row in rows]


def test_the_panorama_sees_every_cell(small):
    retina = Retina.panorama(small.eye_xy, small.cells.side[small.photoreceptors], BOARD_SHAPE)
    assert retina.see(np.eye(200).reshape(200, *BOARD_SHAPE)).max(axis=1).min() > 0.01


def test_glance_plays_and_collapses_when_blind(small, fly):
    line = catalogue.build(small, "glance", fly, 2)
    assert played(line).lines >= 18
    constant = played(catalogue.build(small, "random", None, 1))
    for lesion in (catalogue.blindness, catalogue.silence):
        line.intervene(lesion(small))
        assert played(line).board == constant.board


def test_stepping_and_watching_change_nothing(small, fly):
    def watched(line):
        line.advance(1)
        line.activity([0, small.size - 1], sampled=line.game.pieces % 2 == 0)
        line.plan()

    for name, learned in (("glance", fly), ("pure", None)):
        quick, slow = (catalogue.build(small, name, learned, threads) for threads in (1, 3))
        assert played(quick, cap=6).board == played(slow, cap=6, step=watched).board


def test_a_glance_stepped_through_the_whole_brain_gives_the_same_score(small, fly):
    line = catalogue.build(small, "glance", fly, 2)
    for picture, score in zip(views(0, line.places), line.scores, strict=True):
        brain, received = line.sense.glancer.begin(line.sense.retina.see(picture)), []
        for _ in range(line.look_ticks):
            brain.step()
            received += brain.received[small.descending].tolist()
        assert (np.array(received)[line.sense.channels] * fly.weights).sum() == score
    assert len(set(line.scores)) > 1


def test_undoing_an_intervention_restores_every_answer(small, fly):
    line, pictures = catalogue.build(small, "glance", fly, 2), unlabelled_views(9, 8)
    before = line.sense.features(pictures)
    line.intervene(Intervention(silenced=np.arange(small.descending.start, small.size)))
    assert not line.sense.features(pictures).any()
    line.intervene(Intervention())
    assert before.any() and np.array_equal(line.sense.features(pictures), before)


def test_training_is_the_same_at_any_thread_count(small, tmp_path, monkeypatch):
    weights = []
    for threads in (1, 3):
        monkeypatch.setenv("FRUITFLY_DATA", str(tmp_path / str(threads)))
        monkeypatch.setitem(training.POOR_REGRET, "input", 100)
        weights.append(training.trained(small, Recipe(moves=300), threads, Progress()).weights)
    assert np.array_equal(*weights)


def test_a_poor_ranking_makes_it_try_other_settings(small, own_data):
    off_the_eye = Recipe(moves=600, view=Field(x=60))
    result = training.trained(small, off_the_eye, 2, Progress())
    assert result.tried[0]["kept"] and abs(result.calibration.recipe.view.x) < 5 and result.regret < 2

    hopeless = replace(off_the_eye, dynamics=GlanceDynamics(gains=(0.0,) * 8))
    assert training.trained(small, hopeless, 2, Progress()).poor


def test_the_spike_readout_reads_only_spikes(small, own_data, monkeypatch):
    monkeypatch.setitem(training.POOR_REGRET, "spikes", 100)
    result = training.trained(small, replace(Recipe.default("spikes"), moves=600), 2, Progress())
    features = catalogue.build(small, "glance", result, 1).sense.features(unlabelled_views(9, 8))
    assert set(np.unique(features)) == {0, 1}
    assert result.curve[-1]["r2"] > 0.2


def test_a_dead_readout_gains_nothing_from_the_order_of_options():
    assert judge(np.zeros((1, 3)), np.array([[9.0, 3.0, 0.0]])) == (5.0, 0.0)


def test_the_rival_gets_the_same_pieces_and_keeps_pace(small):
    line, kinds = HumanLine(catalogue.build(small, "dellacherie", None, 1)), Counter()
    line.start(Game(3))
    for _ in range(4):
        for _ in range(25):
            line.advance(1)
        assert (line.fly.game.pieces, line.fly.game.kind) == (line.game.pieces + 1, line.game.next_kind)
        kinds[line.game.kind] += 1
        line.press(Key.hard_drop)
    assert len(kinds) == 4
