"""Reads JSON Lines files of utterances."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ValidationError

from voice_intent.errors import InputError
from voice_intent.files import read_text

AnyCase = BeforeValidator(lambda word: word.strip().lower() if isinstance(word, str) else word)


class Row(BaseModel):
    text: str
    state: Annotated[Literal['ground', 'air'], AnyCase] = 'ground'


RowModel = TypeVar('RowModel', bound=BaseModel)


def read_rows(path: Path, model: type[RowModel]) -> list[RowModel]:
    """Read every row before any is used, so that a bad one is reported at once, by its line."""
    return list(_rows(path, model))


def _rows(path: Path, model: type[RowModel]) -> Iterator[RowModel]:
    # Not splitlines, which also splits at separators that may stand inside a JSON string.
    for number, line in enumerate(read_text(path).split('\n'), start=1):
        if line.strip():
            try:
                yield model.model_validate_json(line)
            except ValidationError as error:
                raise InputError.from_validation(f'{path}, line {number}', error) from None
