"""Runs each console block of the manual, a page at a time. In output, an ellipsis is any text."""
import os
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize("page", [page for page in PAGES if "```console" in page.read_text()],
                         ids=lambda page: page.name)
def test_the_examples_give_what_they_show(posdb, page):
    os.symlink(Path(posdb.path).parent, "build")
    os.symlink(ROOT / "examples", "examples")
    settings = {**os.environ, "PATH": f"{Path(posdb.path).parent}:{os.environ['PATH']}"}
    blocks = "".join(re.findall(r"```console\n(.*?)```", page.read_text(), re.S))
    for example in re.split(r"^\$ ", blocks, flags=re.M)[1:]:
        command, shown = example.split("\n", 1)
        done = subprocess.run(command, shell=True, env=settings, text=True, check=True,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        assert re.fullmatch(re.escape(shown).replace("…", ".*"), done.stdout, re.S), done.stdout


def test_every_link_leads_somewhere():
    links = [page.parent / link for page in PAGES
             for link in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text())]
    assert links and [link for link in links if not link.exists()] == []
