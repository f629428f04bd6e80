import importlib
import sys

import pytest

from fruitfly.code_digest import _imports, _source
from fruitfly.errors import FruitFlyError
from fruitfly.lines.options import Option
from fruitfly.lines.setup import Setup
from fruitfly.progress import Progress

LINE = """
import numpy as np
from fruitfly.lines.learned import Learned
from fruitfly.lines.options import Option
from fruitfly.lines.spec import LineSpec
from own.recipe import WEIGHT

def train(setup, progress):
    yield Learned({}, {"weights": np.array([WEIGHT * setup.options["scale"]])})

SPEC = LineSpec("own", "", "", None, train=train, options=(Option(name="scale", title="", help="", default=1),))
"""


def test_a_cached_readout_is_kept_until_its_options_or_any_of_its_code_change(
    circuit80, own_data, tmp_path, monkeypatch
):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    (tmp_path / "own").mkdir()
    (tmp_path / "own" / "line.py").write_text(LINE)

    def launch(weight, **options):
        """Returns the weight, and whether it was trained just now."""
        (tmp_path / "own" / "recipe.py").write_text(f"WEIGHT = {weight}")
        for name in ("own.line", "own.recipe"):
            sys.modules.pop(name, None)
        _source.cache_clear(), _imports.cache_clear(), importlib.invalidate_caches()
        stages = []
        learned = importlib.import_module("own.line").SPEC.trained(Setup(circuit80, options), Progress(), stages.append)
        return learned.arrays["weights"][0], bool(stages)

    assert [launch(2), launch(2), launch(3), launch(3, scale=5)] == [(2, True), (2, False), (3, True), (15, True)]


@pytest.mark.parametrize(
    ("declared", "typed", "refused"),
    [
        ({"default": "bag", "choices": ("bag", "uniform")}, {" Uniform ": "uniform"}, ["fair", 3]),
        ({"default": 8, "choices": (8, 32)}, {"32": 32, 8.0: 8}, ["16", 8.5, [8]]),
        ({"default": 0.1, "bounds": (0, 0.4)}, {" 0.4": 0.4, 0: 0.0}, ["nan", float("inf"), -0.1, "much"]),
        ({"default": False}, {"True": True, "off": False}, ["perhaps"]),
    ],
)
def test_options_as_people_type_them(declared, typed, refused):
    option = Option(name="setting", title="", help="", **declared)
    assert {given: option.parse(given) for given in typed} == typed
    for given in refused:
        with pytest.raises(FruitFlyError, match="setting must be"):
            option.parse(given)
