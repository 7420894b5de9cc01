// Lists what is wrong with the layout of the page's front layer. Playwright evaluates it.
() => {
  const LEAST_CONTROL_PX = 44;
  const LEAST_TEXT_PX = 10;
  const SLACK_PX = 1.5;
  const faults = new Set();
  const layers = [...document.querySelectorAll("#alert, #backdrop, #celebration .scene")];
  const root = layers.reverse().find((layer) => !layer.hidden) || document.body;
  const fault = (what, ...nodes) =>
    faults.add(
      [what, ...nodes.map((n) => n.textContent.trim().slice(0, 24) || n.tagName)].join(": "),
    );

  /** What can be seen of a box just now. Only what scrolls may hide any of it. */
  function visiblePart(node, { left, right, top, bottom }) {
    let scrolls = false;
    for (let outer = node.parentElement; outer; outer = outer.parentElement) {
      const { overflowX, overflowY } = getComputedStyle(outer);
      const isWindow = outer === document.documentElement;
      if (overflowX === "visible" && !isWindow && !outer.matches("button")) continue;
      const frame = isWindow
        ? new DOMRect(0, -scrollY, innerWidth, outer.offsetHeight)
        : outer.getBoundingClientRect();
      const across = left < frame.left - SLACK_PX || right > frame.right + SLACK_PX;
      const down = top < frame.top - SLACK_PX || bottom > frame.bottom + SLACK_PX;
      scrolls = scrolls || overflowY === "auto";
      if ((across || (down && !scrolls)) && outer.id !== "heard") fault("clipped", node);
      [left, right] = [Math.max(left, frame.left), Math.min(right, frame.right)];
      [top, bottom] = [Math.max(top, frame.top), Math.min(bottom, frame.bottom)];
      if (right <= left || bottom <= top) break;
    }
    return { node, left, right, top, bottom };
  }

  const parts = [];
  for (const element of [root, ...root.querySelectorAll("*")]) {
    const box = element.getBoundingClientRect();
    if (!box.width || element.ownerSVGElement || element.matches("option, #notice")) continue;
    const style = getComputedStyle(element);
    const isControl = element.matches("button, a, select, input");
    if (isControl && Math.min(box.width, box.height) < LEAST_CONTROL_PX - 0.1)
      fault("small", element);
    if (isControl || element.matches(".grid, .match, .icon, img"))
      parts.push(visiblePart(element, box));
    const hasGap = [style.rowGap, style.columnGap].some((gap) => gap !== "normal");
    if (hasGap && style.display.includes("flex")) fault("a gap that Chromium 76 lacks", element);
    for (const text of element.childNodes) {
      if (text.nodeType !== Node.TEXT_NODE || !text.textContent.trim()) continue;
      if (parseFloat(style.fontSize) < LEAST_TEXT_PX) fault("tiny", text);
      const range = document.createRange();
      range.selectNode(text);
      for (const { left, right, top, bottom, height } of range.getClientRects()) {
        // A line's box is taller than its letters.
        const ink = { left, right, top: top + height / 6, bottom: bottom - height / 6 };
        parts.push(visiblePart(text, ink));
      }
    }
  }
  parts.forEach((one, index) => {
    for (const other of parts.slice(0, index)) {
      const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
      const down = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
      const nested = one.node.contains(other.node) || other.node.contains(one.node);
      if (across > SLACK_PX && down > SLACK_PX && !nested) fault("overlap", one.node, other.node);
    }
  });
  return [...faults];
};
