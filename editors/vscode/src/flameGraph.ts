/** The profile's page, in a panel. A browser could not reach its file from a remote window. */
import { readFile } from "node:fs/promises";
import { posix } from "node:path";
import { type Disposable, type Uri, ViewColumn, type WebviewPanel, window, workspace } from "vscode";

export class FlameGraph implements Disposable {
  private panel?: WebviewPanel;
  private staleness?: Disposable;

  /** `text` is what the file held when it was profiled. */
  async show(title: string, file: Uri, text: string, page: Uri): Promise<void> {
    const html = await readFile(page.fsPath, "utf8");
    const document = await workspace.openTextDocument(file);
    const panel = (this.panel ??= this.createPanel());
    const retitle = () => {
      panel.title = `${title} ${posix.basename(file.path)}${document.getText() === text ? "" : " (stale)"}`;
    };
    this.staleness?.dispose();
    this.staleness = workspace.onDidChangeTextDocument((change) => change.document === document && retitle());
    retitle();
    panel.webview.html = html;
    panel.reveal(undefined, true);
  }

  dispose(): void {
    this.panel?.dispose();
  }

  private createPanel(): WebviewPanel {
    const place = { viewColumn: ViewColumn.Beside, preserveFocus: true };
    const options = { enableScripts: true, enableFindWidget: true, localResourceRoots: [] };
    const panel = window.createWebviewPanel("dmi-lean.profile", "Profile", place, options);
    panel.onDidDispose(() => {
      this.staleness?.dispose();
      this.panel = undefined;
    });
    return panel;
  }
}
