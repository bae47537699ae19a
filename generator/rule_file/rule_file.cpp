#include "generator/rule_file/rule_file.h"

#include <bit>

#include "generator/rule_file/condition_reader.h"
#include "generator/rule_file/wording.h"

namespace posdb::rule_file {
namespace {

toml::table parse(std::string_view rules) {
  if (rules.size() > kMaxRulesBytes)
    throw InputError(fmt::format("the rules are past the limit of {} KiB", kMaxRulesBytes >> 10));
  try {
    return toml::parse(rules);
  } catch (const toml::parse_error& error) {
    throw InputError(fmt::format("line {}: this is not TOML: {}", error.source().begin.line,
                                 error.description()));
  }
}

TomlTable top_of(const toml::table& file) {
  return {file,
          "a rule file",
          {"about", "board", "states", "gravity", "places", "illegal", "drawn", "last_mover_wins",
           "last_mover_loses", "both", "full", "stuck", "left", "right"}};
}

void read_board(const TomlTable& top, const GameSpec& spec, RuleFile& book) {
  const std::string& board = text_of(top["board"], "board");
  const std::string family = board.substr(0, board.find(':'));
  book.lattice = {spec.board, family == "hex" || family == "triangle", family == "torus"};
  book.has_only_lattice = is_lattice(family);
  if (book.has_only_lattice && spec.board == Board{}) fail(top["board"], "the board has no cells");
  book.is_drawn_as_graph = !book.has_only_lattice && family != "lines" && family != "mnk";
  book.graph = book.has_only_lattice
                   ? book.lattice.graph()
                   : Graph::joining(static_cast<int>(spec.names.size()), spec.groups);
  book.has_gravity = top.flag("gravity");
  if (book.has_gravity && family != "grid") fail(top["gravity"], "gravity needs a grid");
}

std::string read_letters(const TomlTable& top) {
  const std::string letters = top.text("states", "XO");
  const auto is_bad = [&](char letter) {
    return letter < 'A' || letter > 'Z' || std::ranges::count(letters, letter) > 1;
  };
  if (letters.empty() || std::ranges::any_of(letters, is_bad))
    fail(top["states"], R"(states are different capital letters, such as "XO")");
  return "." + letters;
}

std::vector<Move> moves_in(const toml::node& node, const Condition& shapes) {
  if (shapes.kind != Condition::Kind::Terms)
    fail(node, "a move is a pattern, a line, a pair or a set of sites");
  std::vector<Move> moves;
  for (const Term& term : shapes.terms) {
    const States states = term[0].states;
    if (!std::has_single_bit(states) || states == just(kEmpty) ||
        std::ranges::count(term, states, &Literal::states) != std::ssize(term))
      fail(node, "a move puts one kind of stone on all its sites");
    if (term.size() > Move::kMostSites)
      fail(node, fmt::format("a move is past the limit of {} sites", Move::kMostSites));
    Move& move =
        moves.emplace_back(Move{term[0].site, static_cast<State>(std::countr_zero(states))});
    std::transform(term.begin() + 1, term.end(), move.further.begin(),
                   [](Literal literal) { return static_cast<std::uint16_t>(literal.site); });
  }
  return moves;
}

Condition any_clause(const std::vector<RuleFile::Clause>& clauses) {
  std::vector<Condition> parts(clauses.size());
  std::ranges::transform(clauses, parts.begin(), &RuleFile::Clause::condition);
  return any_of(std::move(parts));
}

/// Whether a side wins by one chain between these two borders.
bool joins(const toml::table& file, std::string_view side, std::string_view near,
           std::string_view far) {
  const toml::array* const regions = file[side]["wins"]["joins"].as_array();
  return regions != nullptr &&
         (*regions == toml::array{near, far} || *regions == toml::array{far, near});
}

}  // namespace

bool is_lattice(std::string_view family) {
  return family == "grid" || family == "hex" || family == "triangle" || family == "torus";
}

std::pair<std::string, int> board_named_in(std::string_view rules) {
  const toml::table file = parse(rules);
  const toml::node& board = top_of(file)["board"];
  return {text_of(board, "board"), board.source().begin.line};
}

RuleFile read_rule_file(std::string_view rules, const GameSpec& spec, Strictness strictness) {
  const toml::table file = parse(rules);
  const TomlTable top = top_of(file);
  RuleFile book{.about = top.text("about", ""), .letters = read_letters(top)};
  read_board(top, spec, book);
  book.has_owned_borders = book.lattice.hexagonal && joins(file, "left", "top", "bottom") &&
                           joins(file, "right", "left", "right");

  ConditionReader reader(book, spec, strictness);
  const Phrasebook phrases(book, spec);
  const auto read_clauses = [&](const toml::node& list) {
    std::vector<RuleFile::Clause> clauses;
    for (const toml::node* item : items_of(list))
      clauses.push_back(
          {reader.read(*item, list.is_array() ? 1 : 0),
           items_of(list).size() > 1 ? phrases.part(*item) : phrases.condition(*item)});
    return clauses;
  };
  const auto add_ending = [&](const TomlTable& table, std::string_view key, Outcome outcome) {
    if (table.find(key) == nullptr) return;
    std::vector<RuleFile::Clause> clauses = read_clauses(table[key]);
    book.endings.push_back({any_clause(clauses), outcome, std::move(clauses)});
  };
  const toml::table nothing;
  for (const Side side : kSides) {
    const std::string_view key = side == Side::Left ? "left" : "right";
    const TomlTable own(top.find(key) == nullptr ? nothing : top[key], fmt::format("[{}]", key),
                        {"places", "wins"});
    const toml::node* places =
        own.find("places") == nullptr ? top.find("places") : own.find("places");
    if (places == nullptr && book.letters.size() > 3)
      fail(top["states"], "with more than two states, say what each side places");
    const toml::value<std::string> usual(
        std::string(1, side == Side::Left ? book.letters[1] : book.letters.back()));
    if (places == nullptr) places = &usual;
    book.moves[index(side)] = moves_in(*places, reader.read(*places));
    book.moves_in_words[index(side)] = phrases.move(*places);
    add_ending(own, "wins", won_by(side));
  }
  add_ending(top, "drawn", Outcome::D);
  add_ending(top, "last_mover_wins", Outcome::P);
  add_ending(top, "last_mover_loses", Outcome::N);
  if (const toml::node* illegal = top.find("illegal")) book.bans = read_clauses(*illegal);
  book.illegal = any_clause(book.bans);

  if (const auto both = top.choice(
          "both", {"illegal", "draw", "left", "right", "last_mover_wins", "last_mover_loses"})) {
    using enum Outcome;
    book.both = std::array{Illegal, D, L, R, P, N}[*both];
  }
  const auto stuck = top.choice("stuck", {"loses", "draws", "wins"});
  book.stuck = static_cast<Result>(static_cast<int>(stuck.value_or(0)) - 1);
  if (const auto full = top.choice("full", {"draw", "left", "right"})) {
    book.full = std::array{Outcome::D, Outcome::L, Outcome::R}[*full];
  } else if (!stuck && !book.endings.empty()) {
    book.full = Outcome::D;
  }

  const Position start(spec.names.size(), kEmpty);
  if (book.holds(book.illegal, start)) fail(top["illegal"], "the empty board would be illegal");
  if (!book.allows_two_endings() &&
      std::ranges::count_if(book.endings, [&](const RuleFile::Ending& ending) {
        return book.holds(ending.condition, start);
      }) > 1)
    fail(file, "the empty board would have two endings at once");
  return book;
}

}  // namespace posdb::rule_file
