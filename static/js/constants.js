// What the server wrote into the page.

export const { layers: LAYERS, limits, readyMade } = JSON.parse(document.getElementById("constants").textContent);
