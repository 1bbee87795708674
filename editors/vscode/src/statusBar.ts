import { Disposable, StatusBarAlignment, ThemeColor, window } from "vscode";
import { headline, type Status } from "./protocol";
import type { Submissions } from "./submissions";
import { asLabel } from "./text";

const LOOKS: Record<Exclude<Status["state"], "closed">, { icon: string; command: string; tooltip: string }> = {
  unscored: { icon: "play", command: "dmi-lean.score", tooltip: "Score this submission" },
  running: { icon: "loading~spin", command: "dmi-lean.cancel", tooltip: "Cancel scoring" },
  scored: { icon: "graph", command: "dmi-lean.showReport", tooltip: "Show the report" },
  stale: { icon: "history", command: "dmi-lean.scoreAgain", tooltip: "The text or the problems file has changed: score again" },
  invalid: { icon: "error", command: "workbench.actions.view.problems", tooltip: "Show the broken rule" },
};

/** The total or the progress of the active submission; hidden while another text is being edited. */
export function showStatusBar(submissions: Submissions): Disposable {
  const item = window.createStatusBarItem("score", StatusBarAlignment.Left);
  item.name = "dmi-lean score";
  const draw = () => {
    const uri = window.activeTextEditor?.document.uri ?? submissions.nearest;
    const status = uri && submissions.get(uri);
    if (!status || status.state === "closed") {
      item.hide();
      return;
    }
    const { icon, command, tooltip } = LOOKS[status.state];
    item.text = `$(${icon}) ${asLabel([headline(status), status.part?.text].filter(Boolean).join("; "))}`;
    item.command = command;
    item.tooltip = status.goalSet ? `${tooltip}\nGoals: ${status.goalSet}` : tooltip;
    const isAlarming = status.state === "invalid" || status.judgeCountsFewer;
    item.backgroundColor = isAlarming ? new ThemeColor("statusBarItem.errorBackground") : undefined;
    item.show();
  };
  return Disposable.from(item, submissions.onChange(draw), window.onDidChangeActiveTextEditor(draw));
}
