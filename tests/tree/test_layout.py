"""Holds the tree to docs/architecture.md."""
import graphlib
import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LAYERS = ["generator", "formats", "solver", "tools", "library"]
SOURCES = {path.relative_to(ROOT): path.read_text() for layer in LAYERS
           for path in (ROOT / layer).rglob("*") if path.suffix in (".h", ".cpp")}


def includes(text):
    return [Path(name) for name in re.findall(r'#include "(.*)"', text)
            if not name.startswith("posdb/")]


def test_folders_depend_one_way():
    needs = {}
    for path, text in SOURCES.items():
        for other in includes(text):
            assert LAYERS.index(other.parts[0]) <= LAYERS.index(path.parts[0]), (path, other)
            for depth in range(2, 4):
                mine, theirs = path.parent.parts[:depth], other.parent.parts[:depth]
                needs.setdefault((depth, mine), set()).update({(depth, theirs)} - {(depth, mine)})
    assert list(graphlib.TopologicalSorter(needs).static_order())


def test_tests_mirror_the_tree():
    folders = [path.relative_to(ROOT / "tests") for layer in LAYERS
               for path in (ROOT / "tests" / layer).rglob("*/") if path.is_dir()]
    assert folders and [path for path in folders
                        if not (ROOT / path).is_dir() and path.name != "__pycache__"] == []


def test_only_the_command_line_names_flags():
    assert [path for path, text in SOURCES.items() if path.parts[:2] != ("tools", "cli")
            and re.search(r'"[^"\n;]*--[a-z]{2}', text)] == []


def test_only_a_game_and_its_own_formats_know_its_name():
    knows = {path.stem for path, text in SOURCES.items()
             if path.parts[:2] != ("generator", "families")
             and re.search(r'= "(hex|mnk|lines|col|snort|nodekayles|nim)"', text)}
    assert knows == {"sgf", "gtp_engine", "gtp_contestant", "rule_file", "game_name"}  # And boards.
