/** The server's latest word on each open file of one kind: submissions, or a LeanEval solver's files. */
import { commands, type Disposable, EventEmitter, Uri, window } from "vscode";
import { isGoalFile, isLean } from "./projects";
import type { Status } from "./protocol";

export class Statuses implements Disposable {
  private readonly statuses = new Map<string, Status>();
  private readonly changes = new EventEmitter<Status>();
  private readonly listener = window.onDidChangeActiveTextEditor(() => this.noteVisit());
  private visited?: Uri;

  readonly onChange = this.changes.event;

  /** The manifest's menus and keys find the files' paths under `contextKey`. */
  constructor(private readonly contextKey: string) {}

  get(uri: Uri): Status | undefined {
    return this.statuses.get(uri.toString());
  }

  update(received: Status): void {
    const status = { ...received, uri: Uri.parse(received.uri).toString() };
    const count = this.statuses.size;
    if (status.state === "closed") {
      this.statuses.delete(status.uri);
    } else {
      this.statuses.set(status.uri, { verdicts: this.statuses.get(status.uri)?.verdicts, ...status });
    }
    if (this.statuses.size !== count) {
      const paths = [...this.statuses.keys()].map((uri) => Uri.parse(uri)).flatMap((uri) => [uri.fsPath, uri.path]);
      void commands.executeCommand("setContext", this.contextKey, paths);
      this.noteVisit();
    }
    this.changes.fire(status);
  }

  forget(matches: (uri: Uri) => boolean): void {
    for (const uri of [...this.statuses.keys()].filter((known) => matches(Uri.parse(known)))) {
      this.update({ uri, state: "closed", text: "" });
    }
  }

  /** The active file of this kind, or the one that the user left, as for its report or one of its goals. */
  get nearest(): Uri | undefined {
    return this.visited && this.get(this.visited) ? this.visited : undefined;
  }

  /** The same, even if it has been closed since. */
  get lastVisited(): Uri | undefined {
    return this.visited;
  }

  /** Any active Lean file: its server may still be starting, and says so itself if it is of another kind. */
  get target(): Uri | undefined {
    const document = window.activeTextEditor?.document;
    const active = document && isLean(document) ? document.uri : undefined;
    return active && !isGoalFile(active) ? active : (this.nearest ?? active);
  }

  /** A page about a file stands for that file. */
  visit(uri: Uri): void {
    this.visited = uri;
  }

  dispose(): void {
    this.listener.dispose();
    this.changes.dispose();
  }

  private noteVisit(): void {
    const uri = window.activeTextEditor?.document.uri;
    if (uri && this.get(uri)) {
      this.visit(uri);
    }
  }
}
