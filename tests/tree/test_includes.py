"""Checks includes that only newer versions of our dependencies insist on."""
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FOLDERS = ["bench", "formats", "generator", "library", "python", "solver", "tests", "tools"]


def test_whoever_joins_includes_ranges():
    """From fmt 11 on, <fmt/format.h> does not declare fmt::join."""
    sources = {path: path.read_text() for folder in FOLDERS
               for path in (ROOT / folder).rglob("*") if path.suffix in (".h", ".cpp")}
    joining = [path for path, text in sources.items() if "fmt::join" in text]
    assert joining and [path for path in joining if "<fmt/ranges.h>" not in sources[path]] == []
