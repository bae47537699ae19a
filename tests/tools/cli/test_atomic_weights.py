import json
import random


def answers(posdb, expressions):
    lines = posdb("value", "-", "--json", input="\n".join(expressions)).stdout.splitlines()
    assert len(lines) == len(expressions)
    return [json.loads(line) for line in lines]


def weights(posdb, expressions):
    return [answer.get("atomic_weight") for answer in answers(posdb, expressions)]


def all_small_games(count):
    generator = random.Random(5)

    def game(levels):
        if levels == 0 or generator.random() < 0.2:
            return generator.choice(["0", "*", "*2", "^", "v*", "^^", "vv*", "^3*", "v3", "v4*2"])
        left, right = (",".join(game(levels - 1) for _ in range(generator.randint(1, 2)))
                       for _ in "LR")
        return f"{{{left}|{right}}}"
    return [game(2) for _ in range(count)]


def test_weights_that_cgsuite_gives(posdb):
    known = {"0": "0", "*8": "0", "^": "1", "v*": "-1", "^*6": "1", "^[4]": "1", "{0||0|v*}": "1",
             "{0||0|v3}": "0", "{^3|vv}": "{1|0}", "^<2> + ^<2> + ^<4> + ^<4> + *4": "0",
             "5": None, "6^*": None, "{1|^3||^}": None}
    assert dict(zip(known, weights(posdb, list(known)))) == known


def test_one_stone_against_a_row_in_clobber(posdb):
    assert weights(posdb, [f"[clobber:{n + 1}x1 O{'X' * n}]" for n in range(1, 8)]) == [
        str(n - 1) for n in range(1, 8)]


def test_weights_add(posdb):
    games = all_small_games(200)
    own = weights(posdb, games)
    assert any("/" in weight for weight in own) and any("|" in weight for weight in own)
    added = answers(posdb, [f"({a}) + ({b})" for a, b in zip(own, own[1:])])
    assert weights(posdb, [f"{a} + {b}" for a, b in zip(games, games[1:])]) == [
        answer["value"] for answer in added]


def test_who_is_two_ahead_wins(posdb):
    found = answers(posdb, all_small_games(300))
    leads = answers(posdb, [f"({answer['atomic_weight']}) - 2" for answer in found])
    ahead = [game["class"] for game, lead in zip(found, leads) if lead["class"] in "LP"]
    assert len(ahead) > 10 and set(ahead) == {"L"}


def test_the_weight_in_text(posdb):
    assert posdb("value", "-", "--atomic-weight", input="{^^|v}\n1\n").stdout == (
        "{^^|v}\t1/2\n1\tnone\n")
    assert "atomic weight is 1/2" in posdb("value", "{^^|v}", "--explain").stdout
