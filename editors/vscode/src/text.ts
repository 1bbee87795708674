/** Goal ids, file names and Lean's messages must stay text wherever VS Code would interpret them. */
import { window } from "vscode";

/** For lenses, status bar items, quick picks and test items, where `$(name)` draws an icon. */
export function asLabel(text: string): string {
  return text.replace(/\s+/g, " ").replaceAll("$(", "\\$(");
}

/** For notifications and tooltips, where `[label](command:...)` is a live link and nothing escapes it. */
export function asMessage(text: string): string {
  return text.replaceAll("](", "]\u200b(");
}

/** For the terminal of a test run, which obeys control characters. */
export function asOutput(text: string): string {
  return `${text}\n`.replace(/\p{Cc}/gu, (character) => (character === "\n" ? "\r\n" : " "));
}

export function inform(text: string): void {
  void window.showInformationMessage(asMessage(text));
}

export function warn(text: string): void {
  void window.showWarningMessage(asMessage(text));
}

export function complain(text: string): void {
  void window.showErrorMessage(asMessage(text));
}
