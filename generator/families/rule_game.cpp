#include <algorithm>
#include <bit>
#include <mutex>
#include <numeric>

#include "generator/families/families.h"
#include "generator/rule_file/condition_sets.h"
#include "generator/rule_file/double_endings.h"
#include "generator/rule_file/history.h"
#include "generator/rule_file/line_rules.h"
#include "generator/rule_file/wording.h"
#include "generator/symmetry/canonical.h"
#include "generator/symmetry/vertex_order.h"

namespace posdb {

// A game that a rule file describes. What it offers is worked out from the rules.

namespace {

using rule_file::RuleFile;

std::unique_ptr<const Encoder> encoder_for(const RuleFile& book) {
  if (book.is_placement()) return make_cell_encoder(SiteKind::Cell, book.graph.size());
  if (book.letters.size() == 2) return make_cell_encoder(SiteKind::SharedCell, book.graph.size());
  return make_colour_encoder(book.graph.size(), static_cast<int>(book.letters.size()) - 1);
}

RuleFile turned_round(RuleFile book) {
  const auto turn = [](Outcome& outcome) {
    outcome = outcome_of(-result_for(outcome, Side::Left), -result_for(outcome, Side::Right));
  };
  for (RuleFile::Ending& ending : book.endings) turn(ending.outcome);
  if (book.allows_two_endings()) turn(*book.both);
  if (book.full) turn(*book.full);
  book.stuck = -book.stuck;
  return book;
}

/// The sets that win for either side alike, if there is no other rule than that and gravity.
std::optional<Hypergraph> lines_of(const RuleFile& book) {
  if (!book.is_placement() || !book.illegal.is_never() || book.full != Outcome::D ||
      book.endings.size() != 2 || book.allows_two_endings())
    return std::nullopt;
  std::array<std::vector<std::vector<int>>, 2> lines;
  for (const Side side : kSides) {
    const auto& [condition, outcome, clauses] = book.endings[index(side)];
    if (outcome != won_by(side) || condition.kind != rule_file::Condition::Kind::Terms)
      return std::nullopt;
    for (const rule_file::Term& term : condition.terms) {
      std::vector<int>& line = lines[index(side)].emplace_back();
      for (const auto [site, states] : term) {
        if (states != rule_file::just(stone(side))) return std::nullopt;
        line.push_back(site);
      }
    }
  }
  return lines[0] == lines[1] ? std::optional(Hypergraph{book.graph.size(), lines[0]})
                              : std::nullopt;
}

class RuleGame final : public Game {
 public:
  RuleGame(const GameSpec& spec, const RuleFile& book)
      : Game(spec, encoder_for(book)),
        book_(spec.misere ? turned_round(book) : book),
        lines_(lines_of(book)) {
    for (const std::vector<Move>& own : book_.moves) {
      for (const Move move : own)
        move_size_ = move_size_ == 0 || move_size_ == move.size() ? move.size() : -1;
    }
    if (lines_ && sites() <= rule_file::LineRules::kMostCells)
      quick_.emplace(*lines_, sites(), book.has_gravity ? spec.board.columns : 0);
  }

  bool legal(const Bitboards& boards) const override {
    return quick_ ? quick_->legal(boards) : is_legal(encoder().decode(boards));
  }

  std::optional<Outcome> ending(const Bitboards& boards) const override {
    if (quick_) {
      for (const Side side : kSides) {
        if (quick_->has_line(boards, side)) return book_.endings[index(side)].outcome;
      }
      return quick_->open_cells(boards) == 0 ? book_.full : std::nullopt;
    }
    Position position = encoder().decode(boards);
    if (const auto over = verdict(position)) return over;
    for (const std::vector<Move>& own : book_.moves) {
      if (std::ranges::any_of(own, [&](Move move) { return allows(position, move); }))
        return std::nullopt;
    }
    return outcome_of(stuck(), stuck());
  }

  std::vector<Move> moves(const Bitboards& boards, Side side) const override {
    std::vector<Move> found;
    if (quick_) {
      std::uint64_t cells = ending(boards) ? 0 : quick_->open_cells(boards);
      found.reserve(std::popcount(cells));
      for (; cells != 0; cells &= cells - 1)
        found.push_back({std::countr_zero(cells), stone(side)});
      return found;
    }
    Position position = encoder().decode(boards);
    if (!verdict(position))
      std::ranges::copy_if(book_.moves[index(side)], std::back_inserter(found),
                           [&](Move move) { return allows(position, move); });
    return found;
  }

  std::vector<Move> repertoire(Side side) const override { return book_.moves[index(side)]; }
  Result stuck() const override { return book_.stuck; }

  bool impartial() const override {
    const auto is_even = [](Outcome outcome) { return mirrored(outcome) == outcome; };
    return book_.moves[0] == book_.moves[1] && is_even(book_.full.value_or(Outcome::D)) &&
           is_even(book_.both.value_or(Outcome::D)) &&
           std::ranges::all_of(book_.endings, is_even, &RuleFile::Ending::outcome);
  }

