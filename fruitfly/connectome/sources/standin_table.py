"""The stand-in's recipe. Totals and the DNs' share of vision are MaleCNS v1.0's (Berg et al. 2026).

Cell names, transmitters and main pathways follow the known plan of the fly's optic lobe. The numbers for
each type are our own round figures, and some types stand for a whole family.
"""

from typing import NamedTuple

NEURONS = 166_700
ACH, GABA, GLU, HIS = "acetylcholine", "gaba", "glutamate", "histamine"


class Visual(NamedTuple):
    """One cell type of one optic lobe."""

    cells: int
    transmitter: str
    field: float  # how far its dendrites reach, in column spacings
    synapses: int  # that each cell receives
    inputs: str  # its main inputs, strongest first


PHOTORECEPTORS = {
    "R1-R6": Visual(1_690, HIS, 0.3, 8, "L2 L4 Lawf1"),
    "R7": Visual(650, HIS, 0.3, 40, "R8 Dm9"),
    "R8": Visual(705, HIS, 0.3, 40, "R7 Dm9"),
}
RECEPTOR_COLUMNS = {"R1-R6": 352, "R7": 650, "R8": 705}

OPTIC = {
    "L1": Visual(886, GLU, 0.2, 220, "R1-R6 R8 C2 C3"),
    "L2": Visual(886, ACH, 0.2, 240, "R1-R6 C3 T1 L4"),
    "L3": Visual(886, ACH, 0.2, 110, "R1-R6 Dm12 Dm4"),
    "L4": Visual(886, ACH, 0.6, 90, "L2 R1-R6 Tm2"),
    "L5": Visual(886, ACH, 0.3, 420, "L1 L2 C2 Dm1"),
    "C2": Visual(886, GABA, 0.4, 200, "L1 L5 Mi1"),
    "C3": Visual(886, GABA, 0.4, 330, "L1 L5 L2 Mi1"),
    "T1": Visual(886, HIS, 0.4, 200, "L2 C3 Dm6"),
    "Lawf1": Visual(360, ACH, 2.0, 500, "Mi15 Dm10 Tm3"),
    "Mi1": Visual(886, ACH, 0.3, 620, "L1 L5 L3 R8 Pm1 C2"),
    "Mi4": Visual(886, GABA, 0.5, 520, "L5 R8 Mi9 Dm4 Mi1"),
    "Mi9": Visual(886, GLU, 0.5, 480, "L3 Mi4 R8 Dm12 Tm2"),
    "Mi15": Visual(580, ACH, 0.8, 300, "R8 L5 Dm2"),
    "Tm1": Visual(886, ACH, 0.3, 540, "L2 Pm2 C3 Mi9 Mi4"),
    "Tm2": Visual(886, ACH, 0.4, 560, "L2 L4 C3 Pm2 Mi9"),
    "Tm3": Visual(1_030, ACH, 1.0, 600, "L1 Mi1 L5 Pm1 Mi4"),
    "Tm4": Visual(840, ACH, 1.0, 600, "L2 Pm2 L4 Mi4 Dm6"),
    "Tm9": Visual(886, ACH, 0.4, 220, "L3 Mi4 C3 Dm12 L4"),
    "Tm20": Visual(886, ACH, 0.4, 330, "R8 L3 L2 Mi4 Tm1"),
    "Tm5a": Visual(930, ACH, 1.0, 380, "R7 Dm8 L3 Cm1 Mi4"),
    "Tm5c": Visual(640, GLU, 1.2, 380, "R8 L3 Dm8 Cm2 Mi9"),
    "Tm6": Visual(1_400, ACH, 1.2, 420, "L5 Mi1 Dm2 Pm1 Tm1"),
    "Tm12": Visual(1_900, ACH, 1.4, 400, "Mi4 Mi15 Tm1 Cm1 L3"),
    "TmY3": Visual(1_150, ACH, 1.5, 620, "Mi1 Mi4 Tm4 L5 Pm2"),
    "TmY4": Visual(1_350, ACH, 1.5, 520, "Dm3 Tm1 Tm2 Mi4 TmY5a"),
    "TmY5a": Visual(1_450, GLU, 1.6, 600, "Tm4 Tm3 Mi4 TmY4 Li1"),
    "T2": Visual(820, ACH, 1.2, 560, "Tm2 L5 Tm3 C3 Pm2"),
    "T2a": Visual(930, ACH, 1.0, 420, "Mi1 Tm1 Pm1 Tm4"),
    "T3": Visual(970, ACH, 0.9, 420, "Mi1 Tm1 Tm3 Pm1 Tm4"),
    "Dm1": Visual(160, GLU, 3.0, 1_300, "L5 L2 Tm3"),
    "Dm2": Visual(720, ACH, 0.7, 200, "R8 Mi15 Cm1 R7"),
    "Dm3": Visual(1_550, GLU, 1.5, 200, "Tm1 L3 Dm3 Tm2"),
    "Dm4": Visual(140, GLU, 2.5, 2_200, "L3 L5 Mi4"),
    "Dm6": Visual(160, GLU, 3.0, 2_000, "L2 Tm2 Tm1"),
    "Dm8": Visual(550, GLU, 1.4, 300, "R7 Dm9 Cm2"),
    "Dm9": Visual(140, GLU, 1.4, 1_100, "L3 R8 R7 Dm8"),
    "Dm10": Visual(310, GABA, 1.2, 520, "L3 Mi1 L5"),
    "Dm12": Visual(260, GLU, 2.0, 520, "L3 Mi9 Dm12"),
    "Pm1": Visual(520, GABA, 2.6, 2_300, "Mi1 Tm3 Tm1 Pm2"),
    "Pm2": Visual(480, GABA, 3.0, 2_500, "Tm1 Tm2 Mi1 Tm4 Pm1"),
    "Cm1": Visual(1_100, ACH, 1.8, 400, "Dm2 Mi15 Dm8 Cm2"),
    "Cm2": Visual(1_150, GABA, 3.0, 600, "Tm5c Dm2 Tm5a Cm1"),
    **{f"T4{d}": Visual(850, ACH, 0.8, 220, "Mi1 Tm3 Mi9 Mi4 C3") for d in "abcd"},
    **{f"T5{d}": Visual(840, ACH, 0.8, 220, "Tm9 Tm2 Tm1 Tm4 LPi1") for d in "abcd"},
    "Y3": Visual(620, ACH, 1.8, 800, "Mi1 T4a Tm3 T5c LPi1"),
    "Tlp1": Visual(320, GLU, 2.4, 1_000, "T4b T5b T4d T5a"),
    "LPi1": Visual(420, GLU, 3.0, 1_500, "T4a T5a T4c T5d"),
    "Li1": Visual(900, GABA, 3.0, 1_300, "Tm20 Tm5a T3 Tm12 T2 Li2"),
    "Li2": Visual(541, GLU, 4.0, 1_500, "TmY5a Tm6 TmY4 T2a Li1"),
}

