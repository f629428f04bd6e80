"""An activation in words and rows, for the terminal and the report."""

from fruitfly.lab.activation.records import Activation
from fruitfly.rounding import fixed


def responder_rows(found: Activation) -> list[list[str]]:
    """A heading row, then one for each of the strongest responders."""
    compared = any(cell.rewired for cell in found.responders)
    rows = [["body", "type", "side", "Hz", "first spike, ms", *["rewired, Hz (range)", "as high"] * compared]]
    for cell in found.responders:
        rows.append([str(cell.body), cell.type, cell.side, cell.rate_hz.text(), fixed(cell.latency_ms, 1)])
        if other := cell.rewired:
            spread = f"{fixed(other.mean, 1)} ({fixed(other.least, 1)} to {fixed(other.most, 1)})"
            rows[-1] += [spread, f"{other.as_high} of {found.protocol.rewired}"]
    return rows


def sentences(found: Activation) -> list[str]:
    asked = found.protocol
    silenced = f", with {found.silenced:,} of {asked.silence} silenced" * bool(found.silenced)
    done = (
        f"{found.activated:,} cell(s) of {asked.cells} at {asked.hz:g} Hz{silenced}, under Shiu's model with "
        f"{asked.synapse_mv:g} mV a synapse: {found.trials} trial(s) of {asked.seconds:g} s from seed {asked.seed}. "
        f"{found.responding:,} other cell(s) fired. Rates are means with 95% t intervals over trials."
    )
    ranked = [f"{asked.expect}, in Hz: {found.rank.says}"] if found.rank else []
    return [done, *ranked, *(note.text for note in found.notes)]
