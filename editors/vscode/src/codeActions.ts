/**
 * VS Code forgets the arguments of a code action's command when it fetches the actions again, as it does
 * whenever Lean reports, even under an open menu. So each such command gets a name that needs none.
 */
import { randomUUID } from "node:crypto";
import { type CodeAction, type Command, commands, type Disposable } from "vscode";

/** Far more than one menu holds. */
const MOST_KEPT = 500;

/** By command and arguments, the least recently offered first. */
const registered = new Map<string, { name: string; registration: Disposable }>();

function register({ command, arguments: parameters = [] }: Command) {
  const name = `_dmi-lean.action.${randomUUID()}`;
  const run = () => commands.executeCommand(command, ...(parameters as unknown[]));
  return { name, registration: commands.registerCommand(name, run) };
}

function withoutArguments(command: Command): Command {
  const key = JSON.stringify([command.command, command.arguments]);
  const entry = registered.get(key) ?? register(command);
  registered.delete(key);
  registered.set(key, entry);
  for (const [oldKey, old] of [...registered].slice(0, -MOST_KEPT)) {
    old.registration.dispose();
    registered.delete(oldKey);
  }
  return { title: command.title, command: entry.name };
}

/** Lean's own actions stay as they are. */
export function keepCommandAlive(action: CodeAction | Command): void {
  if (typeof action.command === "object" && action.command.command.startsWith("dmi.")) {
    action.command = withoutArguments(action.command);
  }
}
