"""The plugin on its own, in real Neovim against real Lean."""

import json
import sys
from pathlib import Path

from tests.e2e.editors.neovim import ALONE
from tests.e2e.editors.support import (
    PROBLEMS,
    SCRIPTS,
    WITH_HELPER,
    descendants,
    tactic,
    wait_for,
    wait_until_gone,
)

SCORE = "DmiScore public-problems.json"


def open_submission(nvim, **options):
    nvim.setup(**options)
    nvim.run("edit tactic.lean")
    nvim.wait(lambda: nvim.lua("return require('dmi-lean').statusline()"))
    return nvim


def add_branch(nvim, branch):
    nvim.type(f"<Esc>G$i<CR>| {branch}<Esc>")


def test_marks_fixes_and_scores_with_lean_behind_it(each_neovim):
    nvim = open_submission(each_neovim)
    clean = nvim.text()
    add_branch(nvim, "/- 𝓧 -/ sorry")
    nvim.wait(lambda: nvim.marked_text("sorry") == ["sorry"])
    nvim.run("DmiScore")
    nvim.hear("sorry")

    nvim.type("/sorry<CR>")
    nvim.run("lua vim.lsp.buf.code_action({ apply = true, filter = function(it) return it.isPreferred end })")
    nvim.wait(lambda: "sorry" not in nvim.text() and not nvim.marked_text("sorry"))
    assert nvim.text().split()[:8] == clean.split()[:8]

    nvim.run(SCORE)
    nvim.see("1/4 closed | arith 1/2 | modular 0/1 | recursive 0/1", "[1/4 closed")

    nvim.type("Goexample : Nat := Nat.succ true<Esc>")
    nvim.wait(lambda: any("type mismatch" in d["message"] for d in nvim.diagnostics()))
    nvim.wait(lambda: "stale" in nvim.lua("return require('dmi-lean').statusline()"))
    nvim.type("0fsK")
    nvim.see("Nat.succ (n : Nat) : Nat")


def test_the_live_loop(each_neovim):
    nvim = open_submission(each_neovim, cmd=ALONE)
    nvim.run("DmiScore")
    nvim.see("[1/4 closed")
    nvim.run("edit")
    nvim.see("1/4 closed | arith 1/2")
    nvim.wait(lambda: nvim.quickfix_goals() == ["swap", "parity", "twice_eq"])

    add_branch(nvim, "omega")
    nvim.run("write")
    nvim.see("3/4 closed (+2, -0) | arith 2/2")
    nvim.wait(lambda: nvim.quickfix_goals() == ["twice_eq"])
    best = nvim.text()
    nvim.wait(lambda: any("omega" in row and "closes 2" in row for row in nvim.screen().splitlines()))

    nvim.run("%s/omega/fail/")
    nvim.run("DmiAgain")
    nvim.see("1/4 closed (+0, -2)")
    nvim.run("DmiReport")
    nvim.see("q closes", "Lost", "parity")
    nvim.type("q")
    nvim.wait(lambda: "q closes" not in nvim.screen())

    nvim.run("DmiBest")
    nvim.wait(lambda: nvim.text() == best)
    nvim.type("u")
    nvim.wait(lambda: "fail" in nvim.text())

    nvim.run("%s/fail/(intros; omega)/")
    nvim.run("DmiOnly modular")
    nvim.see("1/4 closed (+0, -2) (stale) | part run of 1 in 4 goals: 1 closed")
    assert [("(stale)" in it["text"], it["module"]) for it in nvim.api.funcs.getqflist()] == [
        (True, "swap"),
        (True, "twice_eq"),
    ]
    nvim.run("DmiOnly twice_eq")
    nvim.see("twice_eq: open", "Stuck in", "q closes")
    nvim.type("q")
    nvim.lua("vim.ui.select = function(runs, _, choose) listed = #runs; choose(runs[1]) end")
    nvim.run("DmiCompare")
    nvim.see("B gains 2 and loses 0")
    nvim.type("q")
    nvim.run("DmiHistory")
    nvim.wait(lambda: "fail" in nvim.text())
    assert nvim.lua("return listed") == 3


