"""What foraging declares."""

from fruitfly.tasks.forage.baselines import BASELINES
from fruitfly.tasks.forage.dqn import DQN
from fruitfly.tasks.forage.environment import Forage
from fruitfly.tasks.forage.game import SCORED_STEPS
from fruitfly.tasks.forage.glance import GLANCE
from fruitfly.tasks.forage.imitation import IMITATION
from fruitfly.tasks.forage.reflex import REFLEX
from fruitfly.tasks.forage.scene import ForageEdit, ForageScene
from fruitfly.tasks.task import Button, Measure, Task

TASK = Task(
    name="forage",
    title="Forage",
    environment=Forage,
    scene=ForageScene,
    edit=ForageEdit,
    lines=(REFLEX, IMITATION, DQN, GLANCE, *BASELINES),
    measures=(
        Measure(name="food", title="food"),
        Measure(name="collisions", title="collisions"),
        Measure(name="reward", title="reward", digits=0),
    ),
    length="steps",
    max_steps=SCORED_STEPS,
    cap_censors=False,
    buttons=(
        Button(name="left", title="Turn left", glyph="←", codes=("ArrowLeft",), held=True),
        Button(name="forward", title="Walk", glyph="↑", codes=("ArrowUp",), held=True),
        Button(name="right", title="Turn right", glyph="→", codes=("ArrowRight",), held=True),
    ),
    game_over_ticks=100,
    engineered={
        "senses": (
            "Code computes what each side senses, from the food's bearing and 24 rays, and chooses the cells that it "
            "drives. The food is sensed through obstacles."
        ),
        "reflex": (
            "In reflex, the choice of cells, three gains and a threshold are ours. LC9 to DNp09 is a known pursuit "
            "pathway. We picked LC16 to pIP1 from the wiring of circuit80, and do not claim that flies avoid "
            "obstacles by it."
        ),
        "relays": (
            "In imitation and dqn, most cells rest under threshold. Calibration, from random senses alone, raises "
            "the gain of the cells that the senses reach best, layer by layer."
        ),
        "panorama": "In glance, code draws the panorama, resets the brain for each look and holds the action.",
        "teacher": "The readouts of imitation and glance learn from the rule, which is never consulted in play.",
        "reward": "In dqn, progress towards the food shapes the reward. Scores count food only.",
    },
)
