// Lists the text that spills out of the window, or out of a box that frames or crops it. Scrolling down is allowed.
async () => {
  await new Promise((resolve) => setTimeout(() => requestAnimationFrame(resolve), 150));
  const SLACK = 1.5;
  const found = [];
  const root = document.documentElement;
  if (root.scrollWidth > root.clientWidth) found.push("the page is wider than the window");
  if (innerWidth >= 1280 && root.scrollHeight > root.clientHeight) found.push("the page is taller than the window");

  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode;
    if (!text.data.trim() || !text.parentElement.checkVisibility()) continue;
    const range = document.createRange();
    range.selectNodeContents(text);
    const words = range.getBoundingClientRect();
    let scrolls = false;
    for (let box = text.parentElement; box !== document.body; box = box.parentElement) {
      const { overflowX, overflowY, display } = getComputedStyle(box);
      const frames = overflowX !== "visible" || box.matches("button, .panel, #operate, td, th, figure, .notice");
      if (!frames || display === "contents") continue;
      scrolls ||= overflowY === "auto";
      const { left, right, top, bottom } = box.getBoundingClientRect();
      const sideways = words.left < left - SLACK || words.right > right + SLACK;
      const upOrDown = !scrolls && (words.top < top - 3 * SLACK || words.bottom > bottom + 3 * SLACK);
      if (sideways || upOrDown) found.push(`"${text.data.trim()}" in ${box.id || box.className || box.tagName}`);
    }
  }
  return found;
}
