/** The commands for the files of a LeanEval solver. */
import { sep } from "node:path";
import { commands, Disposable, Range, Uri, window, workspace } from "vscode";
import type { HolesReport } from "./protocol";
import { type Origin, type Requests, uriOf } from "./requests";
import type { Statuses } from "./statuses";
import { asLabel, inform } from "./text";

/** The server checks what is on disk. */
async function saveUnder(folder: Uri): Promise<void> {
  const unsaved = workspace.textDocuments.filter((it) => it.isDirty && it.uri.fsPath.startsWith(folder.fsPath + sep));
  await Promise.all(unsaved.map((document) => document.save()));
}

async function goToHole(folder: Uri, title: string, { holes }: HolesReport): Promise<void> {
  const items = holes.map((hole) => ({
    hole,
    label: `$(${hole.status === "proved" ? "pass" : "error"}) ${asLabel(hole.name)}`,
    description: hole.status,
    detail: asLabel(hole.message),
  }));
  const hole = (await window.showQuickPick(items, { title, matchOnDescription: true }))?.hole;
  if (hole) {
    const line = (hole.span?.line ?? 1) - 1;
    const file = Uri.joinPath(folder, hole.file ?? "Submission.lean");
    await window.showTextDocument(file, { selection: new Range(line, 0, line, 0) });
  }
}

export function registerHoleCommands(solverFiles: Statuses, requests: Requests): Disposable {
  const on = (act: (uri: Uri) => Promise<unknown>) => (origin: Origin) => {
    const uri = uriOf(origin) ?? solverFiles.target;
    if (uri) {
      return act(uri);
    }
    inform("Open the Submission.lean of a LeanEval workspace first.");
    return undefined;
  };
  const check = async (uri: Uri) => {
    const folder = solverFiles.get(uri)?.workspace;
    await (folder && saveUnder(Uri.parse(folder)));
    return requests.execute("dmi.holes", uri);
  };
  const show = async (uri: Uri) => {
    const known = solverFiles.get(uri);
    const report = known?.state === "scored" ? known.holes : await check(uri);
    const folder = solverFiles.get(uri)?.workspace;
    return report && folder && goToHole(Uri.parse(folder), "Holes", report);
  };
  return Disposable.from(
    commands.registerCommand("dmi.holes", on(check)),
    commands.registerCommand("dmi-lean.checkHoles", on(check)),
    commands.registerCommand("dmi-lean.showHoles", on(show)),
  );
}
