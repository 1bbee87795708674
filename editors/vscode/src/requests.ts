/** Runs the server's commands, showing their progress and their errors. */
import { randomUUID } from "node:crypto";
import { type CancellationToken, type Progress, ProgressLocation, type TestItem, Uri, window } from "vscode";
import {
  ExecuteCommandRequest,
  type LanguageClient,
  LSPErrorCodes,
  ResponseError,
  WorkDoneProgress,
} from "vscode-languageclient/node";
import type { Results, ServerCommand } from "./protocol";
import type { Servers } from "./servers";
import { asMessage, complain } from "./text";

type Bar = Progress<{ message?: string; increment?: number }>;

/** A title button passes its file, a lens `{uri}`, the Testing view its item, and the palette nothing. */
export type Origin = Uri | { uri: string } | TestItem | undefined;

export function uriOf(origin: Origin): Uri | undefined {
  const uri = origin instanceof Uri ? origin : origin?.uri;
  return typeof uri === "string" ? Uri.parse(uri) : uri;
}

/** The commands that take long enough to need a notification with a Cancel button. */
const PROGRESS_TITLES: Partial<Record<ServerCommand, string>> = {
  "dmi.score": "Scoring",
  "dmi.scoreAgain": "Scoring",
  "dmi.scoreAsJudge": "Running as the judge",
  "dmi.scorePart": "Running some goals",
  "dmi.compare": "Comparing",
  "dmi.explain": "Explaining",
  "dmi.profilePage": "Profiling",
  "dmi.profileTactic": "Profiling",
  "dmi.whyOpen": "Explaining",
  "dmi.bench": "Trying the tactic",
  "dmi.prove": "Proving",
  "dmi.takeProof": "Putting the proof in",
  "dmi.installLean": "Installing Lean",
};

function follow(client: LanguageClient, token: string, bar: Bar) {
  let shown = 0;
  return client.onProgress(WorkDoneProgress.type, token, (step) => {
    if (step.kind !== "end") {
      const increment = step.percentage === undefined ? undefined : step.percentage - shown;
      shown = step.percentage ?? shown;
      bar.report({ message: asMessage(step.message ?? ""), increment });
    }
  });
}

export class Requests {
  constructor(private readonly servers: Servers) {}

  /** Run a command on a document. Undefined means that it failed or was cancelled, and the user knows. */
  async execute<C extends ServerCommand>(command: C, uri: Uri, argument: object = {}) {
    const client = await this.servers.clientFor(uri);
    return client && this.send(client, command, { ...argument, uri: uri.toString() });
  }

  /** Run a command that concerns no document. */
  async executeAnywhere<C extends ServerCommand>(command: C, argument: object = {}) {
    return this.servers.withSpareClient((client) => this.send(client, command, argument));
  }

  private async send<C extends ServerCommand>(client: LanguageClient, command: C, argument: object) {
    const send = async (bar?: Bar, cancellation?: CancellationToken) => {
      const workDoneToken = bar && randomUUID();
      const following = bar && workDoneToken ? follow(client, workDoneToken, bar) : undefined;
      try {
        const params = { command, arguments: [argument], workDoneToken };
        return (await client.sendRequest(ExecuteCommandRequest.type, params, cancellation)) as Results[C];
      } catch (error) {
        if (!(error instanceof ResponseError && error.code === LSPErrorCodes.RequestCancelled)) {
          complain(error instanceof Error ? error.message : String(error));
        }
        return undefined;
      } finally {
        following?.dispose();
      }
    };
    const title = PROGRESS_TITLES[command];
    const options = { title, location: ProgressLocation.Notification, cancellable: true };
    return title ? window.withProgress(options, send) : send();
  }
}
