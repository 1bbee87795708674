const { tactics, goals } = JSON.parse(document.getElementById("results").textContent);
const [unit, search, which, count, more] = ["unit", "search", "which", "count", "more"].map((id) =>
  document.getElementById(id),
);
const ROWS_AT_ONCE = 500;
const isClosed = (result) => result.status === "closed";
const closers = (goal) => goal.results.filter(isClosed).length;

function add(parent, tag, textContent = "", className = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent, className }));
}

function plot() {
  // Plotly reads names as HTML, and a logarithmic axis has no zero.
  const asText = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  const curve = (name, resultsOf, dash) => {
    const cheapest = (goal) => Math.min(...resultsOf(goal).filter(isClosed).map((it) => it[unit.value]));
    const y = goals.map(cheapest).filter(Number.isFinite).map((cost) => Math.max(cost, 1)).sort((a, b) => a - b);
    return { name: asText(name), x0: 1, y, line: { dash }, marker: { size: 4 }, mode: "lines+markers" };
  };
  const curves = tactics.map((tactic, at) => curve(tactic, (goal) => [goal.results[at]], "solid"));
  if (tactics.length > 1) curves.push(curve("union", (goal) => goal.results, "dot"));
  if (goals.some((goal) => isClosed(goal.own))) curves.push(curve("own proofs", (goal) => [goal.own], "dash"));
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
  ...(tactics.length
    ? [
        ["Closed by some tactic", (goal) => closers(goal) > 0],
        ["Closed by none", (goal) => closers(goal) === 0],
      ]
    : []),
  ["Own proof accepted", (goal) => isClosed(goal.own)],
  ["Own proof not accepted", (goal) => !isClosed(goal.own)],
  ...tactics.flatMap((tactic, at) => [
    [`Closed by ${tactic}`, (goal) => isClosed(goal.results[at])],
    [`Closed only by ${tactic}`, (goal) => isClosed(goal.results[at]) && closers(goal) === 1],
    [`Not closed by ${tactic}`, (goal) => !isClosed(goal.results[at])],
  ]),
];

function brief(result) {
  if (!isClosed(result)) return result.status;
  const over = result.uncounted && unit.value === "heartbeats" ? "over " : "";
  return `closed, ${over}${result[unit.value]} ${unit.value}, length ${result.length}`;
}

function list(most) {
  const [words, [, keeps]] = [search.value.trim().toLowerCase(), filters[which.selectedIndex]];
  const kept = goals.filter((goal) => keeps(goal) && `${goal.id} ${goal.file}`.toLowerCase().includes(words));
  const body = document.querySelector("#goals tbody");
  body.replaceChildren();
  for (const goal of kept.slice(0, most)) {
    const row = add(body, "tr");
    add(row, "td", goal.id);
    add(row, "td", `${goal.file.split(/[\\/]/).slice(-2).join("/")}:${goal.line}`).title = goal.file;
    for (const result of [goal.own, ...goal.results]) {
      const details = add(add(row, "td", "", result.status), "details");
      add(details, "summary", brief(result));
      add(details, "pre", result.details);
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
// On the way back to the page, the browser restores the controls after this script has run.
window.addEventListener("pageshow", () => setTimeout(unit.onchange));
