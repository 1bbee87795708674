// A stand-in for the challenge's harness.js, written from its description: node harness.js TACTIC [PROBLEMS]
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const [tacticFile, problemsFile = "public-problems.json"] = process.argv.slice(2);
const { problems } = JSON.parse(readFileSync(problemsFile, "utf8"));
const lines = [
  "set_option maxHeartbeats 40000",
  ...new Set(problems.map((goal) => goal.preamble ?? "")),
  readFileSync(tacticFile, "utf8"),
  ...problems.map((goal) => `theorem ${goal.id} ${goal.sig} := by\n  dmi_auto`),
  ...problems.map((goal) => `#print axioms ${goal.id}`),
];
const file = join(mkdtempSync(join(tmpdir(), "judge-")), "Submission.lean");
writeFileSync(file, lines.join("\n"));
const { stdout } = spawnSync(process.env.DMI_LEAN_BIN ?? "lean", [file], { encoding: "utf8" });

const allowed = ["propext", "Classical.choice", "Quot.sound"];
const closed = problems
  .map((goal) => goal.id)
  .filter((id) => {
    const listed = stdout.match(new RegExp(`'${id}' (?:does not depend|depends on axioms: \\[(.*)\\])`));
    return listed && (listed[1]?.split(", ") ?? []).every((axiom) => allowed.includes(axiom));
  });
const fingerprint = createHash("sha256").update(JSON.stringify(closed.sort())).digest("hex").slice(0, 16);
const total = problems.length;
console.log(JSON.stringify({ unsolved: total - closed.length, solved: closed.length, total, fingerprint }, null, 2));
