import type { ExtensionContext } from "vscode";
import { registerCommands } from "./commands";
import { Pages } from "./pages";
import { Requests } from "./requests";
import { Servers } from "./servers";
import { showStatusBar } from "./statusBar";
import { Submissions } from "./submissions";
import { showTests } from "./testing";

let servers: Servers | undefined;

export function activate(context: ExtensionContext): void {
  const submissions = new Submissions();
  servers = new Servers(submissions);
  const requests = new Requests(servers);
  const pages = new Pages(requests, submissions);
  context.subscriptions.push(
    submissions,
    pages,
    showStatusBar(submissions),
    showTests(submissions, servers, requests),
    registerCommands(servers, submissions, requests, pages),
  );
}

export async function deactivate(): Promise<void> {
  await servers?.dispose();
}
