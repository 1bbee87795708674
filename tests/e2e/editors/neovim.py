"""A real headless Neovim, driven by its keyboard and read off its screen."""

import contextlib
import os
from unittest import mock

import psutil
import pynvim

from tests.e2e.editors.support import EDITORS, editor_environment, wait_for, wait_until_gone

# Lean's own server is the dearest part of a session, so a test that never hears from it does without.
ALONE = ["dmi-lean-lsp", "--companion"]
SCREEN = """
vim.cmd('redraw!')
local rows = {}
for row = 1, vim.o.lines do
  local cells = {}
  for column = 1, vim.o.columns do
    cells[column] = vim.fn.screenstring(row, column)
  end
  rows[row] = table.concat(cells):gsub('%s+$', '')
end
return table.concat(rows, '\\n')
"""


class Neovim:
    def __init__(self, program, folder, home, *, server_on_path=True):
        with mock.patch.dict(os.environ, editor_environment(home, server_on_path=server_on_path), clear=True):
            self.api = pynvim.attach("child", argv=[str(program), "--embed", "--headless", "--clean", "-n"])
        self.pid = self.api.funcs.getpid()
        self.api.funcs.chdir(str(folder))
        self.lua("vim.opt.runtimepath:append(...)", str(EDITORS / "nvim"))
        self.api.command("set columns=200 lines=60 nomore hidden")
        self.api.options["statusline"] = "%t [%{%v:lua.require'dmi-lean'.statusline()%}]"

    def lua(self, code, *arguments):
        return self.api.exec_lua(code, *arguments)

    def setup(self, **options):
        self.lua("require('dmi-lean').setup(...)", options)

    def type(self, keys):
        self.api.input(keys)

    def run(self, command):
        self.type(f"<Esc>:{command}<CR>")

    def screen(self):
        return self.lua(SCREEN)

    def messages(self):
        return self.api.funcs.execute("messages")

    def text(self):
        return "\n".join(self.api.current.buffer[:]) + "\n"

    def diagnostics(self):
        return self.lua("return vim.diagnostic.get(0)")

    def marked_text(self, code):
        lines = self.text().encode().split(b"\n")
        found = [d for d in self.diagnostics() if d.get("code") == code and d["source"] == "dmi"]
        return [lines[d["lnum"]][d["col"] : d["end_col"]].decode() for d in found]

    def quickfix_goals(self):
        return [item["module"] for item in self.api.funcs.getqflist()]

    def wait(self, condition):
        return wait_for(condition, lambda: f"{self.screen()}\n{self.messages()}")

    def see(self, *texts):
        self.wait(lambda: (screen := self.screen()) and all(text in screen for text in texts))

    def hear(self, text):
        self.wait(lambda: text in self.messages())

    def quit(self):
        """Leave as a user does, and check that nothing stays behind."""
        process = psutil.Process(self.pid)
        family = [process, *process.children(recursive=True)]
        with contextlib.suppress(EOFError, OSError):
            self.type("<C-c>")
            self.api.command("qall!")
        self.api.close()
        wait_until_gone(family)
