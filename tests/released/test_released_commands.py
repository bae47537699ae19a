"""Replays what each release answered, less times and texts for people. Never change a record."""
import json
import shlex
from pathlib import Path

import pytest


def has_all_of(now, then):
    """JSON may gain members."""
    if isinstance(then, dict):
        return all(key in now and has_all_of(now[key], then[key]) for key in then)
    if isinstance(then, list):
        return len(now) == len(then) and all(map(has_all_of, now, then))
    return now == then


@pytest.mark.parametrize("release", ["0.1"])
def test_a_script_for_a_release_gets_the_same_answers(posdb, release):
    Path("g.g6").write_text("Bg\nCr\n")
    for record in map(json.loads, open(Path(__file__).parent / f"commands-{release}.jsonl")):
        words = shlex.split(record["command"])
        lines = posdb(*words, status=record["status"]).stdout.splitlines()
        output = list(map(json.loads, lines)) if "--json" in words else lines
        assert has_all_of(output, record["output"]), (record, output)
