"""The scored game against its rules, written out plainly, and the arcade around it."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fruitfly.tasks.dodge import arcade, cards
from fruitfly.tasks.dodge.environment import IDLE, Dodge
from fruitfly.tasks.dodge.sky import AIMED, MAX_BULLETS
from tests.helpers import DODGE, Player

FRAMES = np.arange(7_200)
FIRING = np.array([0, 0, 0, 1], np.float32)


def hardness(t):
    return 0.18 + 0.82 * min(t / 3600, 1) ** 1.2


def volleys(script):
    frames, counts = np.unique(script["frame"], return_counts=True)
    return frames.tolist(), counts.tolist(), np.diff(frames).tolist()


@given(st.integers(0, 10**6))
def test_the_cards_keep_to_the_published_numbers(seed):
    card, phase, script = cards.scored_script(seed, FRAMES)
    aimed, bullets = script[script["kind"] == AIMED], script[script["kind"] != AIMED]
    m = np.array([hardness(t) for t in bullets["frame"]])
    frames, counts, waits = volleys(bullets)
    assert card == ("rings", "hail", "spiral")[seed % 3]
    if card == "hail":
        assert len(bullets) == pytest.approx(sum(0.45 * hardness(t) for t in FRAMES), rel=0.08)
        assert abs(bullets["vx"]).max() <= 0.5 and not bullets["y"].any()
        assert ((bullets["vy"] >= 1.299 + 0.5 * m) & (bullets["vy"] <= 1.301 + 2 * m)).all()
    else:
        rings = card == "rings"
        assert waits == [int(max(14, 24 / hardness(t)) if rings else max(4, 4 / hardness(t))) for t in frames[:-1]]
        assert counts == [int(8 + 22 * hardness(t)) if rings else 4 for t in frames]
        np.testing.assert_allclose(np.hypot(bullets["vx"], bullets["vy"]), 1.2 + 1.2 * m, rtol=1e-5)
        np.testing.assert_allclose(bullets["x"], 230 + 160 * np.sin(0.02 * bullets["frame"] + phase), rtol=1e-5)
    frames, _, waits = volleys(aimed)
    assert frames[0] == 600 and waits == [int(60 / hardness(t)) for t in frames[:-1]]
    assert abs(np.arctan2(aimed["vy"], aimed["vx"])).max() <= 0.06
    assert np.array_equal(cards.scored_script(seed, FRAMES[:900])[2], script[script["frame"] < 900])


@settings(max_examples=12)
@given(st.integers(0, 10**6))
def test_a_game_matches_a_plain_transcription(seed):
    rng, game, script = np.random.default_rng(seed), Dodge(), cards.scored_script(seed, FRAMES)[2].tolist()
    game.reset(seed=seed)
    fly, flying, grazed, frame, hit = np.array([230.0, 500.0]), {}, set(), 0, False
    while not hit:
        action = rng.uniform(-1, 1, 4).astype(np.float32)
        fly = np.clip(fly + action[:2] * (3 if action[2] > 0 else 5), 8, [452, 572])
        for number, (_, kind, x, y, vx, vy) in ((k, row) for k, row in enumerate(script[:800]) if row[0] == frame):
            angle = math.atan2(vy, vx) + (math.atan2(fly[1] - y, fly[0] - x) if kind == AIMED else 0)
            flying[number] = [x, y, math.hypot(vx, vy) * math.cos(angle), math.hypot(vx, vy) * math.sin(angle)]
        moved = {k: [x + vx, y + vy, vx, vy] for k, (x, y, vx, vy) in flying.items()}
        flying = {k: bullet for k, bullet in moved.items() if -10 < bullet[0] < 470 and -10 < bullet[1] < 590}
        distances = {k: math.dist(bullet[:2], fly) for k, bullet in flying.items()}
        grazed |= {k for k, distance in distances.items() if distance < 28}
        hit, frame = min(distances.values(), default=99) < 7.5, frame + 1
        observation, reward, terminated, _, _ = game.step(action)
        assert (terminated, reward) == (hit, not hit)
        if frame == 1_200:
            break
    np.testing.assert_allclose(observation["fly"], fly, atol=0.02)
    np.testing.assert_allclose(observation["bullets"][: observation["count"]], list(flying.values()), atol=0.05)
    assert game.measures() == {"frames": frame, "hits": hit, "grazes": len(grazed)}


def test_an_idle_fly_lives_as_long_as_in_the_published_rules(circuit80):
    idle = Player(DODGE, "idle", circuit80)
    assert np.mean([idle.played(seed, 7_200).frames for seed in range(90)]) == pytest.approx(764, rel=0.12)
    episode = idle.begin(0, 50)
    assert episode.finish()["frames"] == 50 and episode.truncated


def test_in_the_arcade_a_fly_respawns_until_its_lives_are_gone():
    game, positions = Dodge(mode="arcade"), set()
    game.reset(seed=0)
    while not game.game.over:
        hits = game.game.hits
        game.step(IDLE + [0, -0.02, 0, 0])
        if game.game.hits > hits and not game.game.over:
            positions.add((game.scene().fly, game.scene().arcade.shield))
    scene = game.scene()
    assert (scene.hits, scene.arcade.phase, scene.arcade.boss_health) == (3, "lost", 1)
    assert positions == {((230, 500), 120)}


def test_shooting_brings_down_three_bosses_and_no_rule_moves_the_fly(monkeypatch):
    monkeypatch.setattr(arcade.Arcade, "take_hit", lambda self: None)
    game, seen, most = Dodge(mode="arcade"), set(), 0
    game.reset(seed=0)
    while not game.game.over:
        most = max(most, game.step(FIRING)[0]["count"])
        seen.add(game.game.card)
    scene = game.scene()
    assert (scene.arcade.phase, scene.arcade.stage, scene.arcade.lives, scene.fly) == ("won", 3, 5, (230, 500))
    assert [report.rounds for report in scene.arcade.reports] == [1, 1, 1]
    assert 30 < sum(report.seconds for report in scene.arcade.reports) < scene.frames / 60
    assert seen == set(cards.CARDS) and 100 < most < 0.7 * MAX_BULLETS
