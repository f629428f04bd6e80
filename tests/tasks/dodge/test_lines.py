import numpy as np
import pytest

from fruitfly.arrays import aligned
from fruitfly.brain.model import Intervention
from fruitfly.connectome.circuit import cut
from fruitfly.lines.setup import Setup
from fruitfly.progress import Progress
from fruitfly.tasks.dodge import cards
from fruitfly.tasks.dodge.controller import Controller, trial
from fruitfly.tasks.dodge.pictures import view
from fruitfly.tasks.dodge.sky import Sky
from fruitfly.tasks.episode import finishing
from tests.helpers import DODGE, Player

CEM, GLANCE = DODGE.line("cem"), DODGE.line("glance")


def trained(spec, graph, threads=2, seed=0, **options):
    return list(spec.train(spec.completed(Setup(graph, options, seed, threads)), Progress()))


def scenes(player, seed, watched=False):
    episode, found = player.begin(seed, 900), []
    while not episode.over:
        episode.advance(1)
        found.append(episode.environment.scene())
        if watched:
            player.line.activity([0], sampled=len(found) % 50 > 25)
            player.line.explain()
    return found


def lifetime(player):
    games = [player.begin(seed, 3_000) for seed in range(9)]
    if player.spec.games_at_once > 1:
        return np.mean([episode.environment.game.frames for episode in finishing(games, Progress())])
    return np.mean([player.played(seed, 3_000).frames for seed in range(9)])


@pytest.fixture(scope="module")
def glancer(small):
    return GLANCE.trained(Setup(small, {"examples": 12_000}, threads=2), Progress())


def test_cem_outlives_an_idle_fly_and_needs_its_senses(circuit80, dodger):
    cem, idle = Player(DODGE, "cem", circuit80, dodger), lifetime(Player(DODGE, "idle", circuit80))
    assert dodger.arrays["weights"].shape == (320,)
    assert lifetime(cem) > 3.3 * idle
    cem.line.intervene(Intervention.blindness(circuit80))
    assert lifetime(cem) < 2 * idle


def test_cem_wins_the_arcade(circuit80, dodger):
    episode = Player(DODGE, "cem", circuit80, dodger, mode="arcade").begin(0, 30_000)
    assert episode.finish()["bosses"] == 3


@pytest.mark.parametrize("mode", ["scored", "arcade"])
def test_a_silenced_fly_is_an_idle_one_frame_for_frame(mode, circuit80, dodger, small, glancer):
    for name, graph, learned in (("cem", circuit80, dodger), ("glance", small, glancer)):
        player = Player(DODGE, name, graph, learned, mode=mode)
        player.line.intervene(Intervention.silence(graph))
        for seed in range(3):
            assert scenes(player, seed) == scenes(Player(DODGE, "idle", graph, mode=mode), seed)


def test_a_silenced_circuit_still_senses(circuit80, dodger):
    player = Player(DODGE, "cem", circuit80, dodger)
    player.line.intervene(Intervention.silence(circuit80))
    episode = player.begin(0, 7_200)
    while not episode.over:
        episode.advance(1)
    activity = player.line.activity([], sampled=False)
    assert [sense.cells for sense in activity.senses] == ["LC4", "LC11", "LC9", "LC15", "LC16", "LC17", "LC21", "LPLC2"]
    assert max(sense.value for sense in activity.senses[:4]) > 0.4
    assert not activity.levels.any() and not episode.pressed


@pytest.mark.parametrize(
    ("bullet", "sense"), [((0, -20, 0, 2), 0), ((-20, 0, 2, 0), 1), ((20, 0, -2, 0), 2), ((0, 20, 0, -2), 3)]
)
def test_a_threat_is_felt_on_its_own_side(bullet, sense, circuit80, dodger):
    player = Player(DODGE, "cem", circuit80, dodger)
    observation = player.begin().observation | {"count": 1}
    observation["bullets"][0] = np.add(bullet, (230, 500, 0, 0))
    player.line.act(observation)
    values = [sense.value for sense in player.line.activity([], sampled=False).senses]
    assert values[:4] == [0.7 * (k == sense) for k in range(4)] and values[6:] == [0.5, 0.86]


def test_cem_is_reproducible_at_any_thread_count_and_plays_from_its_first_generation(circuit80):
    alone, together, other = (trained(CEM, circuit80, *how, generations=6) for how in ((1, 0), (3, 0), (1, 1)))
    assert [stage.header["curve"][-1]["generation"] for stage in alone] == [1, 5, 6]
    assert alone[-1].fingerprint == together[-1].fingerprint != other[-1].fingerprint


def test_training_plays_the_same_game_as_the_environment(circuit80, dodger):
    controller = Controller.of(CEM.completed(Setup(circuit80)))
    weights = np.random.default_rng(0).normal(size=(32, 320))
    weights[17] = dodger.arrays["weights"]
    controller.use(weights)
    sky = Sky.empty(cards.scored_script(2, np.arange(1_500))[2])
    trial(controller, sky, 1_500, aligned((3, 32), np.float32))
    game = Player(DODGE, "cem", circuit80, dodger).played(2, 1_500)
    assert game.frames == 1_500 and np.array_equal(game.fly, sky.flies[:, 17])


@pytest.mark.parametrize("options", [{"senses": 32}, {"hebbian": True}])
def test_the_variants_learn_and_differ(options, circuit80, dodger):
    curve = trained(CEM, circuit80, generations=40, **options)[-1].header["curve"]
    assert curve[-1]["unhit"] > curve[0]["unhit"] + 0.25
    plain, variant = (Player(DODGE, "cem", circuit80, dodger, **chosen) for chosen in ({}, options))
    assert scenes(variant, 0) == scenes(variant, 0) != scenes(plain, 0)


def test_cem_runs_on_the_smallest_cut(small):
    tiny_circuit = cut(small, 10, "ten", Progress())
    player = Player(DODGE, "cem", tiny_circuit, trained(CEM, tiny_circuit, generations=2)[-1])
    assert scenes(player, 0, watched=True)[-1].fly != (230, 500)


def test_a_picture_shows_where_a_bullet_has_been_and_not_where_it_will_be():
    picture = view(np.float32([8, 300]), np.float32([[24, 292, 0, 2]]))
    assert np.unravel_index(picture.argmax(), picture.shape) == (4, 5)
    assert picture[5, 5] > 2 * picture[3, 5] and picture[0, 0] > 0.5 > 0.01 > picture[0, 1]


def test_glance_outlives_an_idle_fly_and_needs_its_eyes(small, glancer):
    player, idle = Player(DODGE, "glance", small, glancer), lifetime(Player(DODGE, "idle", small))
    assert lifetime(player) > 2 * idle
    player.line.intervene(Intervention.blindness(small))
    assert lifetime(player) < 1.5 * idle


def test_games_side_by_side_equal_games_alone_and_watched(small, glancer, circuit80, dodger):
    player = Player(DODGE, "glance", small, glancer)
    together = {e.seed: e.environment.scene() for e in finishing([player.begin(k, 900) for k in range(3)], Progress())}
    assert together[1] == scenes(Player(DODGE, "glance", small, glancer, threads=1), 1, watched=True)[-1]
    cem = Player(DODGE, "cem", circuit80, dodger)
    assert scenes(cem, 1) == scenes(cem, 1, watched=True)


def test_glance_trains_alike_at_any_thread_count(small):
    alone, together = (trained(GLANCE, small, threads, examples=4_000)[-1] for threads in (1, 3))
    assert alone.fingerprint == together.fingerprint
