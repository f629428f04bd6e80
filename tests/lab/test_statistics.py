import numpy as np
import pytest
from scipy import stats

from fruitfly.lab.experiment import Condition
from fruitfly.lab.intervals import interval, p_value
from fruitfly.lab.outcomes import Outcome
from fruitfly.lab.statistics import summarise
from tests.helpers import TETRIS

SCORES = {
    "normal": lambda rng, shape: rng.normal(size=shape),
    "skewed": lambda rng, shape: rng.exponential(30, shape),
    "mostly zero": lambda rng, shape: rng.poisson(0.4, shape),
    "capped": lambda rng, shape: np.minimum(rng.exponential(300, shape), 158).round(),
}


def compared(intact, other, capped):
    outcomes = [
        Outcome(
            Condition("glance", control, 0), seed, {"lines": n, "score": n, "pieces": 9, "topped_out": 0}, 0, capped, ""
        )
        for control, scores in (("intact", intact), ("pixels", other))
        for seed, n in enumerate(scores)
    ]
    return summarise(outcomes, TETRIS.measures)[1].against_intact


def test_one_training_gets_scipys_paired_t_test():
    differences = np.random.default_rng(0).normal(1, 2, (1, 7))
    test, ours = stats.ttest_1samp(differences[0], 0), interval(differences)
    assert (ours.low, ours.high) == pytest.approx(tuple(test.confidence_interval()), abs=1e-5)
    assert p_value(differences) == pytest.approx(test.pvalue)


@pytest.mark.parametrize("games", [2, 4, 8])
@pytest.mark.parametrize("trainings", [1, 2, 5])
@pytest.mark.parametrize("scores", SCORES)
def test_a_true_zero_is_excluded_no_more_than_one_time_in_twenty(scores, trainings, games):
    """Two equal players. With several trainings, each one's luck also scales all of its games."""
    rng, excluded, trials = np.random.default_rng(0), 0, 1_000
    for _ in range(trials):
        luck = rng.lognormal(0, 0.5, (2, trainings, 1)) if trainings > 1 else 1
        ours, theirs = SCORES[scores](rng, (2, trainings, games)) * luck
        found = interval(ours - theirs)
        assert found.low is None or found.low < found.high
        excluded += found.low is not None and not found.low < 0 < found.high
    assert excluded / trials < 0.05 + 2 * np.sqrt(0.05 * 0.95 / trials)


@pytest.mark.parametrize("trainings", [1, 3])
def test_a_real_difference_is_found_and_the_p_value_agrees_with_the_interval(trainings):
    tables = np.random.default_rng(0).normal(1.2, 1, (60, trainings, 8))
    clear = [interval(table).low > 0 for table in tables]
    assert clear == [p_value(table) < 0.05 for table in tables] and 0.7 < np.mean(clear) < 1


def test_retraining_widens_the_interval():
    table = np.random.default_rng(0).normal(size=(3, 40))
    assert interval(table).high < 1 and interval(table + [[-5], [0], [5]]).high > 5


def test_equal_differences_have_no_width_so_they_get_the_sign_test():
    assert interval(np.full((1, 4), 3.0)).low is None
    assert [p_value(np.full((1, n), 3.0)) for n in (1, 2, 4, 8)] == [1, 0.5, 0.125, 2**-7]


def test_a_clear_difference_comes_before_the_cap():
    assert compared([4, 5, 3, 4], [0, 1, 0, 0], capped=True).verdict == "worse"
    alike = compared([158, 157, 158, 156], [156, 158, 157, 157], capped=True)
    assert (alike.verdict, alike["lines"].mean) == ("capped", -0.25) and "harder game" in alike.says
    assert compared([4, 9], [0, 1], capped=False).verdict == "unclear"
