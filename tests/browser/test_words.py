import json
import re

import pytest

from fruitfly.lab import lesions, provenance, statistics
from fruitfly.lab.activation import records as activation
from fruitfly.lab.controls import CONTROLS
from fruitfly.lab.diagnosis import verdict
from fruitfly.tasks.forage import reflex
from fruitfly.tasks.registry import all_tasks
from tests.helpers import (
    ROOT,
)


def words(folder):
    return [json.loads((folder / f"{name}.json").read_text("utf-8")) for name in ("en", "zh")]


def fields(texts):
    return {key: set(re.findall(r"{\w+}", text)) for key, text in texts.items()}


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
