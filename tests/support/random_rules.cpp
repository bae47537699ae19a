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

GamePtr stored_game(const std::string& rules, bool misere) {
  GameSpec spec = parse_game(rules.substr(0, rules.find('\n') + 1), {.misere = misere})->spec();
  spec.definition = rules;
  return built_in_games().make(spec, Origin::Table);
}

}  // namespace posdb
