// Constants, most of which the server wrote into the page.

export const { layers: LAYERS, limits, readyMade } = JSON.parse(document.getElementById("constants").textContent);

export const REWIRED_GRAPHS = 19; // the fewest among which a first place has p = 0.05
