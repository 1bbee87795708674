/** The palette's commands on a submission, and the server's own, which lenses and code actions name. */
import { commands, Disposable, languages, Uri, window } from "vscode";
import type { Pages } from "./pages";
import { isLean, LANGUAGE } from "./projects";
import * as prompts from "./prompts";
import type { Goals, Restored } from "./protocol";
import { type Origin, type Requests, uriOf } from "./requests";
import type { Servers } from "./servers";
import type { Statuses } from "./statuses";
import { goalOf } from "./suite";
import { inform } from "./text";

/** The server's commands that act on a whole submission, as the palette's of the same name do. */
const SHARED_NAMES = ["score", "scoreAgain", "scoreAsJudge", "explain", "restoreBest", "cancel"] as const;

/** The server's commands whose whole argument a code action or a lens gives. */
const PASSED_ON = ["dmi.openGoal", "dmi.scorePart", "dmi.prove", "dmi.takeProof", "dmi.applyEdits"] as const;

const OFFICIAL_RESTART = "lean4.restartFile";

async function offer(message: string, button: string, command: string, ...parameters: unknown[]): Promise<void> {
  if (await window.showInformationMessage(message, button)) {
    await commands.executeCommand(command, ...parameters);
  }
}

function informRestored(text: string, outcome: Restored | null): void {
  inform(outcome?.unchanged ? `You already have ${text}.` : `Restored ${text}. Undo brings yours back.`);
}

/** Lean asks for this when an import has changed. A change of language closes and opens the file for every server. */
async function restartFile(servers: Servers): Promise<void> {
  const document = window.activeTextEditor?.document;
  if (servers.isCompanion && (await commands.getCommands(true)).includes(OFFICIAL_RESTART)) {
    // That extension opens a file without building its imports, except in this command.
    await commands.executeCommand(OFFICIAL_RESTART);
  } else if (document && isLean(document)) {
    await languages.setTextDocumentLanguage(await languages.setTextDocumentLanguage(document, "plaintext"), LANGUAGE);
  } else {
    inform("Open a Lean file first.");
  }
}

