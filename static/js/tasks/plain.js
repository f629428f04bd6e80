// The view of a game that brings none: its scene, as text.

import { h, setText } from "../dom.js";

export function mount({ stage }) {
  const text = stage.appendChild(h("pre", { id: "scene" }));
  return {
    show({ game }) {
      const rows = Object.entries(game).map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
      setText(text, rows.join("\n"));
    },
  };
}
