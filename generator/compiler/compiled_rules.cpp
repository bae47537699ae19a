#include "generator/compiler/compiled_rules.h"

#include "generator/compiler/compiled_capture.h"
#include "generator/compiler/double_endings.h"
#include "generator/compiler/hand_sites.h"
#include "generator/compiler/history.h"
#include "generator/game/packed_rules.h"

namespace posdb::compiler {
namespace {

using rule_file::RuleFile;

/// A stone above an empty cell.
rule_file::Condition floating_stone(const RuleFile& file) {
  if (!file.has_gravity) return {};
  return {.terms = file.lattice.slid({{{0, 0, file.any_stone()}, {0, 1, just(kEmpty)}}})};
}

/// The size that all moves have, or 0.
int common_size(const RuleFile& file) {
  int size = -1;
  for (const std::vector<Move>& own : file.placements) {
    for (const Move& move : own) size = size < 0 || size == move.size() ? move.size() : 0;
  }
  return std::max(size, 0);
}

/// The states that some move changes.
States changeable_states(const RuleFile& file) {
  States states = 0;
  for (const auto& own : file.rewrites) {
    for (const rule_file::Rewrite& rewrite : own) {
      for (const rule_file::Write& write : rewrite.writes)
        states |= allowed(rewrite.needs, write.site);
    }
  }
  return states & (file.any_stone() | just(kEmpty));
}

HistoryShortcuts shortcuts_for(const RuleFile& file) {
  const std::size_t stones = file.letters.size() - 1;
  const auto has_every_move = [&](const std::vector<Move>& own) {
    return own.size() == stones * file.graph.size();
  };
  HistoryShortcuts shortcuts{
      .counts_tell = file.is_placement() || (common_size(file) == 1 &&
                                             std::ranges::all_of(file.placements, has_every_move)),
      .fewer_is_safe = true};
  for (State stone = 1; stone <= stones; ++stone) {
    shortcuts.fewer_is_safe &= triggers(file.illegal, stone, kEmpty).empty();
    for (const RuleFile::Ending& ending : file.endings)
      shortcuts.fewer_is_safe &= triggers(ending.condition, stone, kEmpty).empty();
  }
  shortcuts.any_order = shortcuts.counts_tell && shortcuts.fewer_is_safe && !file.has_gravity;
  return shortcuts;
}

template <class Boards>
class CompiledRules final : public PackedRules<Boards> {
 public:
  using Sites = typename Boards::Sites;
  using PackedRules<Boards>::legal;
  using PackedRules<Boards>::stones_to_goal;

  CompiledRules(const RuleFile& file, const Structure& structure)
      : PackedRules<Boards>(
            {file.site_kind(), std::vector<int>(file.graph.size(), std::ssize(file.letters)),
             file.hand},
            file.start, file.stuck),
        neighbours_(file.graph),
        hands_{file.graph.size(), file.hand},
        moves_{move_shapes<Boards>(file.rewrites[0]), move_shapes<Boards>(file.rewrites[1])},
        floating_(floating_stone(file), neighbours_),
        illegal_(file.illegal, neighbours_),
        both_(file.both.value_or(Outcome::Illegal)),
        full_(file.full),
        changeable_(changeable_states(file)),
        has_gravity_(file.has_gravity),
        pieces_move_(file.pieces_move),
        has_goals_(structure.lines || structure.crossing),
        is_impartial_(structure.impartial),
        may_meet_two_endings_(both_ == Outcome::Illegal && may_meet_two_endings(file)),
        move_size_(common_size(file)),
        shortcuts_(shortcuts_for(file)) {
    for (const RuleFile::Ending& ending : file.endings)
      endings_.push_back({{ending.condition, neighbours_}, ending.outcome});
    for (const rule_file::Condition& guard : file.guards) guards_.emplace_back(guard, neighbours_);
    for (const Side side : kSides) {
      if (!pieces_move_) removals_[index(side)] = move_shapes<Boards>(removals(file, side));
      if (!file.captures.empty()) captures_.emplace_back(file, side, neighbours_);
    }
  }

  Boards pack(const Position& position) const override {
    Boards boards = Boards::of(std::span(position).first(hands_.cells));
    if (hands_.hand > 0) hands_.fill(boards, hands_of(position));
    return boards;
  }

  Boards after(const Boards& boards, const Move& move) const override {
    Boards next = boards.after(move);
    if (const std::optional<Side> side = move.hand()) hands_.take_one(next, *side);
    return next;
  }

