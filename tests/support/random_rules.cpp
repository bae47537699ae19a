#include "tests/support/random_rules.h"

#include <fmt/format.h>

namespace posdb {
namespace {

std::string_view pick(Random& random, std::initializer_list<std::string_view> words) {
  return words.begin()[random() % words.size()];
}

/// It does not hold on the empty board.
std::string random_condition(Random& random) {
  const std::string_view stone = pick(random, {"X", "O", "*"});
  switch (random() % 10) {
    case 0:
      return fmt::format("{{ chain = '{}', joins = [{}] }}", stone,
                         pick(random, {"'a1', 'b1'", "'a1', 'b1', 'a1'", "['a1', 'b1'], 'b1'"}));
    case 1:
      return fmt::format("{{ surrounded = '{}' }}", stone);
    case 2:
      return fmt::format("{{ {} = 'XO' }}", pick(random, {"sees", "pair"}));
    case 3: {
      const std::string wanted = random_condition(random);
      return fmt::format("{{ all = [{}, {{ not = {} }}] }}", wanted, random_condition(random));
    }
    default:
      std::string pattern(stone);
      pattern += pick(random, {"", "/"});
      pattern += pick(random, {"X", "O", ".", "#"});
      pattern += pick(random, {"X", "O", ".", "/X"});
      return fmt::format("{{ pattern = '{}', turned = {} }}", pattern,
                         pick(random, {"true", "false"}));
  }
}

}  // namespace

std::string random_rules(Random& random) {
  std::string rules;
  const auto add = [&](std::string_view key, std::string_view value) {
    rules += fmt::format("{} = {}\n", key, value);
  };
  add("board", pick(random, {"'grid:3x2'", "'grid:2x3'\ngravity = true", "'hex:2x3'",
                             "'triangle:3'", "'torus:3x2'", "'grid:7x1'"}));
  add("stuck", pick(random, {"'loses'", "'loses'", "'draws'", "'wins'"}));
  add("both", pick(random, {"'illegal'", "'illegal'", "'draw'", "'left'", "'last_mover_wins'",
                            "'last_mover_loses'"}));
  for (const std::string_view key :
       {"illegal", "left.wins", "right.wins", "drawn", "last_mover_wins", "last_mover_loses"}) {
    if (random() % 3 == 0) add(key, random_condition(random));
  }
  for (const std::string_view key : {"left.places", "right.places"}) {
    if (random() % 2 == 0)
      add(key, pick(random, {"['X', 'O']", "'O/O'", "{ line = 'XXX' }", "['X?X', 'O']",
                             "{ pair = 'OO', distance = 2 }"}));
  }
  return rules;
}

std::string random_moving_rules(Random& random) {
  std::string rules = random_rules(random);
  if (random() % 4 != 0)
    rules = rules.substr(0, std::min(rules.find("left.places"), rules.find("right.places")));
  const bool has_arrows = random() % 5 == 0 && rules.find("7x1") == std::string::npos;
  if (has_arrows) rules += "states = 'XOA'\n";
  if (rules.find("illegal = ") == std::string::npos && random() % 3 == 0)
    rules += "illegal = [{ count = 'X', at_least = 3 }, { count = 'XO', at_least = 5 }]\n";
  const auto random_moves = [&] {
    std::string list = has_arrows ? "{ pair = 'X. -> .X', then = { pair = 'X. -> XA' } }, " : "";
    for (auto left = 1 + random() % 3; left > 0; --left) {
      list += "{ ";
      list += pick(random, {"pair = 'X. -> .X'", "pair = 'XO -> .X'", "pattern = 'X. -> .X'",
                            "line = 'X(.). -> .(.)X'", "line = 'X*. -> .*X'",
                            "pattern = 'X(O.)O. -> .(..).X', turned = true", "pattern = '. -> X'",
                            "pattern = 'X# -> .#'", "pair = 'XO -> OX'", "pattern = 'O -> X'",
                            "line = 'X*. -> .X*'", "pattern = '[.X]?(?)# -> ?(?)X#', turned = true",
                            "pattern = 'X?/?[.O] -> .?/?X'"});
      list += pick(random,
                   {"", "", "", ", if = { count = 'X', at_most = 1 }", ", if = { not = 'OO' }"});
      list += " }, ";
    }
    return "[" + list + "]\n";
  };
  rules += "moves = " + random_moves();
  if (random() % 3 == 0) rules += "right.moves = " + random_moves();
  return rules;
}

std::string random_rules_with_hands(Random& random) {
  const auto one_of = [&](std::initializer_list<std::string_view> texts) {
    return std::string(texts.begin()[random() % texts.size()]);
  };
  const bool has_hands = random() % 5 != 0;
  const std::string where = has_hands ? "where = 'both', " : "";
  const std::string once_placed = has_hands && random() % 4 != 0
                                      ? "if = { count = 'X', where = 'hand', at_most = 0 }"
                                      : "if = { count = 'X', at_least = 2 }";
  std::string rules =
      "board = " + one_of({"'grid:3x2'", "'cycle:5'", "'grid:5x1'", "'triangle:3'"});
  if (has_hands) rules += "\nhands = " + one_of({"2", "3"});
  rules += "\nmoves = ['. -> X', { pair = 'X. -> .X', " + once_placed + " }";
  rules += one_of({"]", "]",
                   ", { pair = 'X. -> .X', distance = 'any', if = { count = 'X', at_most = 1 } }]",
                   ", { pair = 'X. -> .X', distance = 2, if = 'OO' }]"});
  rules += one_of({"", "", "", "\nright.moves = ['. -> O', '.O -> O.']"});
  if (!has_hands || random() % 5 != 0) {
    rules += "\ncaptures.after = " +
             one_of({"{ line = 'XX' }", "{ line = 'XXX' }", "'X.'", "{ pair = 'XO' }"});
    rules +=
        one_of({"", "\ncaptures.spares = { line = 'OO' }", "\ncaptures.spares = { pair = 'O.' }"});
  }
  if (has_hands && random() % 3 != 0) {
    rules += "\nleft.wins = { count = 'O', " + where + "at_most = 1 }";
    rules += "\nright.wins = { count = 'X', " + where + "at_most = 1 }";
  }
  if (random() % 2 == 0) {
    rules += "\nillegal = [{ count = 'X', " + where + "at_least = 4 }, { count = 'O', " + where +
             "at_least = 4 }]";
  }
  return rules +
         one_of({"\n", "\n", "\nfull = 'draw'\n", "\nstuck = 'draws'\n", "\nstuck = 'wins'\n"});
}

GamePtr stored_game(const std::string& rules, bool misere) {
  GameSpec spec = parse_game(rules.substr(0, rules.find('\n') + 1), {.misere = misere})->spec();
  spec.definition = rules;
  return built_in_games().make(spec, Origin::Table);
}

}  // namespace posdb
