/** The language client of one project. */
import { basename } from "node:path";
import { type LogOutputChannel, Uri, window } from "vscode";
import {
  LanguageClient,
  MessageType,
  type Middleware,
  RevealOutputChannelOn,
  ShowMessageNotification,
} from "vscode-languageclient/node";
import { keepCommandAlive } from "./codeActions";
import type { Mode } from "./launch";
import { LANGUAGE, SCHEMES } from "./projects";
import { asLabel, asMessage, complain, inform, warn } from "./text";

/** Projects nest, which a document selector cannot express, so foreign documents are dropped here. */
function onlyOwnDocuments(owns: (uri: Uri) => boolean): Middleware {
  const isForeign = (params: unknown) => {
    const uri = (params as { textDocument?: { uri: string } } | undefined)?.textDocument?.uri;
    return uri !== undefined && !owns(Uri.parse(uri));
  };
  return {
    sendRequest: (type, params, token, next) =>
      isForeign(params) ? Promise.resolve(null as never) : next(type, params, token),
    sendNotification: (type, next, params) => (isForeign(params) ? Promise.resolve() : next(type, params)),
  };
}

export interface ClientPlan {
  program: string;
  mode: Mode;
  root: string;
  owns: (uri: Uri) => boolean;
  log: LogOutputChannel;
}

export function createClient({ program, mode, root, owns, log }: ClientPlan): LanguageClient {
  const client: LanguageClient = new LanguageClient(
    "dmi-lean",
    "dmi-lean",
    { command: program, args: mode === "companion" ? ["--companion"] : [], options: { cwd: root } },
    {
      documentSelector: SCHEMES.map((scheme) => ({ scheme, language: LANGUAGE })),
      workspaceFolder: { uri: Uri.file(root), name: basename(root), index: 0 },
      outputChannel: log,
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      // The server fetches the user's settings itself. It advertises no commands, because those are
      // registered for the whole window, and a second server could not have its own.
      initializationOptions: {
        dmi: { status: true, guardsEdits: true, advertiseCommands: false, reportCommand: "dmi-lean.showReport" },
      },
      middleware: {
        ...onlyOwnDocuments(owns),
        provideCodeLenses: async (document, token, next) => {
          const lenses = await next(document, token);
          for (const { command } of lenses ?? []) {
            if (command) {
              command.title = asLabel(command.title);
            }
          }
          return lenses;
        },
        provideCodeActions: async (document, range, context, token, next) => {
          const actions = await next(document, range, context, token);
          actions?.forEach(keepCommandAlive);
          return actions;
        },
        window: {
          // As a preview, a goal's file would take the tab of a submission that has not been edited.
          showDocument: async (params, token, next) => {
            if (params.external) {
              return next(params, token);
            }
            const selection = client.protocol2CodeConverter.asRange(params.selection);
            await window.showTextDocument(Uri.parse(params.uri), { selection, preview: false });
            return { success: true };
          },
        },
        handleWorkDoneProgress: (token, progress, next) =>
          next(token, progress.message ? { ...progress, message: asMessage(progress.message) } : progress),
      },
    },
  );
  client.onNotification(ShowMessageNotification.type, ({ type, message }) => {
    const show = type === MessageType.Error ? complain : type === MessageType.Warning ? warn : inform;
    show(message);
  });
  // VS Code fetches the lenses when it is asked to refresh them.
  client.onNotification("dmi/marks", () => undefined);
  return client;
}
