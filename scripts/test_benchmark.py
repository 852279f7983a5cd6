"""The benchmark's choice of cases and its verdict. Nothing here is built or timed."""

import shutil
import sys
from dataclasses import dataclass

import benchmark
import browser_cases
import pytest
from benchmark_case import Result


@dataclass(frozen=True)
class Fixed:
    name: str
    heading: str
    results: list[Result]

    def measure(self, repeats):
        return self.results


def listed(monkeypatch, capsys, *arguments):
    monkeypatch.setattr(sys, "argv", ["benchmark.py", "--list", *arguments])
    assert benchmark.main() == 0
    return [line for line in capsys.readouterr().out.splitlines() if not line.startswith(" ")]


def test_every_kind_of_case_is_chosen_by_the_beginning_of_its_name(monkeypatch, capsys):
    names = listed(monkeypatch, capsys, "count-16", "approximate-2", "time-c", "program-r", "br")
    assert names == ["count-16", "approximate-27", "time-cost", "program-resident", "browser"]


@pytest.mark.parametrize(
    "arguments",
    [
        ["count-16", "misspelt"],
        ["count-16", "--peer", "count-17=other"],
        ["time-cost", "--peer", "time-cost=other"],
        ["--peer", "count-16"],
    ],
)
def test_a_name_that_would_run_nothing_is_refused(monkeypatch, capsys, arguments):
    with pytest.raises(SystemExit) as refusal:
        listed(monkeypatch, capsys, *arguments)
    assert refusal.value.code == 2


def test_one_missed_figure_fails_the_whole_run(capsys):
    met = Fixed("met", "ratio", [Result("3")])
    missed = Fixed("missed", "ratio", [Result("1", is_met=False), Result("2")])
    assert benchmark.run([met], 1)
    capsys.readouterr()
    assert not benchmark.run([missed, met], 1)
    assert [line.split() for line in capsys.readouterr().out.splitlines()] == [
        ["job", "ratio"],
        ["missed", "1", "MISSED"],
        ["missed", "2"],
        ["met", "3"],
    ]


def test_the_browser_job_says_how_to_install_playwright(monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda program: program)
    monkeypatch.setitem(sys.modules, "playwright", None)
    with pytest.raises(SystemExit, match="pip install playwright"):
        browser_cases.BrowserCase().measure(1)