export function registerCommands(servers: Servers, submissions: Statuses, requests: Requests, pages: Pages) {
  const on = (find: () => Uri | undefined, act: (uri: Uri, origin: Origin) => Promise<unknown>) => (origin: Origin) => {
    const uri = uriOf(origin) ?? find();
    if (uri) {
      return act(uri, origin);
    }
    void offer("Open a submission first.", "New Submission…", "dmi-lean.newSubmission");
    return undefined;
  };
  const onText = on.bind(null, () => submissions.target);
  // Results can also be asked for from another Lean file, such as an opened goal.
  const onResults = on.bind(null, () => submissions.nearest ?? submissions.target);
  const offerToScore = (uri: Uri) => void offer("There is no score yet.", "Score", "dmi-lean.score", uri);

  const scoreOn = (ask: (uri: Uri) => Promise<Goals | undefined>) =>
    onText(async (uri) => {
      const goals = await ask(uri);
      return goals && requests.execute("dmi.score", uri, goals);
    });

  const verdictsOf = (uri: Uri) => {
    const verdicts = submissions.get(uri)?.verdicts;
    if (!verdicts?.goals.length) {
      offerToScore(uri);
      return undefined;
    }
    return verdicts;
  };
  const pickGoal = async (uri: Uri) => {
    const verdicts = verdictsOf(uri);
    const goal = verdicts && (await prompts.askOpenGoal(verdicts.goals));
    return goal && { ...goal, set: verdicts.set };
  };
  const onGoal = (act: (uri: Uri, goal: { id: string; seed?: number; set: string }) => Promise<unknown>) =>
    onResults(async (uri, origin) => {
      const goal = (origin && "children" in origin ? goalOf(origin) : undefined) ?? (await pickGoal(uri));
      return goal && act(uri, { id: goal.id, seed: goal.seed, set: goal.set });
    });

  const profile = onText((uri) => pages.showProfile(uri));
  const palette = {
    score: onText((uri) => requests.execute("dmi.score", uri)),
    scoreAgain: onText((uri) => requests.execute("dmi.scoreAgain", uri)),
    scoreSeed: scoreOn(prompts.askSeed),
    scoreSeeds: scoreOn(prompts.askSeeds),
    scoreProblems: scoreOn(prompts.askProblems),
    scoreGoalSet: scoreOn(async (uri) => {
      const sets = await requests.execute("dmi.goalSets", uri);
      return sets && prompts.askGoalSet(sets);
    }),
    scoreAsJudge: onText((uri) => requests.execute("dmi.scoreAsJudge", uri)),
    scoreOpen: onResults((uri) => requests.execute("dmi.scorePart", uri, { onlyOpen: true })),
    scorePart: onResults(async (uri) => {
      const verdicts = verdictsOf(uri);
      const part = verdicts && (await prompts.askPart(verdicts.goals));
      return part && requests.execute("dmi.scorePart", uri, part);
    }),
    compare: onText(async (uri) => {
      const history = uri.scheme === "file" ? await requests.execute("dmi.history", uri) : { runs: [] };
      const other = history && (await prompts.askOtherTactic(uri, history.runs));
      const comparison = other && (await requests.execute("dmi.compare", uri, other));
      return comparison?.text && pages.showText("Comparison", comparison.text);
    }),
    history: onText(async (uri) => {
      const history = await requests.execute("dmi.history", uri);
      const run = history && (await prompts.askPastRun(history.runs));
      const outcome = run && (await requests.execute("dmi.restore", uri, { digest: run.source_sha256 }));
      if (run && outcome !== undefined) {
        informRestored(`the text with ${run.label}`, outcome);
      }
    }),
    cancel: async (origin: Origin) => {
      const uris = [uriOf(origin) ?? submissions.target, submissions.nearest];
      await Promise.all(uris.flatMap((uri) => (uri ? [requests.execute("dmi.cancel", uri)] : [])));
    },
    showReport: onResults(async (uri) => {
      if (!(await pages.showReport(uri)) && submissions.get(uri)) {
        offerToScore(uri);
      }
    }),
    explain: onText(async (uri) => (await requests.execute("dmi.explain", uri))?.valid && pages.showReport(uri)),
    profile,
    whyOpen: onGoal(async (uri, goal) => {
      const reasons = await requests.execute("dmi.whyOpen", uri, goal);
      return reasons && pages.showText("Why it is open", reasons.text);
    }),
    openGoal: onGoal((uri, goal) => requests.execute("dmi.openGoal", uri, goal)),
    restoreBest: onText(async (uri) => {
      const best = await requests.execute("dmi.restoreBest", uri);
      if (best) {
        const alarm = best.judgeCountsFewer ? " (the judge counts fewer)" : "";
        informRestored(`the best text, which closed ${best.solved}/${best.total}${alarm}`, best);
      } else if (best === null) {
        inform("No text of this file has been scored on these goals yet.");
      }
    }),
    newSubmission: async () => {
      const plan = await prompts.askNewSubmission();
      if (plan) {
        const argument = { folder: plan.folder.fsPath, from: plan.from };
        const created = await requests.executeAnywhere("dmi.newSubmission", argument);
        await (created && window.showTextDocument(Uri.parse(created.uri), { preview: false }));
      }
    },
    installLean: async () => {
      if ((await requests.executeAnywhere("dmi.installLean")) !== undefined) {
        servers.restart();
      }
    },
    restartFile: () => restartFile(servers),
    restart: () => servers.restart(),
  };

  return Disposable.from(
    ...Object.entries(palette).map(([name, run]) => commands.registerCommand(`dmi-lean.${name}`, run)),
    ...SHARED_NAMES.map((name) => commands.registerCommand(`dmi.${name}`, palette[name])),
    commands.registerCommand("dmi.profilePage", profile),
    ...PASSED_ON.map((name) =>
      commands.registerCommand(name, (argument: { uri: string }) =>
        requests.execute(name, Uri.parse(argument.uri), argument),
      ),
    ),
  );
}
