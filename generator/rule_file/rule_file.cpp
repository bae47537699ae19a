#include "generator/rule_file/rule_file.h"

#include <fmt/ranges.h>

#include <bit>

#include "generator/rule_file/condition_reader.h"
#include "generator/rule_file/hands_and_captures.h"
#include "generator/rule_file/move_reader.h"
#include "generator/rule_file/phrases.h"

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

TomlTable top_of(const toml::table& table) {
  return {table,
          "a rule file",
          {"about", "board", "lines", "states", "gravity", "start", "hands", "places", "moves",
           "captures", "illegal", "drawn", "last_mover_wins", "last_mover_loses", "both", "full",
           "stuck", "left", "right"}};
}

std::string own_family(const TomlTable& top) {
  const std::string board = top.text("board", "");
  return board.substr(0, board.find(':'));
}

/// Sites are neighbours if they come one after the other on a line.
void read_board_of_lines(const GameSpec& spec, RuleFile& file) {
  file.lattice.lines = spec.groups;
  file.is_drawn_as_graph = true;
  file.graph = Graph(static_cast<int>(spec.names.size()));
  for (const std::vector<int>& line : spec.groups) {
    for (std::size_t i = 1; i < line.size(); ++i) {
      if (line[i - 1] != line[i]) file.graph.add_edge(line[i - 1], line[i]);
    }
  }
  for (const std::string& name : spec.names) {
    if (const auto place = coordinates_in(name)) file.points.push_back(*place);
  }
  if (file.points.size() != spec.names.size()) file.points.clear();
}

void read_board(const TomlTable& top, const GameSpec& spec, RuleFile& file) {
  if (spec.board_family.empty() && top.find("lines") != nullptr) {
    if (top.flag("gravity")) fail(top["gravity"], "gravity needs a grid of two dimensions");
    return read_board_of_lines(spec, file);
  }
  const toml::node& named = spec.board_family.empty() ? top["board"] : top.node();
  const std::string family = spec.board_family.empty() ? own_family(top) : spec.board_family;
  file.lattice = {spec.board, family == "hex" || !spec.board.is_rectangle(), family == "torus"};
  file.has_only_lattice = is_lattice(family);
  if (file.has_only_lattice && spec.board == Board{}) fail(named, "the board has no cells");
  file.is_drawn_as_graph = is_graph(family);
  file.holds_edges = file.is_drawn_as_graph || (file.has_only_lattice && is_graph(own_family(top)));
  file.graph = file.has_only_lattice
                   ? file.lattice.graph()
                   : Graph::joining(static_cast<int>(spec.names.size()), spec.groups);
  if (file.is_drawn_as_graph && spec.board == Board{}) file.lattice = Lattice::along(file.graph);
  file.has_gravity = top.flag("gravity");
  if (file.has_gravity && (family != "grid" || spec.board.layers > 1 || file.lattice.hexagonal))
    fail(top["gravity"], "gravity needs a grid of two dimensions");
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
    Move& move = moves.emplace_back();
    for (const Literal literal : term)
      move.add(literal.site, static_cast<State>(std::countr_zero(states)));
  }
  return moves;
}

/// A stone needs another below it, or the last row.
Rewrite rewrite_of(const Move& placement, const RuleFile& file) {
  Rewrite rewrite;
  for (const auto [site, to] : placement) {
    rewrite.needs.push_back({site, just(kEmpty)});
    rewrite.writes.push_back({site, to});
    const int below = site + file.lattice.board.columns;
    if (file.has_gravity && below < file.graph.size() && !placement.sites().contains(below))
      rewrite.needs.push_back({below, file.any_stone()});
  }
  std::ranges::sort(rewrite.needs);
  return rewrite;
}

/// Rows end at a slash or at the end of a line.
Position read_start(const TomlTable& top, const RuleFile& file) {
  Position start;
  if (top.find("start") == nullptr) start.resize(file.graph.size(), kEmpty);
  const Board board = file.lattice.board;
  for (const char sign : top.text("start", "")) {
    const int site = static_cast<int>(start.size());
    if (sign == '/' || sign == '\n') {
      if (board != Board{} && site < board.cells() &&
          board.x(site) != board.row_start(board.y(site)))
        fail(top["start"], fmt::format("row {} of the start needs {} cells", board.y(site) + 1,
                                       board.row_length(board.y(site))));
    } else if (const std::size_t state = file.letters.find(sign); state != std::string::npos) {
      start.push_back(static_cast<State>(state));
    } else if (sign != ' ' && sign != '\t') {
      fail(top["start"], fmt::format("a site of the start is one of {}; not {:?}",
                                     fmt::join(file.letters, " "), sign));
    }
  }
  if (std::ssize(start) != file.graph.size())
    fail(top["start"],
         fmt::format("the start has {} sites, and the board {}", start.size(), file.graph.size()));
  if (file.hand > 0) start.insert(start.end(), 2, static_cast<State>(file.hand));
  return start;
}

