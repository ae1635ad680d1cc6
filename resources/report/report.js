// Draws the charts of a report. Text is only ever set as textContent.
"use strict";

const WIDTH = 560;
const HEIGHT = 300;
const AREA = { left: 58, top: 10, width: 488, height: 250 };
const MOST_TIP_ROWS = 12;
const REACH = 0.03;

const left = (position) => AREA.left + position * AREA.width;
const topOf = (position) => AREA.top + position * AREA.height;
const colorOf = (index) => (index === null ? "var(--text)" : `var(--run${index})`);

function add(parent, tag, className = "", text = "") {
  const element = document.createElement(tag);
  element.className = className;
  element.textContent = text;
  return parent.appendChild(element);
}

function draw(parent, tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return parent.appendChild(element);
}

function pointOf([x, y, low, high, place, value, hasNonFinite]) {
  return { x, y, low, high, place, value, hasNonFinite };
}

// A value that is not finite breaks a line.
function unbroken(points) {
  const parts = [[]];
  for (const point of points) {
    if (point.y === null) parts.push([]);
    else parts[parts.length - 1].push(point);
  }
  return parts.filter((part) => part.length > 0);
}

function drawAxes(svg, chart) {
  const bottom = topOf(1);
  for (const [position, label] of chart.yTicks) {
    const y = topOf(1 - position);
    draw(svg, "line", { x1: left(0), x2: left(1), y1: y, y2: y, stroke: "var(--border)" });
    draw(svg, "text", { x: left(0) - 6, y: y + 4, "text-anchor": "end" }, label);
  }
  for (const [position, label] of chart.xTicks)
    draw(svg, "text", { x: left(position), y: bottom + 16, "text-anchor": "middle" }, label);
  draw(svg, "text", { x: left(0.5), y: bottom + 34, "text-anchor": "middle" }, chart.xLabel);
}

function drawStroke(plot, line, stroke) {
  const color = colorOf(line.color);
  const group = draw(plot, "g", { opacity: stroke.isAbandoned ? 0.3 : line.isThin ? 0.55 : 1 });
  const dot = (x, y) => draw(group, "circle", { cx: left(x), cy: topOf(y), r: 2.2, fill: color });
  const path = (points, edge) => points.map((point) => `${left(point.x)},${topOf(point[edge])}`).join(" ");

  for (const part of unbroken(stroke.points)) {
    if (line.isScattered || part.length === 1) {
      for (const point of part) for (const y of new Set([point.low, point.high])) dot(point.x, y ?? point.y);
      continue;
    }
    const band = path(part, "high") + " " + path([...part].reverse(), "low");
    draw(group, "polygon", { points: band, fill: color, stroke: color, opacity: 0.2 });
    draw(group, "polyline", {
      points: path(part, "y"),
      fill: "none",
      stroke: color,
      "stroke-width": line.isThin ? 1 : 1.6,
      "stroke-dasharray": line.dashes.join(" "),
    });
  }
  for (const point of stroke.points.filter((each) => each.hasNonFinite)) {
    const cross = { x: left(point.x), y: topOf(point.y ?? 0.5) + 4, "text-anchor": "middle", style: `fill:${color}` };
    draw(group, "text", cross, "\u00d7");
  }
}

// Each line's nearest point, the one under the pointer first.
function hitsAt(chart, x, y) {
  const hits = [];
  for (const line of chart.lines) {
    const points = line.strokes.filter((stroke) => !stroke.isAbandoned).flatMap((stroke) => stroke.points);
    if (points.length === 0 || x < points[0].x - REACH || x > points[points.length - 1].x + REACH) continue;
    const point = points.reduce((best, each) => (Math.abs(each.x - x) < Math.abs(best.x - x) ? each : best));
    hits.push({ line, point, distance: 3 * Math.abs(point.x - x) + Math.abs((point.y ?? 0.5) - y) });
  }
  return hits.sort((a, b) => a.distance - b.distance);
}

function showTip(tip, hits) {
  const nearest = hits[0].point;
  tip.replaceChildren();
  add(tip, "span", "muted", nearest.place);
  for (const { line, point } of hits.slice(0, MOST_TIP_ROWS).sort((a, b) => a.point.y - b.point.y)) {
    const row = add(tip, "div");
    row.style.setProperty("--key", colorOf(line.color));
    add(row, "span", "", point.place === nearest.place ? line.name : `${line.name}, ${point.place}`);
    add(row, "b", "", point.value);
  }
  if (hits.length > MOST_TIP_ROWS) add(tip, "span", "muted", `+${hits.length - MOST_TIP_ROWS}`);
  tip.style.left = nearest.x > 0.5 ? "12px" : "";
  tip.style.right = nearest.x > 0.5 ? "" : "12px";
}

function addHover(figure, svg, chart) {
  const rule = draw(svg, "line", { y1: topOf(0), y2: topOf(1), stroke: "var(--muted)", visibility: "hidden" });
  const tip = add(figure, "div", "tip");
  const show = (hits) => {
    tip.hidden = hits.length === 0;
    rule.setAttribute("visibility", tip.hidden ? "hidden" : "visible");
    if (tip.hidden) return;
    for (const end of ["x1", "x2"]) rule.setAttribute(end, left(hits[0].point.x));
    showTip(tip, hits);
  };
  svg.addEventListener("pointermove", (event) => {
    const box = svg.getBoundingClientRect();
    const x = (((event.clientX - box.left) * WIDTH) / box.width - AREA.left) / AREA.width;
    const y = (((event.clientY - box.top) * HEIGHT) / box.height - AREA.top) / AREA.height;
    show(hitsAt(chart, x, y));
  });
  svg.addEventListener("pointerleave", () => show([]));
  show([]);
}

function addChart(grid, chart, index) {
  const figure = add(grid, "figure", "card");
  const caption = add(figure, "figcaption");
  add(caption, "h3", "", chart.title);
  add(caption, "span", "muted", chart.note);

  const keys = add(figure, "ul", "legend keys");
  for (const key of chart.keys) {
    const item = add(keys, "li");
    const sample = { x2: 30, y1: 5, y2: 5, stroke: colorOf(key.color), "stroke-width": 2 };
    draw(draw(item, "svg", {}), "line", { ...sample, "stroke-dasharray": key.dashes.join(" ") });
    add(item, "span", "", key.name);
  }

  const svg = draw(figure, "svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": chart.title });
  drawAxes(svg, chart);
  const clip = { x: AREA.left - 3, y: AREA.top - 3, width: AREA.width + 6, height: AREA.height + 6 };
  draw(draw(svg, "clipPath", { id: `area${index}` }), "rect", clip);
  const plot = draw(svg, "g", { "clip-path": `url(#area${index})` });
  for (const line of chart.lines) {
    for (const stroke of line.strokes) {
      stroke.points = stroke.points.map(pointOf);
      drawStroke(plot, line, stroke);
    }
  }
  addHover(figure, svg, chart);
}

JSON.parse(document.getElementById("data").textContent).forEach((chart, index) =>
  addChart(document.getElementById("grid"), chart, index),
);
