const { tactics, goals } = JSON.parse(document.getElementById("results").textContent);
const [unit, search, which, count, more] = ["unit", "search", "which", "count", "more"].map((id) =>
  document.getElementById(id),
);
const ROWS_AT_ONCE = 500;
const isClosed = (result) => result.status === "closed";
const closers = (goal) => goal.results.filter(isClosed).length;
const short = (text) => (text.length > 40 ? `${text.slice(0, 39)}…` : text).replace(/\s+/g, " ");

function add(parent, tag, textContent = "", className = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent, className }));
}

function plot() {
  // Plotly reads names as HTML, and a logarithmic axis has no zero.
  const asText = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  const curve = (name, resultsOf, dash) => {
    const cheapest = (goal) => Math.min(...resultsOf(goal).filter(isClosed).map((it) => it[unit.value]));
    const y = goals.map(cheapest).filter(Number.isFinite).map((cost) => Math.max(cost, 1)).sort((a, b) => a - b);
    return { name: asText(short(name)), x0: 1, y, line: { dash }, marker: { size: 4 }, mode: "lines+markers" };
  };
  const curves = tactics.map((tactic, at) => curve(tactic, (goal) => [goal.results[at]], "solid"));
  if (tactics.length > 1) curves.push(curve("union", (goal) => goal.results, "dot"));
  const layout = {
    showlegend: true,
    margin: { t: 10, b: 45, l: 65 },
    xaxis: { title: { text: "theorems closed" }, rangemode: "tozero" },
    yaxis: { title: { text: `${unit.selectedOptions[0].text} for one theorem` }, type: "log", minorloglabels: "complete" },
  };
  Plotly.react("cactus", curves, layout, { displayModeBar: false, responsive: true });
}

const filters = [
  ["All theorems", () => true],
  ["Closed by some tactic", (goal) => closers(goal) > 0],
  ["Closed by none", (goal) => closers(goal) === 0],
  ...tactics.flatMap((tactic, at) => [
    [`Closed by ${short(tactic)}`, (goal) => isClosed(goal.results[at])],
    [`Closed only by ${short(tactic)}`, (goal) => isClosed(goal.results[at]) && closers(goal) === 1],
    [`Not closed by ${short(tactic)}`, (goal) => !isClosed(goal.results[at])],
  ]),
];

function list(most) {
  const [words, [, keeps]] = [search.value.trim().toLowerCase(), filters[which.selectedIndex]];
  const kept = goals.filter((goal) => keeps(goal) && `${goal.id} ${goal.file}`.toLowerCase().includes(words));
  const body = document.querySelector("#goals tbody");
  body.replaceChildren();
  for (const goal of kept.slice(0, most)) {
    const row = add(body, "tr");
    add(row, "td", goal.id);
    add(row, "td", `${goal.file.split(/[\\/]/).slice(-2).join("/")}:${goal.line}`).title = goal.file;
    for (const { status, message, ...costs } of goal.results) {
      const cell = add(row, "td", message ? "" : `${status}, ${costs[unit.value]} ${unit.value}`, status);
      if (!message) continue;
      const details = add(cell, "details");
      add(details, "summary", status);
      add(details, "pre", message);
    }
  }
  count.textContent = `${kept.length} of ${goals.length}`;
  more.hidden = kept.length <= most;
  more.onclick = () => list(2 * most);
}

for (const [label] of filters) add(which, "option", label);
search.oninput = which.onchange = () => list(ROWS_AT_ONCE);
unit.onchange = () => {
  plot();
  list(ROWS_AT_ONCE);
};
unit.onchange();