Condition any_clause(const std::vector<RuleFile::Clause>& clauses) {
  std::vector<Condition> parts(clauses.size());
  std::ranges::transform(clauses, parts.begin(), &RuleFile::Clause::condition);
  return any_of(std::move(parts));
}

}  // namespace

RuleFile RuleFile::turned_round() const {
  const auto turn = [](Outcome& outcome) {
    outcome = outcome_of(-result_for(outcome, Side::Left), -result_for(outcome, Side::Right));
  };
  RuleFile turned = *this;
  for (Ending& ending : turned.endings) turn(ending.outcome);
  if (allows_two_endings()) turn(*turned.both);
  if (full) turn(*turned.full);
  turned.stuck = -stuck;
  return turned;
}

int RuleFile::most_sites_in(States states) const {
  const auto limit_on = [&](States own) {
    int most = graph.size();
    for (const auto& [ban, words] : bans) {
      if (ban.kind == Condition::Kind::Count && ban.counts_board && (own & ~ban.states) == 0)
        most = std::min(most, ban.least - 1);
    }
    return most;
  };
  int one_by_one = 0;
  for (States rest = states; rest != 0; rest &= rest - 1) one_by_one += limit_on(rest & -rest);
  return std::min(one_by_one, limit_on(states));
}

bool take_own_lines(GameSpec& spec) {
  const toml::table document = parse(spec.definition);
  const TomlTable top = top_of(document);
  if (top.find("lines") == nullptr) return false;
  if (top.find("board") != nullptr) fail(top["lines"], "give 'board' or 'lines', and not both");
  std::vector<std::vector<std::string>> lines;
  for (const toml::node* line : items_of(top["lines"])) {
    std::vector<std::string>& own = lines.emplace_back();
    for (const toml::node* site : items_of(*line)) {
      const std::string name = site_name_in(*site);
      if (name.empty() || std::ranges::count(own, name) > 0)
        fail(*site, "a line is a list of different sites");
      own.push_back(name);
      if (std::ranges::count(spec.names, name) == 0) spec.names.push_back(name);
    }
    if (own.size() < 2) fail(*line, R"(give a list of lines, as in [["a1", "b2", "c3"]])");
  }
  if (std::ranges::all_of(spec.names,
                          [](const auto& name) { return coordinates_in(name).has_value(); })) {
    std::ranges::sort(spec.names, {}, [](const std::string& name) {
      const auto [x, y] = coordinates_in(name).value();
      return std::pair(y, x);
    });
  }
  for (const std::vector<std::string>& line : lines) {
    std::vector<int>& sites = spec.groups.emplace_back();
    for (const std::string& name : line)
      sites.push_back(static_cast<int>(std::ranges::find(spec.names, name) - spec.names.begin()));
  }
  return true;
}

bool is_lattice(std::string_view family) {
  return family == "grid" || family == "hex" || family == "triangle" || family == "torus" ||
         family == "hexagon";
}

bool is_graph(std::string_view family) {
  return !is_lattice(family) && family != "lines" && family != "mnk";
}

std::pair<std::string, int> board_named_in(std::string_view rules) {
  const toml::table document = parse(rules);
  if (top_of(document).find("board") == nullptr)
    fail(document,
         "'board' is missing; give one there, or after the file, as in rules:FILE@grid:4x4");
  const toml::node& board = top_of(document)["board"];
  return {text_of(board, "board"), board.source().begin.line};
}