PROJECTION = {
    "LC4": Visual(65, ACH, 2.5, 2_200, "T2 TmY3 Tm4 Tm2 Tm3 Li1"),
    "LC6": Visual(65, ACH, 2.8, 1_400, "Tm20 TmY5a Tm5a Tm12 Li2"),
    "LC9": Visual(110, ACH, 2.5, 1_400, "T2a T3 Tm6 Li1 TmY4"),
    "LC10a": Visual(480, ACH, 2.0, 800, "Tm5a Tm3 TmY5a Tm12 T2a Li1"),
    "LC11": Visual(75, ACH, 2.5, 3_000, "T3 T2 T2a Li1 Tm6"),
    "LC12": Visual(250, ACH, 1.6, 900, "T3 T2 Tm4 Li2 TmY3"),
    "LC16": Visual(90, ACH, 2.4, 1_000, "Tm20 Tm5c TmY5a Tm12 Li1"),
    "LC17": Visual(180, ACH, 1.8, 1_200, "T2a T3 Tm6 Li1"),
    "LC18": Visual(560, ACH, 1.8, 900, "T2 T3 Tm3 Tm4 Li2"),
    "LC25": Visual(520, GLU, 2.6, 900, "Tm12 T3 Tm20 Li1"),
    "LPLC1": Visual(70, ACH, 2.8, 2_400, "T2 Tm3 T4c T5d Tm4 Li2"),
    "LPLC2": Visual(95, ACH, 3.2, 1_800, "T5a T4b T5c T4d Tm5a LPi1"),
    "LPC1": Visual(420, ACH, 2.2, 800, "T4b T5b Y3 LPi1"),
    "LLPC1": Visual(520, ACH, 2.0, 900, "T4a T5a Y3 Tlp1 TmY5a"),
    "MeTu1": Visual(500, ACH, 1.8, 400, "Dm2 Mi15 R7 Cm2"),
    "MeVP1": Visual(400, ACH, 3.0, 900, "Cm1 Mi15 Tm5c Mi4 Cm2"),
    "LT1": Visual(200, GABA, 7.0, 4_000, "Tm20 TmY4 T2a Tm12 Li2"),
}

CENTRIFUGAL = {"LoVC1": Visual(280, GABA, 6.0, 1_200, "TmY5a Tm12 Li1")}

# Cells on each side: count, share that inhibits, and synapses that each receives.
UNMAPPED = {
    "cb_sensory": (2_430, 0.0, 70),
    "cb_intrinsic": (16_100, 0.38, 1_200),
    "descending_neuron": (657, 0.25, 3_000),
    "ascending_neuron": (920, 0.35, 1_400),
    "vnc_sensory": (3_180, 0.0, 80),
    "vnc_motor": (355, 0.9, 2_600),
    "vnc_intrinsic": (6_600, 0.55, 1_400),
}

# Each population's shares of input from the others. Those not named here are in the nerve cord.
PATHWAYS = {
    "cb_sensory": {"cb_intrinsic": 1.0},
    "cb_intrinsic": {"cb_intrinsic": 0.87, "cb_sensory": 0.05, "ascending_neuron": 0.05, "descending_neuron": 0.03},
    "descending_neuron": {"cb_intrinsic": 0.8, "ascending_neuron": 0.1, "descending_neuron": 0.1},
    "vnc_sensory": {"vnc_intrinsic": 1.0},
}
CORD_PATHWAYS = {"vnc_intrinsic": 0.72, "vnc_sensory": 0.12, "descending_neuron": 0.11, "ascending_neuron": 0.05}

NAMED_DNS = ("DNp01", "DNp02", "DNp04", "DNp11", "DNp10", "DNp09", "DNa02", "DNa01", "DNg13", "MDN", "DNg100")
"""From the most visual to the least."""

DN_VISION = ((1, 0.10), (20, 0.03), (127, 0.01), (283, 0.003), (434, 0.001), (1_314, 0.00002))
"""Of MaleCNS's DNs, how many have more than this share of input tracing back to one eye. The two ends are ours."""
