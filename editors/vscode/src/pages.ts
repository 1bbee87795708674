/** Read-only documents: the report, which follows the latest score, the profile, and answers in plain text. */
import { posix } from "node:path";
import { commands, Disposable, EventEmitter, languages, TabInputText, Uri, ViewColumn, window, workspace } from "vscode";
import { FlameGraph } from "./flameGraph";
import type { Requests } from "./requests";
import type { Statuses } from "./statuses";

export const SCHEME = "dmi-lean";
/** A language of the manifest, which exists to turn word wrap on. */
const WRAPPED_TEXT = "dmi-lean-text";
const NO_SCORE = "Open and score the submission to fill this page.";
const TAB_CLOSING_MS = 1000;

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
    private readonly submissions: Statuses,
  ) {
    this.listeners = Disposable.from(
      this.changes,
      this.flameGraph,
      workspace.registerTextDocumentContentProvider(SCHEME, {
        onDidChange: this.changes.event,
        provideTextDocumentContent: (page) => this.texts.get(page.toString()) ?? this.restore(page),
      }),
      submissions.onChange(({ uri, state }) => {
        const page = reportPage(Uri.parse(uri));
        const isOpen = workspace.textDocuments.some((document) => document.uri.toString() === page.toString());
        if (isOpen && state === "closed") {
          // Nothing would mark the page stale from now on.
          this.write(page, NO_SCORE);
          void this.keepOpen(Uri.parse(uri));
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
    await (page && this.flameGraph.show("Profile of", submission, text, Uri.parse(page.uri)));
  }

  async showTacticProfile(file: Uri, tactic: object): Promise<void> {
    const text = (await workspace.openTextDocument(file)).getText();
    const profile = await this.requests.execute("dmi.profileTactic", file, tactic);
    await (profile && this.flameGraph.show("Profile on", file, text, Uri.parse(profile.page)));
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

  /** After a reload VS Code asks for the report in front, and opens no file behind it. */
  private restore(page: Uri): string {
    if (page.query) {
      const submission = Uri.parse(page.query);
      if (!this.submissions.nearest) {
        this.submissions.visit(submission);
      }
      // Its status then brings the report.
      workspace.openTextDocument(submission).then(
        () => this.submissions.get(submission) && this.fetchReport(submission),
        () => undefined,
      );
    }
    return NO_SCORE;
  }

  /** VS Code closes such a file again after some minutes, though it has a tab. */
  private async keepOpen(submission: Uri): Promise<void> {
    await new Promise((resolve) => setTimeout(resolve, TAB_CLOSING_MS));
    const inputs = window.tabGroups.all.flatMap((group) => group.tabs.map((tab) => tab.input));
    if (inputs.some((input) => input instanceof TabInputText && input.uri.toString() === submission.toString())) {
      this.restore(reportPage(submission));
    }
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
