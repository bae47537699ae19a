"""Runs the manual's console examples, and checks its other commands and its links."""
import functools
import os
import re
import shlex
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.S)


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.S)


def for_pages_with(language):
    return pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, language)],
                                   ids=lambda page: page.name)


@functools.cache
def options(program, command):
    """The options that the help of a command lists, or None if there is no such command."""
    text = subprocess.run([program, command, "--help"], capture_output=True, text=True).stdout
    if f"Usage: posdb {command} " not in text:
        return None
    return set(",".join(re.findall(r"^  (-\S+)", text, re.M)).split(","))


def check_call(posdb, call):
    command, *words = shlex.split(call, comments=True)
    known = options(posdb.path, command)
    assert known, call
    assert {word for word in words if re.fullmatch("--?[a-z][a-z-]*", word)} <= known, call


@for_pages_with("console")
def test_the_examples_give_what_they_show(posdb, page):
    """In the output that a page shows, an ellipsis stands for any text."""
    os.symlink(Path(posdb.path).parent, "build")
    os.symlink(ROOT / "examples", "examples")
    settings = {**os.environ, "PATH": f"{Path(posdb.path).parent}:{os.environ['PATH']}"}
    for example in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.M)[1:]:
        command, shown = example.split("\n", 1)
        done = subprocess.run(command, shell=True, env=settings, text=True, check=True,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        assert re.fullmatch(re.escape(shown).replace("…", ".*"), done.stdout, re.S), done.stdout


@for_pages_with("sh")
def test_scripts_that_cannot_be_run_use_only_what_exists(posdb, page):
    """An sh block installs, needs a cluster or never ends. Any other should be a console block."""
    for script in blocks(page, "sh"):
        subprocess.run(["bash", "-n"], input=script, text=True, check=True)
        for call in re.findall(r"(?:^|[ /])posdb(?:-mpi)? +([a-z][^|&;>\n]*)",
                               re.sub(" +#.*", "", script), re.M):
            check_call(posdb, call)
        for task in re.findall(r"\./setup ([a-z]+)", script):
            assert f"\n  {task})\n" in (ROOT / "setup").read_text()
        for preset in re.findall(r"--preset (\w+)", script):
            assert f'"name": "{preset}"' in (ROOT / "CMakePresets.json").read_text()


def test_commands_in_the_text_have_the_options_that_they_are_given(posdb):
    commands = "|".join(re.findall(r"^  ([a-z]+)  ", posdb("--help").stdout, re.M))
    calls = [call for page in PAGES for code in re.findall("`([^`]*)`", prose(page))
             for call in re.findall(rf"^(?:posdb )?((?:{commands}) .*)", code, re.S)]
    assert calls
    for call in calls:
        check_call(posdb, call)


def anchors(page):
    """As GitHub makes them of the headings."""
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")
            for heading in re.findall("^#+ (.*)", prose(page), re.M)}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", prose(page)):
        target = page.parent / path if path else page
        assert target.exists() and (not anchor or anchor in anchors(target)), (path, anchor)
