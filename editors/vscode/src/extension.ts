import type { ExtensionContext } from "vscode";
import { registerFileCommands } from "./anyFile";
import { registerCommands } from "./commands";
import { registerHoleCommands } from "./holes";
import { Pages } from "./pages";
import { Requests } from "./requests";
import { Servers } from "./servers";
import { showStatusBar } from "./statusBar";
import { Statuses } from "./statuses";
import { showTests } from "./testing";

let servers: Servers | undefined;

export function activate(context: ExtensionContext): void {
  const submissions = new Statuses("dmi-lean.submissions");
  const solverFiles = new Statuses("dmi-lean.solverFiles");
  servers = new Servers(submissions, solverFiles);
  const requests = new Requests(servers);
  const pages = new Pages(requests, submissions);
  context.subscriptions.push(
    submissions,
    solverFiles,
    pages,
    showStatusBar(submissions, solverFiles),
    showTests(submissions, servers, requests),
    registerCommands(servers, submissions, requests, pages),
    registerFileCommands(submissions, requests, pages),
    registerHoleCommands(solverFiles, requests),
  );
}

export async function deactivate(): Promise<void> {
  await servers?.dispose();
}
