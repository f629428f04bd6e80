"""The lines `human` and `duel`: a person at the keyboard, beside a fly that gets the same pieces."""

from fruitfly.lines.person import PersonLine
from fruitfly.lines.spec import LineSpec
from fruitfly.tasks.tetris.environment import ACTION_OF, TetrisObservation
from fruitfly.tasks.tetris.pilot_rules import LOOK_TICKS, LOOKS_A_ROW
from fruitfly.tetris.moves import Key


class HumanLine(PersonLine[TetrisObservation, int]):
    def act(self, observation: TetrisObservation) -> int:
        return ACTION_OF[Key(self.tapped.popleft()) if self.tapped else None]


HUMAN = LineSpec(
    name="human",
    title="you against glance",
    about="You and the fly get the same pieces. Arrows move and turn; Space drops.",
    build=lambda setup, learned: HumanLine(),
    rules={"gravity": 30},
    rival="glance",
)

DUEL = LineSpec(
    name="duel",
    title="you against pilot",
    about="You and the fly get the same pieces, under the same gravity. Arrows move and turn; Space drops.",
    build=lambda setup, learned: HumanLine(),
    rules={"gravity": LOOKS_A_ROW * LOOK_TICKS},  # a person's step is one tick
    rival="pilot",
)
