"""Figures as text. Halves round away from zero, as they do in JavaScript, so that the page and a report agree."""

from decimal import ROUND_HALF_UP, Context, Decimal

_LEAST_STEPS = 5  # of the last digit, across an interval
_MOST_EXTRA_DIGITS = 3


def fixed(value: float, digits: int) -> str:
    return f"{Decimal(value).quantize(Decimal(10) ** -digits, ROUND_HALF_UP):zf}"


def p_text(p: float) -> str:
    return "<0.001" if p < 0.001 else f"{Context(2, ROUND_HALF_UP).normalize(Decimal(p)):f}"


def digits_for(width: float, digits: int) -> int:
    """At least `digits`, and more for an interval so narrow that rounding would move it."""
    enough = (n for n in range(digits, digits + _MOST_EXTRA_DIGITS) if not 0 < width * 10**n < _LEAST_STEPS)
    return next(enough, digits + _MOST_EXTRA_DIGITS)
