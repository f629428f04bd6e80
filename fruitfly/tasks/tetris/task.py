"""What Tetris declares."""

from fruitfly.lines.options import Option
from fruitfly.tasks.task import Button, Measure, Task
from fruitfly.tasks.tetris.classic import CLASSICS
from fruitfly.tasks.tetris.dqn import DQN
from fruitfly.tasks.tetris.environment import Tetris, TetrisScene
from fruitfly.tasks.tetris.glance import GLANCE
from fruitfly.tasks.tetris.human import DUEL, HUMAN
from fruitfly.tasks.tetris.pilot import PILOT, PilotPlan
from fruitfly.tasks.tetris.placing import PlacingPlan
from fruitfly.tasks.tetris.plastic import PLASTIC
from fruitfly.tasks.tetris.pure import PURE
from fruitfly.tetris.board import HEIGHT

TASK = Task(
    name="tetris",
    title="Tetris",
    environment=Tetris,
    scene=TetrisScene,
    plans=(PlacingPlan, PilotPlan),
    lines=(GLANCE, PILOT, PURE, PLASTIC, DQN, *CLASSICS, DUEL, HUMAN),
    opening_line=PILOT.name,
    measures=(
        Measure(name="lines", title="lines"),
        Measure(name="score", title="score"),
        Measure(name="lines_per_piece", title="lines a piece", digits=3, ratio=("lines", "pieces")),
        Measure(name="topped_out", title="topped out", digits=2),
    ),
    length="pieces",
    max_steps=400,
    rules=(
        Option(
            name="pieces",
            title="Pieces",
            help="From a bag of all seven, or each drawn uniformly, which is harder.",
            default="bag",
            choices=("bag", "uniform"),
        ),
        Option(name="rows", title="Rows", help="The board's height.", default=HEIGHT, bounds=(6, HEIGHT)),
    ),
    comparison_rules={"rows": 10, "pieces": "uniform"},
    comparison_steps=3_000,
    screen_rules={"rows": 7, "pieces": "uniform"},
    screen_steps=60,
    buttons=(
        Button(name="left", title="Left", glyph="←", codes=("ArrowLeft",)),
        Button(name="rotate", title="Rotate", glyph="↻", codes=("ArrowUp",)),
        Button(name="right", title="Right", glyph="→", codes=("ArrowRight",)),
        Button(name="soft_drop", title="Soft drop", glyph="↓", codes=("ArrowDown",)),
        Button(name="hard_drop", title="Drop", glyph="⤓", codes=("Space", "Enter", "NumpadEnter")),
    ),
    speed=2.0,
    engineered={
        "places": (
            "In glance and dqn, code lists the places, crops a view of each, draws a height gauge, resets the "
            "brain and presses the keys."
        ),
        "pilot": (
            "In pilot, code crops the view, draws the shadow and the gauge, and resets the brain for each look. Four "
            "pools of DNs are trained on a teacher's reward, as are their thresholds, which depend on the key held and "
            "on the heights of the piece and the stack."
        ),
        "spikes": ("With --readout spikes, a look is three glances, with the view moved a little between them."),
        "readout": (
            "In glance and dqn, a trained linear readout scores the DNs' synaptic input tick by tick (their "
            "spikes only with --readout spikes)."
        ),
        "teacher": "The glance readout learns from an engineered teacher, which is never consulted in play.",
        "reward": "In plastic and dqn, holes, heights and bumpiness shape the reward. Scores count cleared lines only.",
        "keys": "In pure, the mapping from named DNs to keys, the thresholds and the gravity are ours.",
    },
)
