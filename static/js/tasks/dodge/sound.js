// Quiet synthesised sounds. Nothing is made, and nothing plays, until the visitor switches them on.

// Each is a waveform, a loudness, the seconds of a note, and its notes in Hz.
const SOUNDS = {
  graze: ["sine", 0.02, 0.05, [1760]],
  strike: ["triangle", 0.025, 0.04, [330]],
  hit: ["sawtooth", 0.04, 0.09, [220, 165, 110]],
  fall: ["triangle", 0.06, 0.11, [392, 523, 659, 784]],
  goal: ["sine", 0.07, 0.14, [523, 659, 784, 1047, 1319]],
};
let audio;

export const sound = {
  on: false,

  toggle() {
    this.on = !this.on;
    audio ??= new AudioContext();
    this.play("graze");
  },

  play(name) {
    if (!this.on) return;
    const [type, loudness, seconds, notes] = SOUNDS[name];
    notes.forEach((frequency, k) => {
      const begins = audio.currentTime + k * seconds;
      const [tone, envelope] = [new OscillatorNode(audio, { type, frequency }), new GainNode(audio)];
      envelope.gain.setValueAtTime(loudness, begins).exponentialRampToValueAtTime(0.001, begins + 1.5 * seconds);
      tone.connect(envelope).connect(audio.destination);
      tone.start(begins);
      tone.stop(begins + 1.5 * seconds);
    });
  },
};
