/** One server for each project with an open Lean file. */
import { Disposable, EventEmitter, extensions, languages, type Uri, window, workspace } from "vscode";
import { type LanguageClient, State } from "vscode-languageclient/node";
import { createClient } from "./client";
import { chooseMode, findServer, type Mode, offerRemedy, serverSetting } from "./launch";
import { defaultRoot, isLean, LANGUAGE, projectRoot } from "./projects";
import { type LiveVerdict, statusNotification, verdictNotification } from "./protocol";
import type { Statuses } from "./statuses";

const STOP_TIMEOUT_MS = 10_000;

export class Servers {
  private readonly log = window.createOutputChannel("dmi-lean", { log: true });
  private readonly clients = new Map<string, Promise<LanguageClient | undefined>>();
  /** Remembered, so that a file keeps its server when a `lean-toolchain` appears beside it. */
  private readonly roots = new Map<string, string>();
  private readonly reportedMissing = new Set<string>();
  private readonly verdicts = new EventEmitter<LiveVerdict>();
  private readonly listeners: Disposable;
  private mode = chooseMode();
  private languageConfiguration?: Disposable;
  private stopping: Promise<unknown> = Promise.resolve();

  readonly onVerdict = this.verdicts.event;

  constructor(
    private readonly submissions: Statuses,
    private readonly solverFiles: Statuses,
  ) {
    this.listeners = Disposable.from(
      workspace.onDidOpenTextDocument(() => this.serveOpenDocuments()),
      workspace.onDidChangeWorkspaceFolders(({ removed }) => removed.length > 0 && this.restart()),
      extensions.onDidChange(() => chooseMode() !== this.mode && this.restart()),
      workspace.onDidChangeConfiguration((change) => {
        if (change.affectsConfiguration("dmi-lean.serverPath") || chooseMode() !== this.mode) {
          this.restart();
        }
      }),
    );
    this.restart();
  }

  get isCompanion(): boolean {
    return this.mode === "companion";
  }

  /** The running client for a file. The user has just asked for it, so its absence is always explained. */
  async clientFor(uri: Uri): Promise<LanguageClient | undefined> {
    const root = this.rootOf(uri);
    const client = await this.clients.get(root);
    if (client && client.state !== State.Stopped) {
      return client;
    }
    this.reportedMissing.clear();
    this.clients.delete(root);
    return this.serve(root);
  }

  /** Lend a short-lived companion, so that no Lean server starts in a folder that is not yet a project. */
  async withSpareClient<T>(use: (client: LanguageClient) => Promise<T>): Promise<T | undefined> {
    this.reportedMissing.clear();
    const client = await this.start(defaultRoot(), "companion", () => false);
    try {
      return client && (await use(client));
    } finally {
      client?.dispose(STOP_TIMEOUT_MS).catch(() => undefined);
    }
  }

  restart(): void {
    void this.stop();
    this.reportedMissing.clear();
    this.mode = chooseMode();
    this.languageConfiguration?.dispose();
    if (this.mode === "proxy") {
      // Set here and not in the manifest, where it would override the official extension's.
      this.languageConfiguration = languages.setLanguageConfiguration(LANGUAGE, {
        comments: { lineComment: "--", blockComment: ["/-", "-/"] },
        brackets: ["()", "[]", "{}", "⟨⟩"].map((pair) => [pair.charAt(0), pair.charAt(1)]),
      });
    }
    this.serveOpenDocuments();
  }

  async dispose(): Promise<void> {
    this.listeners.dispose();
    await this.stop();
  }

  private stop(): Promise<unknown> {
    const stops = [...this.clients.values()].map(async (client) => (await client)?.dispose(STOP_TIMEOUT_MS));
    this.clients.clear();
    this.stopping = Promise.allSettled([this.stopping, ...stops]).then(() => this.roots.clear());
    return this.stopping;
  }

  private rootOf(uri: Uri): string {
    const root = this.roots.get(uri.toString()) ?? projectRoot(uri);
    this.roots.set(uri.toString(), root);
    return root;
  }

  private serveOpenDocuments(): void {
    void this.stopping.then(() => {
      for (const document of workspace.textDocuments.filter(isLean)) {
        void this.serve(this.rootOf(document.uri));
      }
    });
  }

  private serve(root: string): Promise<LanguageClient | undefined> {
    const owns = (uri: Uri) => this.rootOf(uri) === root;
    const client = this.clients.get(root) ?? this.stopping.then(() => this.start(root, this.mode, owns));
    this.clients.set(root, client);
    return client;
  }

  private async start(root: string, mode: Mode, owns: (uri: Uri) => boolean): Promise<LanguageClient | undefined> {
    const program = await findServer(root);
    if (!program) {
      if (!this.reportedMissing.has(serverSetting(root))) {
        this.reportedMissing.add(serverSetting(root));
        void offerRemedy(root);
      }
      return undefined;
    }
    const client = createClient({ program, mode, root, owns, log: this.log });
    client.onNotification(statusNotification, (status) =>
      (status.workspace ? this.solverFiles : this.submissions).update(status),
    );
    client.onNotification(verdictNotification, (verdict) => this.verdicts.fire(verdict));
    client.onDidChangeState(({ newState }) => {
      if (newState === State.Stopped) {
        this.submissions.forget(owns);
        this.solverFiles.forget(owns);
      }
    });
    this.log.info(`Starting ${program} as a ${mode} in ${root}`);
    // The client tells the user itself when it cannot start.
    return client.start().then(
      () => client,
      () => undefined,
    );
  }
}
