"""The names that fly scientists use for cells that the data sets call something else, or split into subtypes."""

_GIANT_FIBRE = ("dnp01", "giant fiber", "giant_fiber")
_MOONWALKER = ("mdn", "dnp50")
_SUGAR = ("sugar/water", "sugar")

KNOWN_NAMES = {
    **dict.fromkeys(("giant fibre", "giant fiber", "gf"), _GIANT_FIBRE),
    **dict.fromkeys(("mdn", "moonwalker"), _MOONWALKER),
    **dict.fromkeys(_SUGAR, _SUGAR),
    **dict.fromkeys(("r1-6", "r1-r6"), ("r1-6", "r1-r6")),
    "mn9": ("mn9", "cb0701"),
    "t4": ("t4", "t4[a-d]", "t4_unclear"),
    "t5": ("t5", "t5[a-d]", "t5_unclear"),
    "hs": ("hs", "hs[enst]"),
    "vs": ("vs", r"vs\d+", r"vst\d", "vsm"),
}
"""Each names the cells whose type or subclass matches one of these regular expressions. All is in lower case."""