RuleFile read_rule_file(std::string_view rules, const GameSpec& spec, Origin origin) {
  const toml::table document = parse(rules);
  const TomlTable top = top_of(document);
  RuleFile file{.about = top.text("about", ""), .letters = read_letters(top)};
  read_board(top, spec, file);
  if (const toml::node* hands = top.find("hands")) file.hand = read_hand(*hands, file);

  ConditionReader reader(file, spec, origin);
  const Phrases phrases(file, spec);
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
    file.endings.push_back({any_clause(clauses), outcome, std::move(clauses)});
  };
  const toml::table nothing;
  const auto part_of = [&](std::string_view key) {
    return TomlTable(top.find(key) == nullptr ? nothing : top[key], fmt::format("[{}]", key),
                     {"places", "moves", "wins"});
  };
  const std::array sides = {part_of("left"), part_of("right")};
  const bool has_moves = top.find("moves") != nullptr || sides[0].find("moves") != nullptr ||
                         sides[1].find("moves") != nullptr;
  file.pieces_move =
      has_moves || top.find("start") != nullptr || file.hand > 0 || top.find("captures") != nullptr;
  MoveReader move_reader(file, reader);
  for (const Side side : kSides) {
    const TomlTable& own = sides[index(side)];
    const auto inherited = [&](std::string_view key) {
      return own.find(key) == nullptr ? top.find(key) : own.find(key);
    };
    std::vector<Rewrite>& rewrites = file.rewrites[index(side)];
    std::vector<std::string> words;
    if (const toml::node* moves = inherited("moves")) {
      const bool swaps_stones =
          side == Side::Right && own.find("moves") == nullptr && file.letters.size() > 2;
      rewrites = move_reader.read(*moves, swaps_stones);
      const bool is_as_left =
          sides[0].find("moves") == nullptr && sides[0].find("places") == nullptr;
      words.push_back(phrases.rewrites(*moves, swaps_stones, is_as_left));
    }
    const toml::value<std::string> usual(
        std::string(1, side == Side::Left ? file.letters[1] : file.letters.back()));
    const toml::node* places = inherited("places");
    if (places == nullptr && !has_moves) {
      if (file.letters.size() > 3)
        fail(top["states"], "with more than two states, say what each side places");
      places = &usual;
    }
    if (places != nullptr) {
      file.placements[index(side)] = moves_in(*places, reader.read(*places));
      for (const Move& move : file.placements[index(side)])
        rewrites.push_back(rewrite_of(move, file));
      words.push_back(phrases.move(*places));
    }
    if (words.empty()) fail(document, fmt::format("{} has no 'moves' and no 'places'", name(side)));
    std::ranges::sort(rewrites);
    file.moves_in_words[index(side)] = fmt::format("{}", fmt::join(words, ", or "));
    add_ending(own, "wins", won_by(side));
  }
  if (file.hand > 0) check_moves_from_hand(top["hands"], file);
  if (const toml::node* captures = top.find("captures"))
    read_captures(*captures, reader, phrases, file);
  add_ending(top, "drawn", Outcome::D);
  add_ending(top, "last_mover_wins", Outcome::P);
  add_ending(top, "last_mover_loses", Outcome::N);
  if (const toml::node* illegal = top.find("illegal")) file.bans = read_clauses(*illegal);
  file.illegal = any_clause(file.bans);

  if (const auto both = top.choice(
          "both", {"illegal", "draw", "left", "right", "last_mover_wins", "last_mover_loses"})) {
    using enum Outcome;
    file.both = std::array{Illegal, D, L, R, P, N}[*both];
  }
  const auto stuck = top.choice("stuck", {"loses", "draws", "wins"});
  file.stuck = static_cast<Result>(static_cast<int>(stuck.value_or(0)) - 1);
  if (const auto full = top.choice("full", {"draw", "left", "right"})) {
    file.full = std::array{Outcome::D, Outcome::L, Outcome::R}[*full];
  } else if (!stuck && !file.endings.empty() && !has_moves) {
    file.full = Outcome::D;
  }

  file.start = read_start(top, file);
  const std::string_view start = top.find("start") == nullptr ? "the empty board" : "the start";
  if (file.holds(file.illegal, file.start) || file.floating_stone(file.start))
    fail(top[top.find("start") == nullptr ? "illegal" : "start"],
         fmt::format("{} would be illegal", start));
  const auto ends_it = [&](const RuleFile::Ending& ending) {
    return file.holds(ending.condition, file.start);
  };
  if (!file.allows_two_endings() && std::ranges::count_if(file.endings, ends_it) > 1)
    fail(document, fmt::format("{} would have two endings at once", start));
  return file;
}

}  // namespace posdb::rule_file
