"""The lines that run the whole brain."""

import numpy as np
import pytest

from fruitfly.brain.model import Intervention
from fruitfly.connectome.selection import select
from fruitfly.lab.practice import Practice
from fruitfly.limits import MAX_SEED
from fruitfly.lines.setup import Setup
from fruitfly.progress import Progress
from fruitfly.storage import digest
from tests.helpers import FORAGE, Player

DQN = FORAGE.line("dqn")
OPTIONS = {"examples": 12_000}


@pytest.fixture(scope="module")
def player(small):
    def make(line, threads=2, bypass=None, **options):
        learned = FORAGE.line(line).trained(Setup(small, OPTIONS | options, threads=2, bypass=bypass), Progress())
        return Player(FORAGE, line, small, learned, threads, **options)

    return make


def food(player):
    return np.mean([player.played(seed, 900).eaten for seed in range(4)])


def scenes(player, watched=False):
    episode, found = player.begin(7, 120), []
    while not episode.over:
        episode.advance(1)
        found.append(episode.environment.scene())
        if watched:
            assert player.line.activity([0], sampled=len(found) % 50 > 25) and player.line.explain().lifts
    return found


@pytest.mark.parametrize("line", ["imitation", "glance"])
def test_it_finds_food_through_the_brain_and_only_so(player, small, line):
    fly = player(line)
    seeing = food(fly)
    assert seeing > 0.4 * food(Player(FORAGE, "rule", small))
    for damage in (Intervention.blindness(small), Intervention(silenced=select(small, "descending"))):
        fly.line.intervene(damage)
        assert food(fly) < 0.25 * seeing


def test_light_steers_through_the_optic_lobes(player, small):
    """So small an eye carries too little for good play, so this looks at the turn itself."""
    line = player("imitation", sense="light").line

    def contrast():
        turns = []
        for bearing in (-1.0, 1.0):
            observation = {"bearing": bearing, "rays": np.zeros(24, np.float32)}
            line.start(0, observation)
            turns.append(np.mean([line.act(observation)[0] for _ in range(100)]))
        return turns[1] - turns[0]

    assert contrast() > 0.5
    line.intervene(Intervention(silenced=select(small, "lamina, medulla")))
    assert abs(contrast()) < 0.1


@pytest.mark.parametrize("line", ["imitation", "glance"])
def test_neither_threads_nor_watching_change_a_game(player, line):
    fly = player(line)
    assert scenes(fly) == scenes(fly, watched=True) == scenes(player(line, threads=1))


def test_training_does_not_depend_on_threads(small):
    spec = FORAGE.line("imitation")
    setups = (spec.completed(Setup(small, {"examples": 5_000}, threads=threads)) for threads in (1, 2))
    one, two = ([*spec.train(setup, Progress())][-1].fingerprint for setup in setups)
    assert one == two


def test_imitation_drives_the_named_cells_and_reads_only_dns(player, small):
    ports = player("imitation").line.ports()
    assert sorted(ports.inputs) == select(small, "LC10a, LPLC2, LC4").tolist()
    assert set(ports.outputs) <= set(select(small, "descending"))
    assert set(player("imitation", sense="light").line.ports().inputs) == set(select(small, "photoreceptors"))


def test_the_published_readout_needs_no_cell_but_those_that_it_stimulates(player, small):
    control = player("imitation", bypass="stimulated-cells")
    inputs = select(small, "LC10a, LPLC2, LC4")
    control.line.intervene(Intervention(silenced=np.setdiff1d(np.arange(small.size), inputs)))
    assert food(control) > 0.4 * food(Player(FORAGE, "rule", small))


def test_covering_one_eye_takes_that_sides_currents_away(player, small):
    line, observation = player("imitation").line, {"bearing": -1.0, "rays": np.full(24, 0.8, np.float32)}
    line.intervene(Intervention(covered=select(small, "photoreceptors L")))
    line.start(0, observation)
    line.act(observation)
    assert [sense.value > 0 for sense in line.activity([], False).senses] == [False, False, False, True]


def test_dqn_learns_from_reward_and_a_resumed_run_equals_an_unbroken_one(own_data, small):
    setup = Setup(small, threads=1)
    unbroken, broken = (Practice.new(FORAGE, DQN, setup, Progress()) for _ in range(2))
    before = food(Player(FORAGE, "dqn", small, unbroken.checkpoint()))
    unbroken.train(3, Progress())

    broken.keep_as("broken")
    broken.train(2, Progress())
    abandoned, saved = broken.begin_game(), digest(*broken.checkpoint().arrays.values())
    for _ in range(600):
        abandoned.advance(1)
    assert digest(*broken.checkpoint().arrays.values()) == saved  # though it has been learning as it played
    resumed = Practice.load(FORAGE, DQN, setup, "broken")
    resumed.train(3, Progress())
    assert resumed.games == unbroken.games and resumed.checkpoint().fingerprint == unbroken.checkpoint().fingerprint

    unbroken.train(25, Progress())
    assert food(Player(FORAGE, "dqn", small, unbroken.checkpoint())) > before + 2
    seeds = {game["seed"] for game in unbroken.games}
    assert len(seeds) == 25 and min(seeds) > MAX_SEED
