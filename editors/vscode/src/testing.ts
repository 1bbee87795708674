/** The Testing view: a submission, its families as suites, and their goals as tests. */
import {
  Disposable,
  Range,
  type TestController,
  type TestItem,
  TestMessage,
  type TestRun,
  type TestRunProfile,
  TestRunProfileKind,
  TestRunRequest,
  tests,
  Uri,
  workspace,
} from "vscode";
import { goalName, type GoalResult, headline, type Part, type Report, type Status, type Verdict } from "./protocol";
import type { Requests } from "./requests";
import type { Servers } from "./servers";
import type { Statuses } from "./statuses";
import { asLabel } from "./text";

const goalsOfItems = new WeakMap<TestItem, GoalResult>();

export function goalOf(item: TestItem): GoalResult | undefined {
  return goalsOfItems.get(item);
}

/** Mirrors every run of one submission, whether the Testing view, a command or a save started it. */
class Suite {
  readonly root: TestItem;
  private run?: TestRun;
  private readonly reported = new Set<TestItem>();
  private readonly forecast = new Set<TestItem>();
  /** Identifies the results on display, since the server repeats them in each status. */
  private shown?: string;

  constructor(
    private readonly controller: TestController,
    private readonly profile: TestRunProfile,
    readonly uri: Uri,
    private readonly cancel: () => void,
  ) {
    this.root = controller.createTestItem(uri.toString(), asLabel(workspace.asRelativePath(uri)), uri);
    controller.items.add(this.root);
  }

  onStatus(status: Status): void {
    const { state, tactic, report, reasons, stuck, part } = status;
    this.root.description = asLabel(headline(status));
    this.root.range = tactic ? new Range(tactic.start.line, 0, tactic.start.line, 0) : undefined;
    if (state === "running") {
      return;
    }
    const results = JSON.stringify([report?.source_sha256, report?.goalSet, Boolean(reasons), Boolean(stuck)]);
    if (part && this.run) {
      part.report.goals.forEach((goal) => this.record(goal));
      this.shown ??= "a part run";
    } else if (state === "scored" && report && (this.run || results !== this.shown)) {
      this.showReport(report, [stuck, reasons]);
      this.shown = results;
    } else if (report && this.root.children.size === 0) {
      // The score from an earlier day is stale, but its goals can be listed and run.
      this.list(report);
    }
    this.run?.appendOutput(`${part?.text ?? headline(status)}\r\n`);
    this.endRun();
    if (state !== "scored" && !part && this.shown) {
      this.controller.invalidateTestResults(this.root);
      this.shown = undefined;
    }
  }

  onVerdict({ goal, provisional }: Verdict): void {
    if (!provisional) {
      this.record(goal);
      return;
    }
    // The test keeps its faded result. Queued, it would lose that in a cancelled run, and no longer count as failed.
    const item = this.itemOf(goal);
    item.description = `forecast: ${goal.status}`;
    this.forecast.add(item);
    this.startRun();
  }

  private record(goal: GoalResult, reason?: string): void {
    const run = this.startRun();
    const item = this.itemOf(goal);
    if (!this.reported.has(item)) {
      this.reported.add(item);
      if (goal.status === "closed") {
        run.passed(item, goal.ms);
      } else {
        run.failed(item, new TestMessage(reason || goal.message || goal.status), goal.ms);
      }
    }
  }

  startRun(asked?: TestRunRequest): TestRun {
    if (!this.run) {
      const preserveFocus = true;
      const request = asked ?? new TestRunRequest([this.root], undefined, this.profile, false, preserveFocus);
      this.run = this.controller.createTestRun(request, undefined, false);
      this.run.token.onCancellationRequested(this.cancel);
    }
    return this.run;
  }

  endRun(): void {
    this.run?.end();
    this.run = undefined;
    this.reported.clear();
    this.forecast.forEach((item) => (item.description = asLabel(goalOf(item)?.sig ?? "")));
    this.forecast.clear();
  }

