/** The questions that commands ask. Each gives undefined if the user backs out. */
import { QuickPickItemKind, Uri, window, workspace } from "vscode";
import type { Goals, GoalSet, GoalVerdict, Part, PastRun } from "./protocol";
import { asLabel, inform } from "./text";

const SHIPPED_TACTICS = [
  { label: "baseline", description: "rfl, then simp: the challenge's starting point" },
  { label: "chain", description: "rfl, simp and omega, without induction" },
  { label: "champion", description: "a staged prover with induction" },
];

async function ask(title: string, value: string, form: RegExp, hint: string): Promise<string | undefined> {
  const validateInput = (text: string) => (form.test(text.trim()) ? undefined : hint);
  return (await window.showInputBox({ title, value, prompt: hint, validateInput }))?.trim();
}

export async function askSeed(): Promise<Goals | undefined> {
  const seed = await ask("Score on another seed", "2", /^\d{1,15}$/, "A whole number, such as 7.");
  return seed === undefined ? undefined : { seed: Number(seed) };
}

export async function askSeeds(): Promise<Goals | undefined> {
  const seeds = await ask("Score over many seeds", "1-20", /^\d+-\d+$/, "A range of seeds, such as 1-20.");
  return seeds === undefined ? undefined : { seeds };
}

async function askFile(title: string, beside: Uri, filters: Record<string, string[]>): Promise<string | undefined> {
  const defaultUri = beside.scheme === "file" ? Uri.joinPath(beside, "..") : undefined;
  return (await window.showOpenDialog({ title, defaultUri, filters }))?.[0]?.fsPath;
}

export async function askProblems(submission: Uri): Promise<Goals | undefined> {
  const problems = await askFile("Score on a problems file", submission, { "Problems file": ["json"] });
  return problems === undefined ? undefined : { problems };
}

export async function askGoalSet(sets: GoalSet[]): Promise<Goals | undefined> {
  const items = sets.map((set) => ({ ...set, label: asLabel(set.label), description: asLabel(set.description) }));
  return (await window.showQuickPick(items, { title: "Score on", matchOnDescription: true }))?.goals;
}

function statusOf({ status, stale }: GoalVerdict): string {
  return stale ? `${status} (stale)` : status;
}

export async function askOpenGoal(goals: GoalVerdict[]): Promise<GoalVerdict | undefined> {
  const items = goals
    .filter((goal) => goal.status !== "closed")
    .map((goal) => ({
      goal,
      label: asLabel(goal.name),
      description: asLabel(`${goal.family}, ${statusOf(goal)}`),
      detail: asLabel(goal.sig),
    }));
  if (items.length === 0) {
    inform(goals.some((goal) => goal.stale) ? "No goal was open, but the score is stale." : "No goal is open.");
    return undefined;
  }
  const options = { title: "Open goals", matchOnDescription: true, matchOnDetail: true };
  return (await window.showQuickPick(items, options))?.goal;
}

export async function askPart(goals: GoalVerdict[]): Promise<Part | undefined> {
  const families = [...new Set(goals.map((goal) => goal.family))];
  const items = [
    { label: "Families", kind: QuickPickItemKind.Separator, part: {} },
    ...families.map((name) => ({ label: asLabel(name), part: { families: [name] } })),
    { label: "Goals", kind: QuickPickItemKind.Separator, part: {} },
    ...goals.map((goal) => ({
      label: asLabel(goal.name),
      description: asLabel(`${statusOf(goal)}: ${goal.sig}`),
      part: { goals: [goal.name] },
    })),
  ];
  return (await window.showQuickPick(items, { title: "Run only", matchOnDescription: true }))?.part;
}

function runItems(runs: PastRun[]) {
  return runs.map((run) => ({ label: asLabel(run.label), description: asLabel(run.description), run }));
}

export async function askPastRun(runs: PastRun[]): Promise<PastRun | undefined> {
  if (runs.length === 0) {
    inform("This file has not been scored yet.");
    return undefined;
  }
  const options = { title: "History: choose a run to get its text back", matchOnDescription: true };
  return (await window.showQuickPick(runItems(runs), options))?.run;
}

export async function askOtherTactic(submission: Uri, runs: PastRun[]) {
  const title = "Compare with";
  const items = [{ label: "Another file…", run: undefined }, ...runItems(runs.filter((run) => run.restorable))];
  const choice = await window.showQuickPick(items, { title, matchOnDescription: true });
  if (choice?.run) {
    return { digest: choice.run.source_sha256 };
  }
  const file = choice && (await askFile(title, submission, { Lean: ["lean"] }));
  return file === undefined ? undefined : { file };
}

export async function askNewSubmission(): Promise<{ folder: Uri; from: string } | undefined> {
  const tactic = await window.showQuickPick(SHIPPED_TACTICS, { title: "New submission: start from" });
  if (!tactic) {
    return undefined;
  }
  const folders = (workspace.workspaceFolders ?? []).map(({ name, uri }) => ({ label: asLabel(name), uri }));
  const elsewhere = { label: "Another folder…", uri: undefined };
  const title = "New submission: put tactic.lean in";
  const place = folders.length > 0 ? await window.showQuickPick([...folders, elsewhere], { title }) : elsewhere;
  const browse = async () => (await window.showOpenDialog({ title, canSelectFiles: false, canSelectFolders: true }))?.[0];
  const folder = place && (place.uri ?? (await browse()));
  return folder && { folder, from: tactic.label };
}
