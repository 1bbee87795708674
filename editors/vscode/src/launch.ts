/** Finds the server and chooses its mode. */
import { homedir } from "node:os";
import { basename, join, resolve } from "node:path";
import { commands, ConfigurationTarget, extensions, Uri, window, workspace } from "vscode";
import which from "which";
import { asMessage } from "./text";

export type Mode = "proxy" | "companion";

const OFFICIAL_EXTENSION = "leanprover.lean4";

export function chooseMode(): Mode {
  const chosen = workspace.getConfiguration("dmi-lean").get<string>("mode");
  if (chosen === "proxy" || chosen === "companion") {
    return chosen;
  }
  return extensions.getExtension(OFFICIAL_EXTENSION) ? "companion" : "proxy";
}

export function serverSetting(root: string): string {
  return workspace.getConfiguration("dmi-lean", Uri.file(root)).get<string>("serverPath")?.trim() || "dmi-lean-lsp";
}

export async function findServer(root: string): Promise<string | null> {
  const setting = serverSetting(root).replace(/^~(?=[/\\])/, homedir);
  const folder = workspace.getWorkspaceFolder(Uri.file(root))?.uri.fsPath ?? root;
  if (basename(setting) !== setting) {
    return which(resolve(folder, setting), { nothrow: true });
  }
  // pipx and uv install here, which is often not on the PATH of an editor that was started from the desktop.
  const installed = join(homedir(), ".local", "bin", setting);
  return (await which(setting, { nothrow: true })) ?? which(installed, { nothrow: true });
}

export async function offerRemedy(root: string): Promise<void> {
  const locate = "Locate the Server…";
  const openSetting = "Open the Setting";
  const message =
    `The dmi-lean server, ${serverSetting(root)}, was not found. Install it by running ` +
    "“pipx install .” in a clone of dmi-lean, then “DMI: Restart the Server”; or say where it is.";
  const choice = await window.showErrorMessage(asMessage(message), locate, openSetting);
  if (choice === openSetting) {
    await commands.executeCommand("workbench.action.openSettings", "dmi-lean.serverPath");
  } else if (choice === locate) {
    const [program] = (await window.showOpenDialog({ title: "Where is dmi-lean-lsp?" })) ?? [];
    if (program) {
      const settings = workspace.getConfiguration("dmi-lean");
      const inWorkspace = settings.inspect("serverPath")?.workspaceValue !== undefined;
      await settings.update("serverPath", program.fsPath, ConfigurationTarget[inWorkspace ? "Workspace" : "Global"]);
    }
  }
}
