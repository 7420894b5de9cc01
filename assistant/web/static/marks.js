// The marks on a grid, each drawn around the centre of a square 100 wide.
// They differ in shape as well as in colour.
"use strict";

const SQUARE = 100;

function star(points, outer, inner) {
  const corners = range(2 * points).map((corner) => {
    const radius = corner % 2 ? inner : outer - (corner % 4) * 2;
    const angle = (Math.PI * corner) / points;
    return [radius * Math.sin(angle), -radius * Math.cos(angle)].map((n) => n.toFixed(1));
  });
  return svg("polygon", { points: corners.join(" ") });
}

const cross = (arm) =>
  svg("path", {
    class: "cross",
    d: `M${-arm} ${-arm}L${arm} ${arm}M${arm} ${-arm}L${-arm} ${arm}`,
  });

const MARKS = {
  miss: () => [svg("circle", { class: "ripple", r: 33 }), svg("circle", { r: 19 })],
  hit: () => [star(10, 46, 27), svg("circle", { r: 14 })],
  sunk: () => [star(10, 46, 30), cross(14)],
  mine: () => [
    svg("path", { d: "M0-37V37M-37 0H37M-26-26L26 26M26-26L-26 26" }),
    svg("circle", { r: 25 }),
    svg("circle", { class: "glint", cx: -8, cy: -8, r: 6 }),
  ],
  unanswered: () => [svg("text", { y: 22 }, "?")],
  call: () => [svg("circle", { r: 29 }), svg("path", { d: "M0-44V-14M0 44V14M-44 0H-14M44 0H14" })],
};

const mark = (kind) => svg("g", { class: `mark ${kind}` }, MARKS[kind]());

const markIcon = (kind) =>
  svg("svg", { class: "icon", viewBox: "-50 -50 100 100", "aria-hidden": true }, mark(kind));

const lockIcon = () =>
  svg(
    "svg",
    { class: "icon lock", viewBox: "-50 -50 100 100", role: "img", "aria-label": "sealed" },
    svg("path", { d: "M-19 0V-18A19 19 0 0 1 19-18V0" }),
    svg("rect", { x: -34, y: -8, width: 68, height: 52, rx: 9 }),
  );

/** A ship from above, bow to the right, with its first square centred on the origin. */
function hull(length, sunk) {
  const end = (length - 1) * SQUARE;
  const outline = `M-26-36H${end - 26}Q${end + 22}-34 ${end + 47} 0Q${end + 22} 34 ${end - 26} 36
    H-26Q-45 34-45 0Q-45-34-26-36Z`;
  const turrets = range(length).map((turret) =>
    svg(
      "g",
      { transform: `translate(${turret * SQUARE - (turret === length - 1 ? 6 : 0)})` },
      turret < length - 1 && svg("rect", { x: 36, y: -17, width: 24, height: 34, rx: 5 }),
      svg("circle", { r: sunk ? 25 : 17 }),
      sunk && cross(11),
    ),
  );
  const body = svg("path", { class: "plating", d: outline });
  return svg("g", { class: sunk ? "hull wrecked" : "hull" }, body, turrets);
}
