"""What dodging declares."""

from fruitfly.lines.options import Option
from fruitfly.tasks.dodge.baselines import BASELINES
from fruitfly.tasks.dodge.cem import CEM
from fruitfly.tasks.dodge.environment import Dodge
from fruitfly.tasks.dodge.game import SCORED_FRAMES
from fruitfly.tasks.dodge.glance import GLANCE
from fruitfly.tasks.dodge.scene import DodgeScene
from fruitfly.tasks.dodge.sky import FRAMES_PER_SECOND
from fruitfly.tasks.task import Button, Measure, Task

TASK = Task(
    name="dodge",
    title="Dodge",
    environment=Dodge,
    scene=DodgeScene,
    lines=(CEM, GLANCE, *BASELINES),
    measures=(
        Measure(name="frames", title="frames", digits=0),
        Measure(name="hits", title="hits", digits=2),
        Measure(name="grazes", title="grazes"),
    ),
    length="frames",
    max_steps=SCORED_FRAMES,
    rules=(
        Option(
            name="mode",
            title="Game",
            help="scored ends at the first hit. arcade has lives, shooting and three stages.",
            default="scored",
            choices=("scored", "arcade"),
            scored=False,  # a win ends the arcade, so there fewer frames can be better
        ),
    ),
    page_rules={"mode": "arcade"},
    comparison_steps=5 * SCORED_FRAMES,
    evidence="hits",
    buttons=(
        Button(name="focus", title="Focus", glyph="⇧", codes=("ShiftLeft", "ShiftRight"), held=True),
        Button(name="fire", title="Fire", glyph="Z", codes=("KeyZ", "Space"), held=True),
        Button(name="left", title="Left", glyph="←", codes=("ArrowLeft",), held=True),
        Button(name="up", title="Up", glyph="↑", codes=("ArrowUp",), held=True),
        Button(name="down", title="Down", glyph="↓", codes=("ArrowDown",), held=True),
        Button(name="right", title="Right", glyph="→", codes=("ArrowRight",), held=True),
    ),
    ticks_per_second=FRAMES_PER_SECOND,
    game_over_ticks=3 * FRAMES_PER_SECOND,
    engineered={
        "senses": (
            "In cem, code computes the senses from each bullet's nearest approach in the next four frames, and from "
            "the fly's position. Which cell type gets which sense is arbitrary."
        ),
        "network": "In cem, a readout of 16 tanh units with no bias is evolved to avoid near misses and to shoot.",
        "view": "In glance, code crops the view, draws streaks and nearby walls, resets the brain and holds the keys.",
        "teacher": "The glance readout learns from an engineered teacher, which is never consulted in play.",
    },
)
