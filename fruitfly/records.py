"""The base of everything that is written as JSON: states, scenes, results and manifests."""

from typing import Annotated, TypeVar

from pydantic import BaseModel, ConfigDict, PlainSerializer, ValidationError

from fruitfly.errors import FruitFlyError, describe_invalid


class Record(BaseModel):
    model_config = ConfigDict(frozen=True)


BodyId = Annotated[int, PlainSerializer(str, return_type=str, when_used="json")]
"""A string in JSON, because JavaScript would round a long one."""

Made = TypeVar("Made", bound=Record)


def checked(kind: type[Made], **values: object) -> Made:
    """A record of a user's values, or an error that names the wrong one."""
    try:
        return kind.model_validate(values)
    except ValidationError as error:
        raise FruitFlyError(describe_invalid(error.errors())) from error
