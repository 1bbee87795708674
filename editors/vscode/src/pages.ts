/** Read-only documents: the report, which follows the latest score, the profile, and answers in plain text. */
import { posix } from "node:path";
import { commands, Disposable, EventEmitter, languages, Uri, ViewColumn, window, workspace } from "vscode";
import { FlameGraph } from "./flameGraph";
import type { Requests } from "./requests";
import type { Statuses } from "./statuses";

export const SCHEME = "dmi-lean";
/** A language of the manifest, which exists to turn word wrap on. */
const WRAPPED_TEXT = "dmi-lean-text";
const NO_SCORE = "Score the submission to fill this page.";

function reportPage(submission: Uri): Uri {
  const path = `/Report on ${posix.basename(submission.path)}.md`;
  return Uri.from({ scheme: SCHEME, path, query: submission.toString() });
}

export class Pages implements Disposable {
  private readonly texts = new Map<string, string>();
  private readonly changes = new EventEmitter<Uri>();
  private readonly flameGraph = new FlameGraph();
  private readonly listeners: Disposable;

  constructor(
    private readonly requests: Requests,
    submissions: Statuses,
  ) {
    this.listeners = Disposable.from(
      this.changes,
      this.flameGraph,
      workspace.registerTextDocumentContentProvider(SCHEME, {
        onDidChange: this.changes.event,
        provideTextDocumentContent: (page) => this.texts.get(page.toString()) ?? NO_SCORE,
      }),
      submissions.onChange(({ uri, state }) => {
        const page = reportPage(Uri.parse(uri));
        const isOpen = workspace.textDocuments.some((document) => document.uri.toString() === page.toString());
        if (isOpen && state === "closed") {
          // Nothing would mark the page stale from now on.
          this.write(page, NO_SCORE);
        } else if (isOpen && state !== "running") {
          void this.fetchReport(Uri.parse(uri));
        }
      }),
    );
  }

  /** False if there is no score to report. */
  async showReport(submission: Uri): Promise<boolean> {
    const page = await this.fetchReport(submission);
    if (page) {
      // Seen from the report itself, "to the side" would be yet another column.
      const command = window.activeTextEditor ? "markdown.showPreviewToSide" : "markdown.showPreview";
      await commands.executeCommand(command, page);
    }
    return page !== undefined;
  }

  async showProfile(submission: Uri): Promise<void> {
    const text = (await workspace.openTextDocument(submission)).getText();
    const page = await this.requests.execute("dmi.profilePage", submission, { show: false });
    await (page && this.flameGraph.show(submission, text, Uri.parse(page.uri)));
  }

  async showText(title: string, text: string): Promise<void> {
    const page = this.write(Uri.from({ scheme: SCHEME, path: `/${title}` }), text);
    const document = await workspace.openTextDocument(page);
    await languages.setTextDocumentLanguage(document, WRAPPED_TEXT);
    await window.showTextDocument(page, { viewColumn: ViewColumn.Beside, preserveFocus: true });
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private async fetchReport(submission: Uri): Promise<Uri | undefined> {
    const report = await this.requests.execute("dmi.report", submission);
    return report ? this.write(reportPage(submission), report.markdown) : undefined;
  }

  private write(page: Uri, text: string): Uri {
    if (this.texts.get(page.toString()) !== text) {
      this.texts.set(page.toString(), text);
      this.changes.fire(page);
    }
    return page;
  }
}
