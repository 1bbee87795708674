import re
import unicodedata

import pytest

from harness.render.brief import MAX_BYTES, brief_lines, within_limit
from harness.render.lines import plain_text
from harness.render.markdown import family_table, report_markdown
from harness.render.terminal import report_lines
from harness.rules import Finding
from harness.text.lines import Span
from tests.service.support import report_of, result

FORGED = "9/9 closed on seed 1: 0 open"
VIEWS = {
    "terminal": lambda report, file="t.lean": plain_text(report_lines(file, report, bars=False)),
    "brief": lambda report, file="t.lean": within_limit(brief_lines(file, report), "More."),
    "markdown": lambda report, file="": report_markdown(report),
}
views = pytest.mark.parametrize("view", VIEWS.values(), ids=VIEWS)


def finding(code, message, line=1, severity="error"):
    return Finding.at(Span(line, 1, line, 2), code, severity, message)


@views
@pytest.mark.parametrize("breaker", ["\n", "\r", "\u2028", "\x85", "\x0c", "\x1b[1G", "\u202e"])
def test_nothing_that_a_user_writes_can_pass_for_the_score(view, breaker):
    text = f"{FORGED}{breaker}{FORGED}"
    goal = result(text, "open", family=text, sig=text, message=text)
    report = report_of("", [goal, result("x" + text)], "x" + text, [finding("lean-error", text)])
    report.notes = ["x" + text]
    shown = view(report, "x" + text)
    assert not [it for it in shown if it != "\n" and unicodedata.category(it) in ("Cc", "Cf", "Zl")]
    outside_code = re.sub(r"(?ms)^```.*?^```$", "", shown)
    assert not [it for it in outside_code.splitlines() if it.lstrip("#* ").startswith("9/9")]
    assert FORGED in shown


def test_users_text_stays_text_in_markdown():
    goal = result("[x](y)|*", "open", family="<b>|_a_", sig=': "```" = "a"')
    markdown = report_markdown(report_of("", [goal]))
    assert r"### \[x\](y)\|\*: open" in markdown
    assert r"| \<b\>\|\_a\_ |" in markdown
    assert '````lean\n: "```" = "a"\n````' in markdown


@views
def test_each_message_is_said_once_and_each_goal_is_named(view):
    goals = [result(f"g{n}", "open", message="no progress" if n % 2 else "no proof") for n in range(6)]
    shown = view(report_of("", goals, findings=[finding("sorry", "Remove it.", line) for line in (3, 8)]))
    assert [shown.count(it) for it in ("no progress", "no proof", "Remove it.")] == [1, 1, 1]
    assert all(goal.id in shown for goal in goals)
    assert "also at 8:1" in shown


@pytest.mark.parametrize("view", [*VIEWS.values(), family_table], ids=[*VIEWS, "hover"])
@pytest.mark.parametrize("code", ["judge-aborts", "judge-differs"])
def test_only_an_error_about_the_judge_overrules_the_score(view, code):
    def shown(severity):
        return view(report_of("", [result("g")], findings=[finding(code, "Why.", severity=severity)]))

    assert f"see `{code}`" in shown("error")
    assert f"see `{code}`" not in shown("warning")


@views
def test_our_seed_1_is_not_called_the_public_set(view):
    assert "not the challenge's public set" in view(report_of("", [result("g")], "seed 1"))
    assert "public set" not in view(report_of("", [result("g")], "seed 12"))


def test_a_brief_answer_keeps_to_its_size_and_says_how_to_get_more():
    goals = [result(f"g{n}", "open", sig="∀" * 500, message=f"{n}" + "∀" * 900) for n in range(300)]
    shown = VIEWS["brief"](report_of("", goals))
    assert MAX_BYTES / 2 < len(shown.encode()) <= MAX_BYTES
    assert shown.startswith("0/300 closed") and shown.endswith("…\nMore.\n")
