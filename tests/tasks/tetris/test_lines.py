from dataclasses import replace

import numpy as np
import pytest

from fruitfly.brain.calibration import GlanceDynamics
from fruitfly.brain.model import Intervention
from fruitfly.connectome.store import load_brain
from fruitfly.eye.retina import Field
from fruitfly.lines.setup import Setup
from fruitfly.lines.vision import Recipe
from fruitfly.progress import Progress
from fruitfly.tasks.tetris import training
from fruitfly.tasks.tetris.glance import GLANCE
from fruitfly.tasks.tetris.pictures import views
from fruitfly.tasks.tetris.teacher import unlabelled_views
from tests.helpers import (
    TETRIS,
    Player,
    code_blocks,
)
from tests.tetris.test_rules import drawn


def trained(graph, threads=2, **options):
    return GLANCE.trained(Setup(graph, options, threads=threads), Progress())


def test_the_full_size_standin_clears_lines_and_runs_the_documented_example(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("FRUITFLY_DATA", str(tmp_path))
    graph = load_brain()
    assert (graph.size, graph.summary.layers["descending"], graph.measured) == (166_700, 1_314, False)
    assert graph.fingerprint == "328558d30fe00469", "users' checkpoints name the stand-in by this"
    assert graph.summary.edges == pytest.approx(25.6e6, rel=0.01)
    assert (graph.cells.sign < 0).mean() == pytest.approx(0.35, abs=0.02)
    assert Player(TETRIS, "glance", graph, trained(graph, examples=1_000)).played().lines >= 18
    pure = Player(TETRIS, "pure", graph).begin()
    while not pure.over:
        pure.advance(1)
    assert set(pure.pressed) == {"left", "right", "rotate", "hard_drop"}

    exec("\n".join(code_blocks("extending.md", "python")[1:]), {})
    assert int(capsys.readouterr().out.split()[0]) > 0


def test_a_view():
    picture = views(drawn("#.........", "###......."), [drawn(".##.......", ".##.......", "..........")])[0]
    rows = ["2.....", "1.....", "1.....", "1.22..", "1122..", "1111..", "111111"]
    assert (2 * picture[::-1]).tolist() == [[int(c) for c in row.replace(".", "0")] for row in rows]


def test_glance_plays_and_collapses_when_blind(small, fly):
    player = Player(TETRIS, "glance", small, fly)
    assert np.mean([player.played(seed).lines for seed in range(5, 13)]) >= 18
    for lesion in (Intervention.blindness, Intervention.silence):
        player.line.intervene(lesion(small))
        assert player.played().board == Player(TETRIS, "random", small).played().board


def test_stepping_and_watching_change_nothing(small, fly):
    for name, learned in (("glance", fly), ("pure", None)):
        quick, slow = (Player(TETRIS, name, small, learned, threads) for threads in (1, 3))
        episode = slow.begin(cap=6)
        while not episode.over:
            episode.advance(1)
            slow.line.activity([0, small.size - 1], sampled=episode.environment.game.pieces % 2 == 0)
            slow.line.plan(hurried=False)
        assert quick.played(cap=6).board == episode.environment.game.board


def test_a_glance_stepped_through_the_whole_brain_gives_the_same_score(small, fly):
    line = Player(TETRIS, "glance", small, fly).begin().line
    for picture, score in zip(views(0, line.places), line.scores, strict=True):
        glancer, received = line.vision.glancer, []
        for _ in glancer.ticks(line.vision.retina.see(picture)):
            received += glancer.brain.received[small.descending].tolist()
        assert (np.array(received)[line.vision.channels] * fly.arrays["weights"]).sum() == score
    assert len(set(line.scores)) > 1


def test_undoing_an_intervention_restores_every_answer(small, fly):
    line, pictures = Player(TETRIS, "glance", small, fly).line, unlabelled_views(9, 8)
    before = line.vision.features(pictures)
    line.intervene(Intervention(silenced=np.arange(small.descending.start, small.size)))
    assert not line.vision.features(pictures).any()
    line.intervene(Intervention())
    assert before.any() and np.array_equal(line.vision.features(pictures), before)


def test_training_is_the_same_at_any_thread_count(small, monkeypatch):
    monkeypatch.setitem(training.POOR_REGRET, "input", 100)
    alone, together = ([*training.train_by(Recipe(moves=300), small, n, Progress())][-1] for n in (1, 3))
    assert alone.fingerprint == together.fingerprint


def test_a_poor_ranking_makes_it_try_other_settings(small):
    off_the_eye = Recipe(moves=600, view=Field(x=60))
    *_, result = training.train_by(off_the_eye, small, 2, Progress())
    assert result.training.tried[0].kept and abs(result.header["recipe"]["view"]["x"]) < 5
    assert result.training.curve[-1]["regret"] < 2

    *_, hopeless = training.train_by(
        replace(off_the_eye, dynamics=GlanceDynamics(gains=(0.0,) * 8)), small, 2, Progress()
    )
    assert hopeless.training.poor


def test_the_spike_readout_reads_only_spikes(small, own_data, monkeypatch):
    monkeypatch.setitem(training.POOR_REGRET, "spikes", 100)
    result = trained(small, readout="spikes", examples=600)
    features = Player(TETRIS, "glance", small, result).line.vision.features(unlabelled_views(9, 8))
    assert set(np.unique(features)) == {0, 1}
    assert result.training.curve[-1]["r2"] > 0.2


def test_keys_are_counted_and_a_low_board_is_harder(small):
    measures = Player(TETRIS, "dellacherie", small).begin(cap=100).finish()
    assert measures["lines"] > 35 and 300 < measures["keys"] < 600
    assert Player(TETRIS, "dellacherie", small, rows=6, pieces="uniform").played(cap=1_000).topped_out
