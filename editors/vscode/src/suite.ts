/** One submission in the Testing view. It draws the server's verdicts, and decides nothing itself. */
import {
  Range,
  type TestController,
  type TestItem,
  TestMessage,
  type TestRun,
  type TestRunProfile,
  TestRunRequest,
  type Uri,
  workspace,
} from "vscode";
import { type GoalVerdict, goalName, headline, type LiveVerdict, type Status, type Verdicts } from "./protocol";
import { asLabel, asOutput } from "./text";

const GOALS_IN_FULL = 3;

const goalsOfItems = new WeakMap<TestItem, GoalVerdict & { set: string }>();

export function goalOf(item: TestItem) {
  return goalsOfItems.get(item);
}

function describe({ stale, sig }: GoalVerdict): string {
  return asLabel(stale ? `(stale) ${sig}` : sig);
}

/** A part run is for looking into its goals, so the first open ones are shown in full. */
function summary(status: Status): string {
  const names = new Set(status.part?.report.goals.map(goalName));
  const open = status.verdicts?.goals.filter((goal) => names.has(goal.name) && goal.status !== "closed") ?? [];
  const reasons = open.slice(0, GOALS_IN_FULL).map((goal) => `${goal.name} ${goal.sig}\n${goal.why}`);
  return [status.part?.text ?? headline(status), ...reasons].join("\n\n");
}

function prune(parent: TestItem, keep: (item: TestItem) => boolean): void {
  for (const [id] of [...parent.children].filter(([, item]) => !keep(item))) {
    parent.children.delete(id);
  }
}

function sortText(index: number): string {
  return String(index).padStart(8, "0");
}

export class Suite {
  readonly root: TestItem;
  /** The goals on show. While a run on others is under way, they are that run's. */
  private set = "";
  /** What VS Code was last told of each test. */
  private readonly drawn = new Map<TestItem, GoalVerdict>();
  private run?: TestRun;
  private readonly inRun = new Set<TestItem>();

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
    const { state, tactic, verdicts } = status;
    this.root.description = asLabel(headline(status));
    this.root.range = tactic ? new Range(tactic.start.line, 0, tactic.start.line, 0) : undefined;
    if (verdicts) {
      this.draw(verdicts, status.state === "scored" && !status.part);
    }
    if (state !== "running") {
      this.run?.appendOutput(asOutput(summary(status)));
      this.endRun();
    }
  }

  onVerdict({ set, goal, provisional }: LiveVerdict): void {
    const verdict = { ...goal, name: goalName(goal), stale: false, why: goal.message };
    this.show(set);
    if (provisional) {
      // The test keeps its faded result. Queued, it would lose that in a cancelled run, and no longer count as failed.
      this.itemOf(verdict).description = `forecast: ${goal.status}`;
      this.startRun();
    } else {
      this.report([[this.itemOf(verdict), verdict]]);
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
    this.inRun.clear();
  }

  private draw({ set, goals }: Verdicts, isWhole: boolean): void {
    this.show(set);
    const verdicts = new Map(goals.map((goal) => [this.itemOf(goal), goal]));
    this.arrange(verdicts);
    // Only a new result takes the fading off a test.
    const news = [...verdicts].filter(([item, { status, why, stale }]) => {
      const old = this.drawn.get(item);
      return old?.status !== status || old.why !== why || (old.stale && !stale);
    });
    // The view's heading counts the tests of the last run, which should be the score.
    const needsNewRun = news.some(([item]) => this.inRun.has(item)) || !this.run;
    this.report(isWhole && news.length > 0 && needsNewRun ? [...verdicts] : news);
    const stale = [...verdicts].filter(([, goal]) => goal.stale);
    stale.forEach(([item, goal]) => this.drawn.set(item, goal));
    if (stale.length > 0) {
      this.controller.invalidateTestResults(stale.length === goals.length ? this.root : stale.map(([item]) => item));
    }
  }

  private report(results: [TestItem, GoalVerdict][]): void {
    // A run takes one result for each test.
    if (results.some(([item]) => this.inRun.has(item))) {
      this.endRun();
    }
    for (const [item, goal] of results) {
      this.inRun.add(item);
      this.drawn.set(item, goal);
      if (goal.status === "closed") {
        this.startRun().passed(item, goal.ms);
      } else {
        this.startRun().failed(item, new TestMessage(goal.why || goal.status), goal.ms);
      }
    }
  }

  private show(set: string): void {
    if (set !== this.set) {
      this.set = set;
      this.root.children.replace([]);
      this.drawn.clear();
    }
  }

  /** Leaves these tests alone in the tree, in their order. */
  private arrange(verdicts: Map<TestItem, GoalVerdict>): void {
    [...verdicts.keys()].forEach((item, index) => (item.sortText = sortText(index)));
    for (const [, family] of this.root.children) {
      prune(family, (item) => verdicts.has(item));
      const items = [...family.children].map(([, item]) => item);
      const goals = items.flatMap((item) => verdicts.get(item) ?? []);
      const closed = goals.filter((goal) => goal.status === "closed").length;
      family.description = `${closed}/${goals.length}${goals.some((goal) => goal.stale) ? " (stale)" : ""}`;
      family.sortText = items.map((item) => item.sortText).sort()[0];
    }
    prune(this.root, (family) => family.children.size > 0);
  }

  private itemOf(goal: GoalVerdict): TestItem {
    // VS Code keeps results by id, and sets share their goals' names.
    const family = this.child(this.root, `family:${JSON.stringify([this.set, goal.family])}`, goal.family);
    const item = this.child(family, `goal:${JSON.stringify(goal.name)}`, goal.name);
    item.description = describe(goal);
    goalsOfItems.set(item, { ...goal, set: this.set });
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