  bool legal(const Boards& boards) const override {
    return !floating_.holds(boards) && !illegal_.holds(boards) &&
           (both_ != Outcome::Illegal || endings_.size() < 2 ||
            ending_met(boards) != Outcome::Illegal);
  }

  std::optional<Outcome> verdict(const Boards& boards) const override {
    if (const std::optional<Outcome> outcome = ending_met(boards)) return outcome;
    return boards.occupied().includes(neighbours_.board()) ? full_ : std::nullopt;
  }

  bool can_move(const Boards& boards, Side side) const override {
    if (has_longer_turns())
      return any_turn(boards, side, [](const Move& /*move*/) { return true; });
    return any_move(boards, side,
                    [](const MoveShape<Boards>& /*shape*/, int /*anchor*/) { return true; });
  }

  void add_moves(const Boards& boards, Side side, std::vector<Move>& moves) const override {
    moves.reserve(moves.size() + changeable(boards).size());
    if (has_longer_turns()) {
      any_turn(boards, side, [&](const Move& move) {
        moves.push_back(move);
        return false;
      });
      return;
    }
    any_move(boards, side, [&](const MoveShape<Boards>& shape, int anchor) {
      moves.push_back(shape.at(anchor, boards));
      return false;
    });
  }

  std::vector<Move> placements(Side side) const override {
    std::vector<Move> all;
    for (const MoveShape<Boards>& shape : moves_[index(side)]) {
      if (pieces_move_) break;
      for (const int anchor : shape.fits.anchors) all.push_back(shape.fixed.shifted(anchor));
    }
    std::ranges::sort(all);
    return all;
  }

  Sites changeable(const Boards& boards) const override {
    return boards.sites_in(changeable_) & neighbours_.board();
  }

  Sites region(const Boards& boards, int site) const override {
    if (has_gravity_ || !guards_.empty()) return neighbours_.board();
    const Sites open = changeable(boards);
    Sites region = Sites::only(site);
    for (Sites before; region != before;) {
      const Sites fresh = (region - before) & open;
      before = region;
      region |= illegal_.reach(fresh, open, boards);
      for (const auto& own : moves_) {
        for (const MoveShape<Boards>& shape : own) {
          if (shape.fits.literals.size() > 1) region |= shape.fits.reach(fresh, open, boards);
        }
      }
    }
    return region;
  }

  bool is_open(const Position& root, int site) const override {
    return pieces_move_ || root[site] == kEmpty;
  }

  int states_from(const Position& root, int site) const override {
    return site < hands_.cells ? this->encoder().states(site) : root[site] + 1;
  }

  int stones_to_goal(const Boards& boards, Side side) const override {
    return has_goals_ ? endings_[index(side)].condition.stones_missing(boards) : 0;
  }

  Side likely_turn(const Position& position) const override {
    if (is_impartial_ || pieces_move_) return Side::Left;
    const Boards boards = Boards::of(position);
    if (is_sided()) return lead(boards) > 0 ? Side::Right : Side::Left;
    return kSides[boards.occupied().size() / std::max(1, move_size_) % 2];
  }

  std::optional<Side> turn(const Position& position) const override {
    if (pieces_move_) return position == this->start() ? std::optional(Side::Left) : std::nullopt;
    if (is_impartial_ || move_size_ > 0) return likely_turn(position);
    const Boards boards = Boards::of(position);
    if (!follows(boards, Side::Left)) return Side::Left;
    return follows(boards, Side::Right) ? std::nullopt : std::optional(Side::Right);
  }

  bool reachable(const Position& position) const override {
    assert(!pieces_move_);
    const Boards boards = Boards::of(position);
    // Most arrangements fail by their counts, so those come first.
    if (is_sided() && lead(boards) != 0 && lead(boards) != 1) return false;
    if (!legal(boards)) return false;
    if (shortcuts_.counts_tell) return follows(boards, kSides[1 - boards.occupied().size() % 2]);
    return follows(boards, Side::Right) || follows(boards, Side::Left);
  }

 private:
  struct Ending {
    CompiledCondition<Boards> condition;
    Outcome outcome;
  };

  bool is_sided() const { return this->encoder().kind() == SiteKind::Cell; }
  static int lead(const Boards& boards) {
    return boards.planes[0].size() - boards.planes[1].size();
  }

  std::optional<Outcome> ending_met(const Boards& boards) const {
    std::optional<Outcome> found;
    for (const auto& [condition, outcome] : endings_) {
      if (condition.holds(boards)) found = found ? both_ : outcome;
    }
    return found;
  }