  bool can_be_illegal() const override {
    return !book_.bans.empty() || book_.has_gravity || book_.full || !book_.endings.empty();
  }

  bool can_be_drawn() const override {
    return stuck() == Result::Draw || book_.full == Outcome::D || book_.both == Outcome::D ||
           std::ranges::count(book_.endings, Outcome::D, &RuleFile::Ending::outcome) > 0;
  }

  Endings endings(SetAlgebra& sets) const override {
    const std::vector<int> order = site_order();
    Endings found{where(book_.illegal, book_.graph, order, sets), sets.none(), sets.none(),
                  sets.none(), sets.none()};
    const Board board = spec().board;
    for (int cell = 0; book_.has_gravity && cell + board.columns < sites(); ++cell)
      found.illegal |= ~sets.is(cell, kEmpty) & sets.is(cell + board.columns, kEmpty);
    const auto add = [&](PositionSet where, Outcome outcome) {
      if (result_for(outcome, Side::Left) == Result::Win) found.left_has_won |= where;
      if (result_for(outcome, Side::Right) == Result::Win) found.right_has_won |= where;
      if (outcome == Outcome::D) found.drawn |= where;
      *found.over |= where;
    };
    const PositionSet allowed = ~found.illegal;
    std::vector<PositionSet> met;
    PositionSet once = sets.none();
    PositionSet twice = sets.none();
    for (const RuleFile::Ending& ending : book_.endings) {
      met.push_back(where(ending.condition, book_.graph, order, sets) & allowed);
      twice |= once & met.back();
      once |= met.back();
    }
    const PositionSet alone = book_.allows_two_endings() ? ~twice : sets.all();
    for (std::size_t i = 0; i < met.size(); ++i) add(met[i] & alone, book_.endings[i].outcome);
    if (book_.allows_two_endings()) {
      add(twice, *book_.both);
    } else {
      found.illegal |= twice;
    }
    if (book_.full) {
      PositionSet full = allowed & ~*found.over;
      for (int site = 0; site < sites(); ++site) full &= ~sets.is(site, kEmpty);
      add(full, *book_.full);
    }
    if (!stops_at_end()) found.over.reset();
    return found;
  }

  /// A line stays a line, and playing on past it is quicker.
  bool stops_at_end() const override { return !lines_ || stuck() != Result::Loss; }

  /// With gravity, by columns from the bottom; and hexagons by diagonals, as in Hex.
  std::vector<int> site_order() const override {
    const Board board = spec().board;
    if (board == Board{} || book_.is_drawn_as_graph) {
      std::call_once(order_found_, [this] { order_ = narrow_order(book_.graph); });
      return order_;
    }
    std::vector<int> order = board.sweep();
    if (book_.has_gravity)
      std::ranges::sort(order, {},
                        [&](int cell) { return std::pair(board.x(cell), -board.y(cell)); });
    if (book_.lattice.hexagonal)
      std::ranges::stable_sort(order, {}, [&](int cell) { return board.x(cell) + board.y(cell); });
    return order;
  }

  std::optional<Side> turn(const Position& position) const override {
    if (impartial() || kind() == SiteKind::Cell || move_size_ > 0) return likely_turn(position);
    if (!follows(position, Side::Left)) return Side::Left;
    return follows(position, Side::Right) ? std::nullopt : std::optional(Side::Right);
  }

  Side likely_turn(const Position& position) const override {
    if (impartial() || kind() == SiteKind::Cell) return Game::likely_turn(position);
    return kSides[encoder().stones(position) / std::max(1, move_size_) % 2];
  }

  bool reachable(const Position& position) const override {
    if (quick_) return quick_->reachable(encoder().encode(position));
    if (kind() == SiteKind::Cell) {
      const auto lead = std::ranges::count(position, kLeft) - std::ranges::count(position, kRight);
      return (lead == 0 || lead == 1) && is_legal(position) &&
             follows(position, lead == 1 ? Side::Left : Side::Right);
    }
    return is_legal(position) && (follows(position, Side::Right) || follows(position, Side::Left));
  }

  std::string_view letters() const override { return book_.letters; }

  std::string legend() const override {
    if (!spec().misere || book_.about.empty()) return book_.about;
    return book_.about + "\nMisère play turns each win into a loss";
  }

  Wording wording() const override {
    Wording words = rule_file::wording_of(book_);
    if (spec().misere) words.about.clear();  // Its author wrote of normal play.
    return words;
  }

  Reason why_illegal(const Position& position) const override {
    return rule_file::why_illegal(book_, position);
  }
  Reason why_over(const Position& position) const override {
    return rule_file::why_over(book_, position);
  }

  bool has_gravity() const override { return book_.has_gravity; }
  const Hypergraph* winning_lines() const override {
    return lines_ && !book_.has_gravity ? &*lines_ : nullptr;
  }
  const Hypergraph* falling_lines() const override {
    return lines_ && book_.has_gravity ? &*lines_ : nullptr;
  }