def test_an_edit_for_an_older_text_is_refused(start_neovim, project):
    (project / "tactic.lean").write_text(tactic("rfl", "sorry", "omega"))
    nvim = open_submission(start_neovim(), cmd=ALONE)
    nvim.type("/sorry<CR>")
    nvim.lua("vim.ui.select = function(actions, _, choose) offered = function() choose(actions[1]) end end")
    nvim.run("lua vim.lsp.buf.code_action()")
    nvim.wait(lambda: nvim.lua("return offered ~= nil"))
    # The user types while the edit is on its way. Neovim itself checks nothing against version 0.
    nvim.lua("offered(); vim.api.nvim_buf_set_lines(0, 0, 0, true, { '-- Typed.' })")
    nvim.wait(lambda: "did not accept" in nvim.messages() or "has changed" in nvim.messages())
    assert nvim.text() == "-- Typed.\n" + tactic("rfl", "sorry", "omega")


def test_profiles_explains_and_opens_a_goal_from_the_quickfix_list(start_neovim, project):
    (project / "tactic.lean").write_text(WITH_HELPER)
    nvim = open_submission(start_neovim(), explain_after_score=False)
    nvim.run("DmiProfile public-problems.json")
    nvim.see("3/4 closed on public-problems.json", "· omega", "finish, line 3")
    nvim.type("q")
    nvim.see("omega) ▸ closes 2")
    faded = [d["lnum"] for d in nvim.diagnostics() if d.get("_tags", {}).get("unnecessary")]
    assert sorted(faded) == [1, 6]
    nvim.type("3G0foK")
    nvim.see("is in the proof of 2 goals")
    nvim.lua("vim.ui.open = function(path) opened = path end")
    nvim.run("DmiFlameGraph")
    assert "Profile of tactic.lean" in Path(nvim.wait(lambda: nvim.lua("return opened"))).read_text()

    nvim.run("DmiExplain public-problems.json")
    nvim.see("q closes", "Only it", "twice_eq")
    nvim.type("q")
    nvim.run(SCORE)
    nvim.wait(lambda: nvim.quickfix_goals())
    assert nvim.api.funcs.getcompletion("DmiWhy tw", "cmdline") == ["twice_eq"]

    nvim.run("DmiQuickfix")
    nvim.type("G")
    nvim.run("DmiWhy")
    nvim.see("Why twice_eq is open", "Stuck in `omega` (finish, line 3)", "⊢ twice (n✝ + 1)", "1. rfl: fails")
    nvim.type("q")
    nvim.run("DmiGoal")
    nvim.wait(lambda: "def twice" in nvim.text() and "dmi_auto" in nvim.text())
    assert nvim.api.current.line[nvim.api.current.window.cursor[1] :] == "dmi_auto"
    nvim.wait(lambda: any(d["severity"] == 1 and d["source"] != "dmi" for d in nvim.diagnostics()))
    assert nvim.lua("return require('dmi-lean').statusline()") == ""
    assert nvim.api.funcs.getqflist({"winid": 0})["winid"] != 0


def test_goal_sets_and_the_judge(start_neovim):
    nvim = open_submission(start_neovim(), cmd=ALONE, explain_after_score=False)
    assert nvim.api.funcs.getcompletion("DmiScore 1-", "cmdline") == ["1-5", "1-20"]
    assert nvim.api.funcs.getcompletion("DmiScore pu", "cmdline") == ["public-problems.json"]
    nvim.run("DmiScore seven")
    nvim.hear("`seven` is not a seed")
    nvim.run("DmiScore tier=easy")
    nvim.hear("easy")

    nvim.run("DmiScore 7 count=6")
    nvim.see("/6 closed on our seed 7")
    nvim.wait(lambda: "seed 7" in nvim.api.funcs.getqflist({"title": 0})["title"])
    nvim.run("DmiScore 2-3 count=6")
    nvim.wait(lambda: any("(seed 3)" in name for name in nvim.quickfix_goals()))

    nvim.lua("""vim.ui.select = function(sets, options, choose)
      choose(vim.iter(sets):find(function(set) return options.format_item(set):find('public') end))
    end""")
    nvim.run("DmiPick")
    nvim.see("[1/4 closed")
    nvim.run("DmiJudge")
    nvim.hear("judge")


def test_options_apply_at_once_and_a_run_can_be_cancelled(start_neovim, project):
    goals = {"problems": str(project / "public-problems.json")}
    nvim = open_submission(start_neovim(), cmd=ALONE, goals=goals, explain_after_score=False)
    nvim.setup(cmd=ALONE, goals=goals, explain_after_score=False, score_while_typing=True)
    add_branch(nvim, "omega")
    nvim.see("[3/4 closed")
    nvim.run("DmiQuickfix")
    nvim.run("cclose")
    nvim.wait(lambda: nvim.quickfix_goals() == ["twice_eq"])

    nvim.setup(cmd=ALONE, goals=goals, goal_timeout=600)
    nvim.api.current.buffer[:] = tactic("rfl", "(simp; done)", "omega", "sleep 500000").splitlines()
    nvim.run("DmiScore")
    nvim.see("[3/4 closed (forecast)")
    nvim.wait(lambda: nvim.screen().count("3/4 closed (forecast)") == 2)
    nvim.run("DmiCancel")
    nvim.see("[3/4 closed (stale)]")

    before = descendants(nvim.pid, "dmi-lean-lsp")
    nvim.run("DmiRestart")
    wait_until_gone(before)
    nvim.wait(lambda: nvim.lua("return (require('dmi-lean.status').of(0) or {}).state") == "stale")
    assert before
    nvim.wait(lambda: nvim.screen().count("3/4 closed (stale)") == 2)


