"""The column names that Codex, neuPrint, FlyWire's annotations, MaleCNS and Shiu et al. use, best first.

They are matched without letter case, spaces or punctuation.
"""

import re
from collections.abc import Mapping, Sequence

Fields = Mapping[str, str]

_TRANSMITTER = "consensus_nt transmitter neurotransmitter nt_type top_nt predicted_nt celltype_predicted_nt nt"

CELL_FIELDS: Fields = {
    "id": "body_id root_id pt_root_id flywire_id body neuron_id cell_id node_id id neuron cell node",
    "type": "type primary_type cell_type",
    "superclass": "superclass",
    "class": "class cell_class",
    "subclass": "subclass cell_sub_class",
    "other names": "additional_types",
    "instance": "instance name",
    "FlyWire type": "flywire_type",
    "side": "soma_side side",
    "root side": "root_side",
    "transmitter": _TRANSMITTER,
    "sign": "sign",
    "position": "soma_location position",
    **{axis: f"soma_{axis} {axis} pos_{axis}" for axis in "xyz"},
    **{f"hex {axis}": f"assigned_ol_hex{axis}" for axis in (1, 2)},
    **{f"column {axis}": axis for axis in "pq"},  # Codex's hex axes
    "completed": "completed",  # the only heading of Shiu's list of cells, whose ids have none
}

EDGE_FIELDS: Fields = {
    **{
        end: f"{end}_root_id {end}_pt_root_id body_id_{end} body_{end} {end}_body_id {end}synaptic_id {end}_id "
        f"{end} {end}synaptic {plain} {plain}_id {way}"
        for end, plain, way in (("pre", "source", "from"), ("post", "target", "to"))
    },
    **{f"{end} row": f"{end}synaptic_index" for end in ("pre", "post")},
    "synapses": "excitatory_x_connectivity syn_count weight synapses synapse_count n_syn count connectivity",
    "sign": "excitatory sign",
    "transmitter": _TRANSMITTER,
}


def plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def matched(fields: Fields, names: Sequence[str]) -> dict[str, int]:
    """For each field that these columns hold, its place among them."""
    places = {plain(name): place for place, name in reversed(list(enumerate(names)))}
    choices = {field: [name for name in map(plain, known.split()) if name in places] for field, known in fields.items()}
    return {field: places[found[0]] for field, found in choices.items() if found}