  Geometry geometry() const override {
    using enum Geometry::Shape;
    if (book_.lattice.hexagonal) return {Hexagons, book_.graph, book_.has_owned_borders};
    if (book_.has_gravity) return {Holes, book_.graph};
    return book_.is_drawn_as_graph ? Geometry::of_graph(book_.graph, spec().board)
                                   : Geometry{Cells, book_.graph};
  }

  std::vector<int> symmetry_key(const Position& position) const override {
    std::call_once(symmetries_found_, [this] { symmetries_ = find_symmetries(); });
    std::vector<int> least(position.begin(), position.end());
    for (std::vector<int> moved = least; const std::vector<int>& images : symmetries_) {
      for (int site = 0; site < sites(); ++site) moved[images[site]] = position[site];
      least = std::min(least, moved);
    }
    return least;
  }

  bool last_move_wins() const override {
    return book_.endings.empty() && !book_.full && stuck() == Result::Loss;
  }

  std::vector<CellSet> scopes(const Position& position) const override {
    if (book_.has_gravity) return Game::scopes(position);
    std::vector<CellSet> found;
    add_scopes(book_.illegal, book_.graph, position, found);
    return found;
  }

 private:
  bool breaks_no_condition(const Position& position) const {
    const auto holds = [&](const RuleFile::Ending& ending) {
      return book_.holds(ending.condition, position);
    };
    return !book_.holds(book_.illegal, position) &&
           (book_.endings.size() < 2 || book_.allows_two_endings() ||
            std::ranges::count_if(book_.endings, holds) < 2);
  }

  bool is_legal(const Position& position) const {
    return !book_.floating_stone(position) && breaks_no_condition(position);
  }

  /// The ending of a legal position, apart from being stuck.
  std::optional<Outcome> verdict(const Position& position) const {
    std::optional<Outcome> found;
    for (const auto& [condition, outcome, clauses] : book_.endings) {
      if (book_.holds(condition, position)) found = found ? book_.both : outcome;
    }
    if (found) return found;
    return std::ranges::count(position, kEmpty) == 0 ? book_.full : std::nullopt;
  }

  /// It leaves the position, which is legal and not over, as it was.
  bool allows(Position& position, Move move) const {
    bool fits = true;
    move.for_each_site([&](int site) { fits &= position[site] == kEmpty; });
    if (!fits) return false;
    move.for_each_site([&](int site) { position[site] = move.to; });
    move.for_each_site([&](int site) { fits &= !book_.floats(position, site); });
    fits =
        fits && (lines_ || breaks_no_condition(position));  // No stone completes the other's line.
    move.for_each_site([&](int site) { position[site] = kEmpty; });
    return fits;
  }

  bool follows(const Position& position, Side last) const {
    return can_be_played(book_, position, last, [&](const Position& earlier) {
      return is_legal(earlier) && !verdict(earlier);
    });
  }

  std::vector<std::vector<int>> find_symmetries() const {
    constexpr std::size_t kMost = 200;
    std::vector<rule_file::Condition> rules = {book_.illegal};
    for (const RuleFile::Ending& ending : book_.endings) rules.push_back(ending.condition);
    for (const std::vector<Move>& own : book_.moves) {
      std::vector<rule_file::Term> shapes;
      for (const Move move : own)
        move.for_each_site([&, &shape = shapes.emplace_back()](int site) {
          shape.push_back({site, rule_file::just(move.to)});
        });
      rules.push_back(rule_file::some_term(std::move(shapes)));
    }
    std::vector<int> identity(sites());
    std::iota(identity.begin(), identity.end(), 0);
    for (rule_file::Condition& rule : rules) rule = moved(rule, identity);
    std::vector<std::vector<int>> found = automorphisms(book_.graph, kMost);
    std::erase_if(found, [&](const std::vector<int>& images) {
      const Board board = spec().board;
      const auto keeps_row = [&](int cell) { return board.y(images[cell]) == board.y(cell); };
      return (book_.has_gravity && !std::ranges::all_of(images, keeps_row)) ||
             !std::ranges::all_of(rules,
                                  [&](const auto& rule) { return moved(rule, images) == rule; });
    });
    return found;
  }

  RuleFile book_;
  int move_size_ = 0;  ///< Positive if all moves are of one size.
  std::optional<Hypergraph> lines_;
  std::optional<rule_file::LineRules> quick_;
  // These take a search, which a query never needs.
  mutable std::once_flag order_found_;
  mutable std::vector<int> order_;
  mutable std::once_flag symmetries_found_;
  mutable std::vector<std::vector<int>> symmetries_;
};

}  // namespace

GamePtr make_game_by_rules(const GameSpec& spec, std::string_view rules) {
  return std::make_shared<RuleGame>(
      spec, rule_file::read_rule_file(rules, spec, rule_file::Strictness::Lenient));
}

void check_user_game(const GameSpec& spec) {
  RuleFile book = read_rule_file(spec.definition, spec, rule_file::Strictness::Strict);
  if (book.both || !may_meet_two_endings(book)) return;
  const RuleGame forbidding(spec, book);
  book.both = Outcome::D;
  rule_file::refuse_double_endings(forbidding, RuleGame(spec, book));
}

}  // namespace posdb
