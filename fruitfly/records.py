"""The base of everything that is written as JSON: states, scenes, results and manifests."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, PlainSerializer


class Record(BaseModel):
    model_config = ConfigDict(frozen=True)


BodyId = Annotated[int, PlainSerializer(str, return_type=str, when_used="json")]
"""A string in JSON, because JavaScript would round a long one."""