  Sites anchors_of(const MoveShape<Boards>& shape, const Boards& boards) const {
    const Sites anchors = shape.fits.matches(boards);
    const int guard = shape.rewrite.guard;
    return guard == rule_file::Rewrite::kAlways || anchors.empty() || guards_[guard].holds(boards)
               ? anchors
               : Sites{};
  }

  /// Whether a move may also take from a hand, or end with a capture.
  bool has_longer_turns() const { return hands_.hand > 0 || !captures_.empty(); }

  /// Offers each whole move of such a game to `accept`, until it takes one.
  template <class Accept>
  bool any_turn(const Boards& boards, Side side, Accept accept) const {
    const auto offer = [&](const Move& move) {
      return allows(after(boards, move)) && accept(move);
    };
    for (const MoveShape<Boards>& shape : moves_[index(side)]) {
      const Sites anchors = anchors_of(shape, boards);
      if (anchors.empty()) continue;
      const bool draws = hands_.hand > 0 && stones_added(shape.rewrite, stone(side)) > 0;
      if (draws && hands_.is_empty(boards, side)) continue;
      const std::optional<int> arrival =
          captures_.empty() ? std::nullopt : arrival_of(shape.rewrite, stone(side));
      for (const int anchor : anchors) {
        Move move = shape.at(anchor, boards);
        if (draws) move.take_from_hand(side);
        if (!arrival || !captures_[index(side)].follows(boards.after(move), anchor + *arrival)) {
          if (offer(move)) return true;
          continue;
        }
        for (const int victim : captures_[index(side)].victims(boards)) {
          if (offer(move.capturing(victim))) return true;
        }
      }
    }
    return false;
  }

  /// Offers each move to `accept`, as a shape and an anchor, until it takes one.
  template <class Accept>
  bool any_move(const Boards& boards, Side side, Accept accept) const {
    // One pass finds all the single stones that a pattern bans. Other moves have to be tried.
    const bool may_float = has_gravity_ && pieces_move_;
    const bool has_only_terms = !may_meet_two_endings_ && !may_float && illegal_.is_terms();
    for (const MoveShape<Boards>& shape : moves_[index(side)]) {
      Sites anchors = anchors_of(shape, boards);
      if (anchors.empty()) continue;
      const bool is_settled = has_only_terms && (shape.fixed.is_single() || illegal_.is_never());
      if (is_settled) anchors = anchors - illegal_.completed_by(shape.fixed.to(), boards);
      for (const int anchor : anchors) {
        if ((is_settled || allows(boards.after(shape.at(anchor, boards)))) && accept(shape, anchor))
          return true;
      }
    }
    return false;
  }

  /// Whether a move that fits may lead here.
  bool allows(const Boards& next) const {
    return !illegal_.holds(next) && !(pieces_move_ && floating_.holds(next)) &&
           !(may_meet_two_endings_ && ending_met(next) == Outcome::Illegal);
  }

  bool follows(const Boards& boards, Side last) const {
    const auto is_playable = [&](const Boards& earlier) {
      return !illegal_.holds(earlier) && !verdict(earlier);
    };
    return History<Boards, decltype(is_playable)>(removals_, shortcuts_, is_playable)
        .leads_to(boards, last);
  }

  Neighbours<Sites> neighbours_;
  HandSites hands_;
  std::vector<CompiledCapture<Boards>> captures_;
  std::array<std::vector<MoveShape<Boards>>, 2> moves_;
  std::array<std::vector<MoveShape<Boards>>, 2> removals_;
  std::vector<CompiledCondition<Boards>> guards_;
  CompiledCondition<Boards> floating_;
  CompiledCondition<Boards> illegal_;
  std::vector<Ending> endings_;
  Outcome both_;
  std::optional<Outcome> full_;
  States changeable_;
  bool has_gravity_;
  bool pieces_move_;
  bool has_goals_;  ///< Whether the endings are Left's goal and Right's, and nothing else.
  bool is_impartial_;
  bool may_meet_two_endings_;
  int move_size_;
  HistoryShortcuts shortcuts_;
};

}  // namespace

std::shared_ptr<const Rules> compile_rules(const RuleFile& file, const Structure& structure) {
  const int sites = HandSites{file.graph.size(), file.hand}.sites();
  const int states = static_cast<int>(file.letters.size());
  if (SmallBoards::fits(sites, states))
    return std::make_shared<CompiledRules<SmallBoards>>(file, structure);
  if (MediumBoards::fits(sites, states))
    return std::make_shared<CompiledRules<MediumBoards>>(file, structure);
  return std::make_shared<CompiledRules<LargeBoards>>(file, structure);
}

}  // namespace posdb::compiler
