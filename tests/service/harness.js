// A stand-in for the challenge's harness.js: node harness.js TACTIC [PROBLEMS]
// It has what `ready` depends on, and none of the rule checks.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

// The real script is silent unless it is the program itself, as it would not be through a link.
if (process.argv[1] !== fileURLToPath(import.meta.url)) process.exit();

const [tacticFile, problemsFile = new URL("public-problems.json", import.meta.url)] = process.argv.slice(2);
const set = JSON.parse(readFileSync(problemsFile, "utf8"));
const goals = Array.isArray(set) ? set : set.problems;
const lines = [
  "set_option maxHeartbeats 40000",
  [...new Set(goals.flatMap((goal) => goal.preamble || []))].join("\n"),
  readFileSync(tacticFile, "utf8"),
  "",
  ...goals.map((goal) => `theorem ${goal.id} ${goal.sig} := by\n  dmi_auto`),
  "",
  ...goals.map((goal) => `#print axioms ${goal.id}`),
];
const cwd = mkdtempSync(join(tmpdir(), "judge-"));
const file = join(cwd, "Submission.lean");
writeFileSync(file, lines.join("\n"));
const env = { LEAN_NUM_THREADS: "2", ...process.env };
const { stdout } = spawnSync(process.env.DMI_LEAN_BIN, [file], { cwd, env, encoding: "utf8" });

const allowed = ["propext", "Classical.choice", "Quot.sound"];
const closed = goals
  .map((goal) => goal.id)
  .filter((id) => {
    const listed = stdout.match(new RegExp(`'${id}' (?:does not depend|depends on axioms: \\[(.*?)\\])`, "s"));
    return listed && (listed[1]?.split(/,\s*/) ?? []).every((axiom) => allowed.includes(axiom));
  });
const fingerprint = createHash("sha256").update(JSON.stringify(closed.sort())).digest("hex").slice(0, 16);
const total = goals.length;
console.log(JSON.stringify({ unsolved: total - closed.length, solved: closed.length, total, fingerprint }, null, 2));
