import ast
import json
import re

import numpy as np
import pytest

from fruitfly.lab import lesions, provenance, statistics
from fruitfly.lab.activation import records as activation
from fruitfly.lab.controls import CONTROLS
from fruitfly.lab.diagnosis import verdict
from fruitfly.lab.intervals import Interval
from fruitfly.rounding import p_text
from fruitfly.tasks.forage import reflex
from fruitfly.tasks.registry import all_tasks
from tests.helpers import ROOT

ERRORS = json.loads((ROOT / "static" / "locales" / "errors.json").read_text("utf-8"))


def words(folder):
    return [json.loads((folder / f"{name}.json").read_text("utf-8")) for name in ("en", "zh")]


def fields(texts):
    return {key: set(re.findall(r"{(\w+)", text)) for key, text in texts.items()}


def prefixed(**groups):
    return {f"{prefix}.{key}": text for prefix, texts in groups.items() for key, text in texts.items()}


def declared_by(task):
    """The sentences whose English comes from the server."""
    return {"title": task.title} | prefixed(
        line={line.name: line.title for line in task.lines},
        about={line.name: line.about for line in task.lines},
        curve={line.name: line.curve.says for line in task.lines if line.curve},
        option={name: option.title for name, option in task.options.items()},
        help={name: option.help for name, option in task.options.items()},
        measure={task.length: ""} | {measure.name: measure.title for measure in task.measures},
        key={button.name: button.title for button in task.buttons},
        engineered=task.engineered,
        caveat=reflex.CAVEATS if task.name == "forage" else {},
    )


@pytest.mark.parametrize("task", all_tasks(), ids=lambda task: task.name)
def test_every_sentence_is_translated(task):
    (english, chinese), (own_english, own_chinese) = words(ROOT / "static" / "locales"), words(task.view_folder)
    shared = prefixed(
        measured=provenance.MEASURED,
        engineered=provenance.ENGINEERED,
        paired=statistics.VERDICTS,
        verdict=verdict.SENTENCES,
        note=activation.SENTENCES,
        lesion=lesions.SENTENCES,
        control={name: control.title for name, control in CONTROLS.items()},
    )
    wanted = fields(shared | english | declared_by(task) | own_english)
    assert {key: fields(chinese | own_chinese).get(key) for key in wanted} == wanted
    assert own_chinese.keys() <= wanted.keys()


def sentences_of(text):
    """Of a string in the source, with {} for each value."""
    parts = text.values if isinstance(text, ast.JoinedStr) else [text]
    return re.split(
        r"(?<=\.) (?=[A-Z])", "".join(part.value if isinstance(part, ast.Constant) else "{}" for part in parts)
    )


def test_every_refusal_of_the_server_has_words_for_the_page():
    worded = {re.sub(r"{\w+}", "{}", template) for template in ERRORS}
    modules = [path for path in (ROOT / "server").rglob("*.py") if path.name != "serve.py"]
    raised = [
        node.exc for path in modules for node in ast.walk(ast.parse(path.read_text())) if isinstance(node, ast.Raise)
    ]
    texts = [
        call.args[0]
        for call in raised
        if isinstance(call, ast.Call) and isinstance(call.args[0], ast.Constant | ast.JoinedStr)
    ]
    assert len(texts) > 20
    assert {sentence for text in texts for sentence in sentences_of(text)} <= worded
    assert all(set().union(*fields(words).values()) <= fields({0: template})[0] for template, words in ERRORS.items())


def test_the_page_has_words_only_for_what_the_server_still_says():
    modules = [path for folder in ("fruitfly", "server") for path in (ROOT / folder).rglob("*.py")]
    nodes = (node for path in modules for node in ast.walk(ast.parse(path.read_text("utf-8"))))
    source = "\n".join(node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str))
    longest_parts = {max(re.split(r"{\w+}", template), key=len) for template in ERRORS}
    assert {part for part in longest_parts if part.strip() not in source} == {": Input should "}  # pydantic's words


def test_the_page_rounds_as_a_report_does(visit):
    rng = np.random.default_rng(0)
    halves = rng.integers(-400, 400, (300, 2)) / 2.0 ** rng.integers(0, 8, (300, 1))
    bounds = np.sort(np.vstack([[[1.5, 2.5]], halves, rng.normal(0, 30, (100, 2))])).tolist()
    cases = [(Interval(mean=(low + high) / 2, low=low, high=high), k % 3) for k, (low, high) in enumerate(bounds)]
    chances = [0.125, 0.05, 1, 0.0009, *rng.random(50) ** 4]
    in_the_page = """async ([cases, chances]) => {
        const { intervalText, pText } = await import("/static/js/format.js");
        return [cases.map((each) => intervalText(...each).join(" ").replaceAll("−", "-")), chances.map(pText)];
    }"""
    intervals, ps = visit().evaluate(in_the_page, [[[dict(each), digits] for each, digits in cases], chances])
    assert intervals == [each.text(digits) for each, digits in cases] and intervals[0] == "2.0 [1.5, 2.5]"
    assert ps == [p_text(p) for p in chances]
