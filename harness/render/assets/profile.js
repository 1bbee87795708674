"use strict";
const ROW_PIXELS = 28;
const MOST_ROWS = 9;
const boxes = JSON.parse(document.getElementById("boxes").textContent);

// Marks an alternative in the source, and the states in which it gave up.
function choose(node) {
  for (const marked of document.querySelectorAll(".chosen")) marked.classList.remove("chosen");
  const source = document.getElementById(`node-${node}`);
  if (!source) return;
  const states = [...document.querySelectorAll(`.stuck[data-nodes~="${node}"]`)];
  for (const element of [source, ...states]) element.classList.add("chosen");
  document.getElementById("chosen").textContent = source.title;
  document.getElementById("source").scrollTop = source.offsetTop - 60;
  if (states.length) document.getElementById("goals").scrollTop = states[0].offsetTop - 60;
}

document.querySelector("main").addEventListener("click", (event) => {
  const target = event.target.closest("a, span[id]");
  if (!target) return;
  event.preventDefault();
  const { scrollTop } = target.closest("#source, #goals");
  choose((target.hash ?? target.id).split("-")[1]);
  target.closest("#source, #goals").scrollTop = scrollTop;
});

const depthOf = (box) => (box.parent === "" ? 1 : 1 + depthOf(boxes[box.parent]));
const rows = Math.min(MOST_ROWS, Math.max(...boxes.map(depthOf)));
const graph = {
  type: "icicle",
  ids: boxes.map((_, place) => String(place)),
  parents: boxes.map((box) => box.parent),
  labels: boxes.map((box) => box.label),
  values: boxes.map((box) => box.own),
  hovertext: boxes.map((box) => box.tip),
  hoverinfo: "text",
  maxdepth: rows,
  tiling: { orientation: "v", flip: "y" },
  pathbar: { side: "bottom" },
  leaf: { opacity: 1 },
  textposition: "middle left",
  textfont: { size: 12, color: "#1c1f23" },
  marker: { colors: boxes.map((box) => (box.node === null ? "#e3e6ea" : `hsl(${110 - 102 * box.wasted}, 70%, 74%)`)) },
};
const layout = {
  height: ROW_PIXELS * (rows + 1),
  margin: { t: 0, r: 0, b: ROW_PIXELS, l: 0 },
  paper_bgcolor: "rgba(0, 0, 0, 0)",
};
Plotly.newPlot("flames", [graph], layout, { displayModeBar: false, responsive: true }).then((plot) =>
  plot.on("plotly_icicleclick", (event) => choose(boxes[event.points[0].id].node)),
);
