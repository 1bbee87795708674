"""Beside lean.nvim, for which lean_nvim_stand_in/ supplies the `leanls` config and an Infoview's requests."""

from pathlib import Path

import pytest

from tests.e2e.editors.support import descendants, tactic

STAND_IN = str(Path(__file__).with_name("lean_nvim_stand_in"))
CLIENTS = "return vim.tbl_map(function(client) return client.id end, vim.lsp.get_clients())"


def set_up_lean_nvim(nvim):
    nvim.lua("vim.opt.runtimepath:append(...); require('lean').setup()", STAND_IN)


def open_and_wait_for_lean(nvim):
    nvim.run("edit tactic.lean")
    nvim.wait(lambda: nvim.api.vars.get("progress_from"))


@pytest.fixture(autouse=True)
def example_with_a_goal(project):
    (project / "tactic.lean").write_text(tactic("rfl") + "example (width : Nat) : width = width := by rfl\n")


@pytest.mark.parametrize(
    ("version", "order"),
    [("0.12", "lean.nvim first"), ("0.11", "lean.nvim last"), ("0.12", "lean.nvim already running")],
)
def test_the_infoview_and_the_score_share_one_client(start_neovim, project, version, order):
    nvim = start_neovim(version)
    if order == "lean.nvim last":
        nvim.setup()
    set_up_lean_nvim(nvim)
    if order == "lean.nvim first":
        nvim.setup()
    open_and_wait_for_lean(nvim)
    if order == "lean.nvim already running":
        nvim.setup()

    nvim.run("DmiScore public-problems.json")
    nvim.see("1/4 closed | arith 1/2")
    nvim.wait(lambda: nvim.lua(CLIENTS) == [nvim.api.vars["progress_from"]])
    (goal,) = nvim.lua("return require('lean').goals(2, 44)")
    assert goal["hyps"][0]["names"] == ["width"]
    assert [server.cwd() for server in descendants(nvim.pid, "--server")] == [str(project)]


def test_only_the_cmd_changes(start_neovim):
    nvim = start_neovim()
    set_up_lean_nvim(nvim)
    describe = """return vim.tbl_map(function(value)
      return vim.inspect(type(value) == 'function' and debug.getinfo(value, 'S').source or value)
    end, vim.lsp.config.leanls)"""
    before = nvim.lua(describe)
    nvim.setup()
    after = nvim.lua(describe)
    assert [key for key in before | after if before.get(key) != after.get(key)] == ["cmd"]


def test_lean_goes_on_working_when_our_server_is_missing(start_neovim):
    nvim = start_neovim(server_on_path=False)
    set_up_lean_nvim(nvim)
    nvim.setup()
    open_and_wait_for_lean(nvim)
    assert "`dmi-lean-lsp` was not found" in nvim.messages()
