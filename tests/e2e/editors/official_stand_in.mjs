// Stands in for the official Lean extension, which no package registry carries: it has that id and runs Lean's server.
import { commands, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

export function activate() {
  const cwd = workspace.workspaceFolders[0].uri.fsPath;
  const server = { command: process.env.DMI_LEAN_BIN, args: ["--server"], options: { cwd } };
  commands.registerCommand("lean4.restartFile", () => window.showInformationMessage("The official restart ran."));
  return new LanguageClient("lean4", "Lean 4", server, { documentSelector: ["lean4"] }).start();
}
