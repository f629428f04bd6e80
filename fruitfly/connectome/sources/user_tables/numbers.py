"""Whole numbers and ids as spreadsheets write them, and the signs that a spreadsheet has rounded an id."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np

from fruitfly.errors import FruitFlyError
from fruitfly.spreadsheets import SPREADSHEET_DIGITS

_WITH_ZEROS = re.compile(r"([-+]?\d+)(?:[.,]0*)?")
_IN_THOUSANDS = re.compile(r"([-+]?[1-9]\d{0,2}(?:([,.'’\s])\d{3})(?:\2\d{3})*)(?:(?!\2)[.,]0+)?")
_DECIMAL = re.compile(r"[-+]?\d+(\.\d*)?")
_SCIENTIFIC = re.compile(r"[-+]?\d+([.,]\d*)?[eE][-+]?\d{1,2}")
_LONGEST = 40  # characters
_EXACT_IN_A_FLOAT = 2**53
_MENDING = "Download the file again, and do not save it from a spreadsheet unless that column was opened as text."


def _whole(text: str, decimal_marks: str) -> int | None:
    """One of `decimal_marks` is never taken to part thousands."""
    if text.isdecimal():
        return int(text) if len(text) < _LONGEST else None
    if (grouped := _IN_THOUSANDS.fullmatch(text)) and grouped[2] not in decimal_marks:
        return int(grouped[1].replace(grouped[2], ""))
    return int(plain[1]) if len(text) < _LONGEST and (plain := _WITH_ZEROS.fullmatch(text)) else None


def _all_have_three_zeros(texts: Sequence[str]) -> bool:
    """Then 5.000 and 5,000 are five."""
    return all(text[-4:] in (".000", ",000") for text in texts)


def counts(texts: Sequence[str], where: str, decimal_mark: str = ".") -> np.ndarray:
    marks, found = ".," if _all_have_three_zeros(texts) else decimal_mark, []
    for text in (text.replace("−", "-") for text in texts):
        value = float(text.replace(",", ".")) if _SCIENTIFIC.fullmatch(text) else _whole(text, marks)
        if value is None or value % 1:
            raise FruitFlyError(f"{where}: {text[:40]!r} is not a whole number.")
        found.append(value)
    return np.array(found, float).clip(-(2**31), 2**31).astype(np.int64)


def pointed(text: str, decimal_mark: str) -> str:
    """A number that may have decimals, as Python writes one."""
    text = unicodedata.normalize("NFKC", text).replace("−", "-")
    if (
        (grouped := _IN_THOUSANDS.match(text))
        and grouped[2] != decimal_mark
        and not text[grouped.end(1) :][:1].isdigit()
    ):
        text = text.replace(grouped[2], "")
    return text.replace(",", ".")


def decimals(texts: Sequence[str]) -> np.ndarray:
    """Of `pointed` texts. NaN for what is no number."""
    return np.array([float(text) if _DECIMAL.fullmatch(text) else np.nan for text in texts])


def are_names(texts: Sequence[str]) -> bool:
    """Whether a column of ids holds words, such as AVAL, and not numbers."""
    return 2 * sum(text[:1].isalpha() for text in texts) > len(texts)


def ids(texts: Sequence[str], where: str) -> np.ndarray:
    texts = [text.strip("'=\"") for text in texts]  # as people protect a long id from a spreadsheet
    marks = ".," if _all_have_three_zeros(texts) else ""
    found = [_whole(text, marks) for text in texts]
    for text, value in zip(texts, found, strict=True):
        if value is None and _SCIENTIFIC.fullmatch(text):
            raise FruitFlyError(f"{where}: the id {text} has been rounded, so its cell is unknown. {_MENDING}")
        if value is None or not 0 <= value < 2**63:
            raise FruitFlyError(f"{where}: {text[:40]!r} is not an id." if text else f"{where}: a row has no id.")
    numbers = np.array(found, np.int64)
    long = numbers[numbers > _EXACT_IN_A_FLOAT]
    through_a_float = len(long) > 3 and (long.astype(float).astype(np.int64) == long).all()
    if len(long) and (through_a_float or (long % _last_place_kept(long) == 0).all()):
        raise FruitFlyError(f"{where}: ids such as {long[0]} have been rounded, so their cells are unknown. {_MENDING}")
    return numbers


def refuse_rounded(unknown: np.ndarray, known: np.ndarray, where: str) -> None:
    """For a table in which only some ids were rounded: each then lies beside a known one, and ends in zeros."""
    place = _last_place_kept(unknown)
    for suspect, step in zip(*(part[(place > 1) & (unknown % place == 0)] for part in (unknown, place)), strict=True):
        if (abs(known - suspect) < step).any():
            raise FruitFlyError(f"{where}: the id {suspect} has been rounded, so its cell is unknown. {_MENDING}")


def _last_place_kept(numbers: np.ndarray) -> np.ndarray:
    """1 for a number of up to 15 digits, 10 for one of 16, and so on."""
    return 10 ** np.searchsorted(10 ** np.arange(SPREADSHEET_DIGITS, 19), numbers, "right")