def test_the_users_text_stays_text_and_a_judge_that_differs_is_shown(start_neovim, project, cases):
    name = "%{execute('let g:ran = 1')}%#Error#"
    goal = PROBLEMS[1] | {"id": f"«{name}|%f»", "family": name}
    (project / "100%f.json").write_text(json.dumps([goal]))
    nvim = open_submission(start_neovim(), cmd=ALONE, explain_after_score=False)
    nvim.run("DmiScore 100%f.json")
    nvim.see(f'"{name}" 0/1')
    nvim.run("DmiQuickfix")
    nvim.see(goal["id"], "open goals on 100%f.json")
    nvim.run("DmiWhy")
    nvim.see(f"Why {goal['id']} is open")
    assert "ran" not in nvim.api.eval("keys(g:)")

    nvim.type("q")
    nvim.run("cclose")
    case = cases / "disagreements/printed-foreign-axiom"
    nvim.api.current.buffer[:] = (case / "tactic.lean").read_text().splitlines()
    nvim.run(f"DmiScore {nvim.api.funcs.fnameescape(str(case / 'problems.json'))}")
    nvim.see("[2/2 closed ⚠ judge-differs]", "2/2 closed | ⚠ judge-differs")
    assert nvim.marked_text("judge-differs") == ["dmi_auto"]


def test_a_new_submission_overwrites_nothing(start_neovim, project):
    nvim = start_neovim()
    nvim.setup(cmd=ALONE)
    nvim.run("DmiScore")
    nvim.hear("open a submission first")
    nvim.run("DmiNew second try from=chain")
    nvim.wait(lambda: "omega" in nvim.text())
    assert nvim.api.current.buffer.name == str(project / "second try/tactic.lean")

    mine = (project / "tactic.lean").read_text()
    nvim.run("DmiNew")
    nvim.hear("tactic.lean")
    assert (project / "tactic.lean").read_text() == mine


def test_health_and_help_in_an_editor_started_from_the_desktop(start_neovim, lean, home):
    (home / ".local").mkdir()
    (home / ".local/bin").symlink_to(SCRIPTS)
    nvim = open_submission(start_neovim(server_on_path=False))
    nvim.run("checkhealth dmi-lean")
    nvim.see("starts through dmi-lean", lean.version)
    assert "ERROR" not in nvim.text()
    commands = nvim.api.funcs.getcompletion("Dmi", "command")
    assert "DmiScore" in commands
    for command in commands:
        nvim.api.command(f"help :{command}")
        assert f"*:{command}*" in nvim.api.current.line


def test_rules_and_progress_show_while_lean_is_slow_to_start(start_neovim, project):
    (project / "tactic.lean").write_text(tactic("sorry"))
    script = "import os, time; os.write(2, b'downloading'); time.sleep(300)"
    slow = ["dmi-lean-lsp", "--", sys.executable, "-c", script]
    nvim = start_neovim()
    nvim.lua("shown = {}; vim.api.nvim_echo = function(chunks) shown[chunks[1][1]] = true end")
    open_submission(nvim, cmd=slow)
    nvim.wait(lambda: nvim.marked_text("sorry") == ["sorry"])
    wait_for(
        lambda: "Starting Lean: downloading" in nvim.lua("return shown"), lambda: nvim.lua("return shown")
    )


def test_a_missing_server_is_named_once_with_the_remedy(start_neovim):
    nvim = start_neovim(server_on_path=False)
    nvim.setup(score_on_sav=True)
    assert "there is no option `score_on_sav`" in nvim.messages()
    assert "was not found" not in nvim.messages()
    nvim.api.command("edit tactic.lean | edit Other.lean")
    assert nvim.messages().count("`dmi-lean-lsp` was not found") == 1
    assert "setup({ cmd =" in nvim.messages()
    nvim.run("checkhealth dmi-lean")
    nvim.see("ERROR")