  private showReport(report: Report, textsByGoal: (Record<string, string> | undefined)[]): void {
    const texts = textsByGoal.map((byGoal) => new Map(Object.entries(byGoal ?? {})));
    const reasonOf = (goal: GoalResult) => texts.flatMap((it) => it.get(goalName(goal)) || []).join("\n\n");
    this.list(report);
    report.goals.forEach((goal) => this.record(goal, reasonOf(goal)));
  }

  private list(report: Report): void {
    const items = new Set(report.goals.map((goal) => this.itemOf(goal)));
    const prune = (parent: TestItem, keep: (item: TestItem) => boolean) => {
      for (const [id] of [...parent.children].filter(([, item]) => !keep(item))) {
        parent.children.delete(id);
      }
    };
    for (const [, family] of this.root.children) {
      prune(family, (item) => items.has(item));
    }
    prune(this.root, (family) => family.children.size > 0);
    // Verdicts arrive in any order; the view keeps the report's.
    const sortText = (index: number) => String(index).padStart(8, "0");
    [...items].forEach((item, index) => (item.sortText = sortText(index)));
    Object.entries(report.families).forEach(([name, { closed, total }], index) => {
      const family = this.child(this.root, `family:${JSON.stringify(name)}`, name);
      family.description = `${closed}/${total}`;
      family.sortText = sortText(index);
    });
  }

  private itemOf(goal: GoalResult): TestItem {
    const family = this.child(this.root, `family:${JSON.stringify(goal.family)}`, goal.family);
    const item = this.child(family, `goal:${JSON.stringify(goalName(goal))}`, goalName(goal));
    item.description = asLabel(goal.sig);
    goalsOfItems.set(item, goal);
    return item;
  }

  private child(parent: TestItem, id: string, label: string): TestItem {
    let item = parent.children.get(id);
    if (!item) {
      item = this.controller.createTestItem(id, asLabel(label), this.uri);
      parent.children.add(item);
    }
    return item;
  }
}

/** Undefined if the chosen items cover the whole set, which then gives a score. */
function partOf(root: TestItem, chosen: readonly TestItem[], excluded: readonly TestItem[]): Part | undefined {
  const namesUnder = (item: TestItem): string[] => {
    const goal = goalOf(item);
    return goal ? [goalName(goal)] : [...item.children].flatMap(([, child]) => namesUnder(child));
  };
  const hidden = new Set(excluded.flatMap(namesUnder));
  const goals = new Set(chosen.flatMap(namesUnder).filter((name) => !hidden.has(name)));
  return goals.size < namesUnder(root).length ? { goals: [...goals] } : undefined;
}

export function showTests(submissions: Statuses, servers: Servers, requests: Requests): Disposable {
  const controller = tests.createTestController("dmi-lean", "dmi-lean");
  const suites = new Map<string, Suite>();

  const score = async (request: TestRunRequest) => {
    for (const [uri, suite] of suites) {
      const chosen = request.include?.filter((item) => item.uri?.toString() === uri) ?? [suite.root];
      if (chosen.length > 0) {
        const part = partOf(suite.root, chosen, request.exclude ?? []);
        suite.startRun(request);
        await requests.execute(part ? "dmi.scorePart" : "dmi.scoreAgain", suite.uri, part);
        suite.endRun();
      }
    }
  };
  const profile = controller.createRunProfile("Score", TestRunProfileKind.Run, score, true);

  const onStatus = (status: Status) => {
    const uri = Uri.parse(status.uri);
    const cancel = () => void requests.execute("dmi.cancel", uri);
    const suite = suites.get(status.uri) ?? new Suite(controller, profile, uri, cancel);
    suites.set(status.uri, suite);
    suite.onStatus(status);
    if (status.state === "closed") {
      suites.delete(status.uri);
      controller.items.delete(suite.root.id);
    }
  };
  return Disposable.from(
    controller,
    submissions.onChange(onStatus),
    servers.onVerdict((verdict) => suites.get(Uri.parse(verdict.uri).toString())?.onVerdict(verdict)),
  );
}
