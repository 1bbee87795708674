/** The Testing view: a submission, its families as suites, and their goals as tests. */
import { Disposable, type TestItem, TestRunProfileKind, type TestRunRequest, tests, Uri, workspace } from "vscode";
import type { Part, Status } from "./protocol";
import type { Requests } from "./requests";
import type { Servers } from "./servers";
import type { Statuses } from "./statuses";
import { goalOf, Suite } from "./suite";

/** VS Code saves just after it has asked for a run. The server would answer that with a whole score. */
function isAboutToSave(uri: Uri): boolean {
  const isDirty = workspace.textDocuments.some((it) => it.isDirty && it.uri.toString() === uri.toString());
  return isDirty && workspace.getConfiguration("testing").get("saveBeforeTest", true);
}

/** Undefined if the chosen items cover the whole set, which then gives a score. */
function partOf(root: TestItem, chosen: readonly TestItem[], excluded: readonly TestItem[]): Part | undefined {
  const namesUnder = (item: TestItem): string[] => {
    const goal = goalOf(item);
    return goal ? [goal.name] : [...item.children].flatMap(([, child]) => namesUnder(child));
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
        const argument = part && { ...part, saving: isAboutToSave(suite.uri) };
        suite.startRun(request);
        await requests.execute(part ? "dmi.scorePart" : "dmi.scoreAgain", suite.uri, argument);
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
