"""Holds the reader of DOT against Graphviz's, on generated files."""
import random
import subprocess
from pathlib import Path

import pytest

LIST_GRAPH = r'N { printf("%s\n", $.name) } E { printf("%s\t%s\n", $.tail.name, $.head.name) }'
NAMES = ["a", "b", "c", "d", "e", "A", "_x1", "é", "nodes", "1", "-2", ".5", "3.", '"a"', "<b>",
         '"node"', '"x y"', '"x" + " y"', '"x " /**/ + <y>', r'"q\"r"', r'"s\\"', r'"t\n"',
         '"c\\\nd"', "<<i>z</i>>", '"{"', '"--"', '"#"', '"//"', '"]"']
GAPS = [" "] * 12 + ["\n", "\r\n", "\t", " /* a -- z } */ ", " // z\n", "\n# 1 z\n", " # z\n"]


class Writer:
    """Makes the tokens of a graph, by every rule of the grammar."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.kind, self.sign = self.random.choice([("graph", "--"), ("digraph", "->")])

    def pick(self, *choices):
        return self.random.choice(choices)

    def some(self, least, most, make):
        return [token for _ in range(self.random.randint(least, most)) for token in make()]

    def keyword(self, word):
        return [self.pick(word, word, word.upper(), word.title())]

    def name(self):
        return [self.pick(*NAMES)]

    def setting(self):
        return [self.pick("color", '"x y"', "label"), "=", *self.name()]

    def attributes(self):
        return ["[", *self.some(0, 2, lambda: self.setting() + self.pick([], [","], [";"])), "]"]

    def node(self):
        return self.name() + self.pick([], [], [], [":", "p"], [":", '"p"', ":", "ne"])

    def operand(self, depth):
        if depth > 3 or self.random.random() < 0.65:
            return self.node() + self.some(0, self.pick(0, 0, 2), lambda: [",", *self.node()])
        head = self.keyword("subgraph")
        return self.pick([], head, head + ["s"], head + ['"s"'], head + ["t"]) + self.body(depth)

    def statement(self, depth):
        chance = self.random.random()
        if chance < 0.1:
            return self.keyword(self.pick("graph", "node", "edge")) + self.attributes()
        if chance < 0.2:
            return self.setting()
        return (self.operand(depth) + self.some(0, 2, lambda: [self.sign, *self.operand(depth)]) +
                self.some(0, self.pick(0, 2), self.attributes))

    def body(self, depth):
        return ["{", *self.some(int(depth == 0), 3,
                                lambda: self.statement(depth + 1) + self.pick([], [";"])), "}"]

    def text(self, damaged):
        body = self.body(0)
        if damaged:
            at = self.random.randrange(1, len(body) - 1)
            body[at:at + self.pick(0, 1)] = self.pick(
                [], *([token] for token in "a -- -> ; , : = + [ ] { } node subgraph".split()))
        tokens = (self.some(0, 1, lambda: self.keyword("strict")) + self.keyword(self.kind) +
                  self.some(0, 1, self.name) + body)
        tight = {"--", "->", ";", ",", ":", "=", "[", "]", "}"}
        return "".join(token + self.pick(*GAPS, *[""] * 12 * (token in tight)) for token in tokens)


def assert_read_alike(posdb, text):
    """Returns whether the text is a graph."""
    Path("g.dot").write_bytes(text.encode())
    theirs = subprocess.run(["gvpr", LIST_GRAPH, "g.dot"], capture_output=True, encoding="utf-8")
    if "syntax error" in theirs.stderr:
        assert "g.dot, line" in posdb("graph", "g.dot", "--graph-format", "dot", status=1).stderr
        return False
    rows = [frozenset(line.split("\t")) for line in theirs.stdout.splitlines()]
    ours = posdb.json("graph", "g.dot")
    names = ours["names"]
    assert set(names) == set().union(*rows), text
    edges = {frozenset((names[v], names[w])) for v, w in ours["edge_list"]}
    assert edges == {row for row in rows if len(row) == 2}, text
    return True


@pytest.mark.parametrize("text", [
    "graph { a -- { b -- c } }", "graph { a, b -- c }", "graph { <a> -- b }", "graph{1-2--3}",
    "graph { subgraph s { a } x -- subgraph s { b } }",
    "graph { x -- subgraph s { a } -- y -- subgraph s { b } }",
    "graph { subgraph s { a } { x -- subgraph s { b } } }", "graph { node m = [a=b] c }"])
def test_graphviz_agrees(posdb, text):
    assert assert_read_alike(posdb, text)


def test_graphviz_agrees_on_generated_graphs(posdb):
    assert all(assert_read_alike(posdb, Writer(seed).text(False)) for seed in range(150))


def test_graphviz_agrees_on_damaged_graphs(posdb):
    read = {assert_read_alike(posdb, Writer(seed).text(True)) for seed in range(150)}
    assert read == {False, True}
