"""What our features offer. It is written out so that `initialize` is answered before they are loaded."""

from importlib.metadata import version

from lsp_proxy.editor import Editor
from lsp_proxy.relay.wire import Json

COMMAND_PREFIX = "dmi."
COMMANDS = (
    "dmi.score",
    "dmi.scoreAgain",
    "dmi.scoreAsJudge",
    "dmi.scorePart",
    "dmi.compare",
    "dmi.explain",
    "dmi.bench",
    "dmi.prove",
    "dmi.takeProof",
    "dmi.clearBench",
    "dmi.profile",
    "dmi.profilePage",
    "dmi.profileTactic",
    "dmi.cancel",
    "dmi.report",
    "dmi.goalSets",
    "dmi.whyOpen",
    "dmi.openGoal",
    "dmi.history",
    "dmi.restore",
    "dmi.restoreBest",
    "dmi.holes",
    "dmi.newSubmission",
    "dmi.installLean",
    "dmi.applyEdits",
)


def initialize_result(editor: Editor) -> Json:
    capabilities = {
        "positionEncoding": "utf-16",
        "textDocumentSync": {"openClose": True, "change": 2, "save": {"includeText": False}},
        "hoverProvider": True,
        "codeActionProvider": True,
        "codeLensProvider": {"resolveProvider": False},
        "inlayHintProvider": {"resolveProvider": False},
    }
    # VS Code refuses a second server that lists the same commands.
    if editor.options.get("advertiseCommands") is not False:
        capabilities["executeCommandProvider"] = {"commands": COMMANDS}
    return {"capabilities": capabilities, "serverInfo": {"name": "dmi-lean", "version": version("dmi-lean")}}
