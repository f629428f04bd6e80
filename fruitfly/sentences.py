"""Findings in words."""

from collections.abc import Mapping
from typing import Any

from fruitfly.records import Record


class Sentence(Record):
    """With its key and its values, so that a page can translate it."""

    key: str
    values: dict[str, str | int | None]
    text: str


def sentence(templates: Mapping[str, str], key: str, **values: Any) -> Sentence:
    shown: dict[str, Any] = {name: f"{v:z.2f}" if isinstance(v, float) else v for name, v in values.items()}
    return Sentence(key=key, values=shown, text=templates[key].format(**shown))
