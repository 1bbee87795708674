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

export interface Report {
  goalSet: string;
  source_sha256: string;
  families: Record<string, { closed: number; total: number }>;
  goals: GoalResult[];
}

export interface Status {
  uri: string;
  state: "unscored" | "running" | "scored" | "stale" | "invalid" | "closed";
  text: string;
  tactic?: Range | null;
  judgeCountsFewer?: boolean;
  report?: Report | null;
  reasons?: Record<string, string> | null;
}

export interface Verdict {
  uri: string;
  goal: GoalResult;
}

export const statusNotification = new NotificationType<Status>("dmi/status");
export const verdictNotification = new NotificationType<Verdict>("dmi/verdict");

/** The server's commands and what each returns. */
export interface Results {
  "dmi.score": unknown;
  "dmi.scoreAgain": unknown;
  "dmi.scoreAsJudge": unknown;
  "dmi.explain": { valid: boolean };
  "dmi.report": { markdown: string; stale: boolean } | null;
  "dmi.goalSets": GoalSet[];
  "dmi.openGoal": { uri: string };
  "dmi.whyOpen": { text: string };
  "dmi.restoreBest": { solved: number; total: number } | null;
  "dmi.newSubmission": { uri: string };
  "dmi.installLean": unknown;
  "dmi.cancel": unknown;
}

export type ServerCommand = keyof Results;

/** The name by which `reasons` refers to a goal. */
export function goalName(goal: GoalResult): string {
  return goal.seed === undefined ? goal.id : `${goal.id} (seed ${goal.seed})`;
}
