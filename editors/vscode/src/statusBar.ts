import { Disposable, StatusBarAlignment, ThemeColor, window } from "vscode";
import { SCHEME } from "./pages";
import { headline, type Status } from "./protocol";
import type { Statuses } from "./statuses";
import { asLabel } from "./text";

type Looks = Record<Exclude<Status["state"], "closed">, { icon: string; command?: string; tooltip: string }>;

const OF_SUBMISSION: Looks = {
  unscored: { icon: "play", command: "dmi-lean.score", tooltip: "Score this submission" },
  running: { icon: "loading~spin", command: "dmi-lean.cancel", tooltip: "Cancel the run" },
  scored: { icon: "graph", command: "dmi-lean.showReport", tooltip: "Show the report" },
  stale: { icon: "history", command: "dmi-lean.scoreAgain", tooltip: "The text or the problems file has changed: score again" },
  invalid: { icon: "error", command: "workbench.actions.view.problems", tooltip: "Show the broken rule" },
};

const OF_SOLVER_FILE: Looks = {
  unscored: { icon: "play", command: "dmi-lean.checkHoles", tooltip: "Save and check the holes" },
  running: { icon: "loading~spin", tooltip: "Checking the saved files" },
  scored: { icon: "checklist", command: "dmi-lean.showHoles", tooltip: "List the holes" },
  stale: { icon: "history", command: "dmi-lean.checkHoles", tooltip: "The text has changed: save and check again" },
  invalid: { icon: "error", command: "dmi-lean.checkHoles", tooltip: "Check again" },
};

/** The total or the progress of the active submission or solver's file; hidden while another text is being edited. */
export function showStatusBar(submissions: Statuses, solverFiles: Statuses): Disposable {
  const item = window.createStatusBarItem("score", StatusBarAlignment.Left);
  item.name = "dmi-lean score";
  const draw = () => {
    const active = window.activeTextEditor?.document.uri;
    const uri = active && active.scheme !== SCHEME ? active : submissions.nearest;
    const status = uri && (submissions.get(uri) ?? solverFiles.get(uri));
    if (!status || status.state === "closed") {
      item.hide();
      return;
    }
    const { icon, command, tooltip } = (status.workspace ? OF_SOLVER_FILE : OF_SUBMISSION)[status.state];
    item.text = `$(${icon}) ${asLabel([headline(status), status.part?.text].filter(Boolean).join("; "))}`;
    item.command = command;
    item.tooltip = [status.message, tooltip, status.goalSet && `Goals: ${status.goalSet}`].filter(Boolean).join("\n");
    const isAlarming = status.state === "invalid" || status.judgeCountsFewer;
    item.backgroundColor = isAlarming ? new ThemeColor("statusBarItem.errorBackground") : undefined;
    item.show();
  };
  return Disposable.from(
    item,
    submissions.onChange(draw),
    solverFiles.onChange(draw),
    window.onDidChangeActiveTextEditor(draw),
  );
}
