/** The parts of the server's JSON that the extension reads. */
import { NotificationType, type Range } from "vscode-languageclient/node";

export interface Goals {
  seed?: number;
  seeds?: string;
  count?: number;
  tier?: string;
  problems?: string;
}

export interface GoalSet {
  label: string;
  description: string;
  goals: Goals;
}

export interface GoalResult {
  id: string;
  seed?: number;
  family: string;
  sig: string;
  status: "closed" | "open" | "timeout" | "rejected" | "altered" | "crashed";
  message: string;
  ms: number;
}

/** A goal's newest verdict. It is stale if it was for another text, or the problems file has changed. */
export interface GoalVerdict extends GoalResult {
  name: string;
  stale: boolean;
  why: string;
}

export interface Verdicts {
  set: string;
  goals: GoalVerdict[];
}

/** Some of the goals of the last score. `goals` and `families` add up. */
export interface Part {
  goals?: string[];
  families?: string[];
  onlyOpen?: boolean;
}

export interface PastRun {
  label: string;
  description: string;
  source_sha256: string;
  restorable: boolean;
}

export interface Restored {
  unchanged?: boolean;
}

export interface Report {
  goalSet: string;
  generated?: boolean;
}

export interface Hole {
  name: string;
  status: "proved" | "unfinished" | "rejected" | "altered" | "error";
  message: string;
  file: string | null;
  span: { line: number } | null;
}

export interface HolesReport {
  holes: Hole[];
}

export interface Status {
  uri: string;
  state: "unscored" | "running" | "scored" | "stale" | "invalid" | "closed";
  text: string;
  tactic?: Range | null;
  judgeCountsFewer?: boolean;
  report?: Report | null;
  goalSet?: string;
  part?: { text: string; report: { goals: GoalResult[] } };
  /** During a run, left out unless the text or the goals have changed. */
  verdicts?: Verdicts;
  /** This and the rest are for a LeanEval solver's file. */
  workspace?: string;
  holes?: HolesReport;
  message?: string;
}

export interface LiveVerdict {
  uri: string;
  set: string;
  goal: GoalResult;
  provisional?: boolean;
}

export const statusNotification = new NotificationType<Status>("dmi/status");
export const verdictNotification = new NotificationType<LiveVerdict>("dmi/verdict");

/** The server's commands and what each returns. */
export interface Results {
  "dmi.score": unknown;
  "dmi.scoreAgain": unknown;
  "dmi.scoreAsJudge": unknown;
  "dmi.scorePart": unknown;
  "dmi.compare": { text?: string };
  "dmi.history": { runs: PastRun[] };
  "dmi.restore": Restored | null;
  "dmi.applyEdits": null;
  "dmi.explain": { valid: boolean };
  "dmi.profilePage": { uri: string };
  "dmi.profileTactic": { page: string };
  "dmi.bench": unknown;
  "dmi.prove": unknown;
  "dmi.takeProof": null;
  "dmi.clearBench": null;
  "dmi.holes": HolesReport;
  "dmi.report": { markdown: string; stale: boolean } | null;
  "dmi.goalSets": GoalSet[];
  "dmi.openGoal": { uri: string };
  "dmi.whyOpen": { text: string };
  "dmi.restoreBest": (Restored & { solved: number; total: number; judgeCountsFewer?: boolean }) | null;
  "dmi.newSubmission": { uri: string };
  "dmi.installLean": unknown;
  "dmi.cancel": unknown;
}

export type ServerCommand = keyof Results;

/** The status text, which names generated goals as ours so that nobody takes them for the challenge's. */
export function headline({ state, text, report }: Status): string {
  return report?.generated && (state === "scored" || state === "stale") ? `${text} on our ${report.goalSet}` : text;
}

/** The name by which the server knows a goal. */
export function goalName(goal: GoalResult): string {
  return goal.seed === undefined ? goal.id : `${goal.id} (seed ${goal.seed})`;
}
