/** The commands for any Lean file: prove its `sorry`s, or try or profile a tactic on its theorems. */
import { commands, Disposable, type Uri, window, workspace } from "vscode";
import type { Pages } from "./pages";
import { isLean } from "./projects";
import type { ServerCommand } from "./protocol";
import type { Requests } from "./requests";
import type { Statuses } from "./statuses";
import { inform } from "./text";

/** It may be in another project, whose server is another process. */
function lastSubmission({ lastVisited }: Statuses) {
  const uri = lastVisited?.toString();
  return uri && { uri, text: workspace.textDocuments.find((it) => it.uri.toString() === uri)?.getText() };
}

export function registerFileCommands(submissions: Statuses, requests: Requests, pages: Pages): Disposable {
  let last = "dmi_auto";
  const on = (act: (uri: Uri) => Promise<unknown>) => () => {
    const document = window.activeTextEditor?.document;
    if (document && isLean(document)) {
      return act(document.uri);
    }
    inform("Open a Lean file first.");
    return undefined;
  };
  const askTactic = async (title: string, prompt: string) => {
    const tactic = await window.showInputBox({ title, prompt, value: last });
    last = tactic ?? last;
    return tactic === undefined ? undefined : { tactic, submission: lastSubmission(submissions) };
  };
  const tryTactic = async (uri: Uri) => {
    const prompt = "Any tactic, such as simp_all. dmi_auto is that of your submission.";
    const argument = await askTactic("Try a tactic on each theorem of this file", prompt);
    return argument && requests.execute("dmi.bench", uri, argument);
  };
  const profileTactic = async (uri: Uri) => {
    const prompt = "A macro of this project, or the dmi_auto of your submission.";
    const argument = await askTactic("Profile a tactic on each theorem of this file", prompt);
    return argument && pages.showTacticProfile(uri, argument);
  };
  const send = (command: ServerCommand) => on((uri) => requests.execute(command, uri));
  return Disposable.from(
    commands.registerCommand("dmi-lean.tryTactic", on(tryTactic)),
    commands.registerCommand("dmi-lean.profileTactic", on(profileTactic)),
    commands.registerCommand("dmi-lean.clearMarks", send("dmi.clearBench")),
    commands.registerCommand("dmi-lean.prove", send("dmi.prove")),
    commands.registerCommand("dmi-lean.takeProofs", send("dmi.takeProof")),
  );
}
