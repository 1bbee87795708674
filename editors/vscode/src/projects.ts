/** Which project a Lean file belongs to. Lean serves one project per process. */
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, sep } from "node:path";
import { type TextDocument, type Uri, workspace } from "vscode";

export const LANGUAGE = "lean4";
export const SCHEMES = ["file", "untitled"];

const MARKERS = ["lean-toolchain", "lakefile.toml", "lakefile.lean"];

export function isLean(document: TextDocument): boolean {
  return document.languageId === LANGUAGE && SCHEMES.includes(document.uri.scheme);
}

/** One goal of a submission, as Open This Goal writes it. */
export function isGoalFile(uri: Uri): boolean {
  return uri.path.split("/").at(-2) === "dmi-goals";
}

function markedFolder(folder: string): string | undefined {
  if (MARKERS.some((marker) => existsSync(join(folder, marker)))) {
    return folder;
  }
  return dirname(folder) === folder ? undefined : markedFolder(dirname(folder));
}

export function defaultRoot(fallback = homedir()): string {
  return workspace.workspaceFolders?.[0]?.uri.fsPath ?? fallback;
}

export function projectRoot(uri: Uri): string {
  if (uri.scheme !== "file") {
    return defaultRoot();
  }
  // A dependency under .lake is served by the project that built it.
  const [folder = ""] = dirname(uri.fsPath).split(`${sep}.lake${sep}`);
  return markedFolder(folder) ?? workspace.getWorkspaceFolder(uri)?.uri.fsPath ?? defaultRoot(folder);
}
