from hypothesis import given
from hypothesis import strategies as st

from fruitfly.limits import MAX_SEED, MAX_TRAINING_SEED
from fruitfly.lines.seeds import Purpose, private_seed

keys = st.tuples(st.sampled_from(Purpose), st.integers(0, MAX_TRAINING_SEED), st.integers(0, 2**32 - 1))


@given(keys, keys)
def test_training_seeds_never_meet_each_other_or_evaluation_seeds(one, other):
    assert private_seed(*one) > MAX_SEED
    assert (private_seed(*one) == private_seed(*other)) == (one == other)
