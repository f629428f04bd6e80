// The WebSocket, which reconnects by itself. server/frames.py defines the frames.

const SILENCE_MS = 5000;
const AHEAD = 3; // frames that the server may send before it hears that one has come; so a slow page skips the rest
const decoder = new TextDecoder();

export const fired = (spikes, cell) => (spikes[cell >> 3] >> (cell & 7)) & 1;

/** From 0 to 1: whether a spiking cell fired, or a rate unit's |h|. */
export const activityOf = ({ spikes, levels }, cell) =>
  levels ? Math.abs(levels[cell]) / 127 : spikes ? fired(spikes, cell) : 0;

/** The fingerprint of the graph that plays. */
export const wiringOf = ({ rewiring, brain }) => (rewiring ?? brain).fingerprint;

/** Whether that graph is measured. A rewired one is not. */
export const isMeasured = ({ rewiring, brain }) => brain.measured && !rewiring;

/** A brain's own neurons, and the photoreceptors that fill its eye. */
export const simulatedCells = (brain) => brain.neurons + brain.added_receptors;

function decode(buffer) {
  const length = new DataView(buffer).getUint32(0, true);
  const state = JSON.parse(decoder.decode(new Uint8Array(buffer, 4, length)));
  const rest = new Uint8Array(buffer, 4 + length);
  if (state.signal === "levels") return { state, levels: new Int8Array(buffer, 4 + length) };
  const split = rest.length - Math.ceil(simulatedCells(state.brain) / 8);
  return state.signal ? { state, light: rest.subarray(0, split), spikes: rest.subarray(split) } : { state };
}

/** Dispatches "frame" and "message" events. */
class Connection extends EventTarget {
  online = null;
  #socket;
  #timer;

  open() {
    const socket = (this.#socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws?ahead=${AHEAD}`));
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.dispatchEvent(new Event("open"));
    socket.onclose = () => this.#lost();
    socket.onmessage = ({ data }) => {
      this.online = true;
      this.#expect(SILENCE_MS, () => this.#lost());
      const [kind, detail] = typeof data === "string" ? ["message", JSON.parse(data)] : ["frame", decode(data)];
      if (kind === "frame") this.send({ received: true });
      this.dispatchEvent(new CustomEvent(kind, { detail }));
    };
  }

  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  #expect(milliseconds, otherwise) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(otherwise, milliseconds);
  }

  #lost() {
    this.online = false;
    Object.assign(this.#socket, { onclose: null, onmessage: null }).close();
    this.#expect(1000, () => this.open());
  }
}

export const connection = new Connection();
