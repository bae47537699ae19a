#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "generator/encoding/encoder.h"
#include "generator/game/game_spec.h"
#include "generator/game/offers.h"
#include "generator/game/position_set.h"
#include "generator/graph/hypergraph.h"

namespace posdb {

/// The rules of a game, told twice: for one position on bitboards, and for all positions as
/// formulas. Tests hold the two against each other. Immutable, so threads may share one.
class Game : public std::enable_shared_from_this<Game> {
 public:
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;
  virtual ~Game() = default;

  const GameSpec& spec() const { return spec_; }
  const Encoder& encoder() const { return *encoder_; }
  int sites() const { return encoder_->sites(); }
  SiteKind kind() const { return encoder_->kind(); }
  virtual bool impartial() const { return kind() != SiteKind::Cell; }

  /// The empty board, or the full heaps.
  Position start() const;

  /// Throws InputError unless `position` gives each site a state that it can take.
  void check(const Position& position) const;

  /// Whose turn it is if Left began: Right if Left has more stones; if impartial, Left. It is
  /// nothing if play can reach the position with either side to move.
  virtual std::optional<Side> turn(const Position& position) const { return likely_turn(position); }
  /// The same, but it throws InputError in place of giving nothing.
  Side side_to_move(const Position& position) const;
  /// A quick guess at that, by the number of stones.
  virtual Side likely_turn(const Position& position) const;

  /// Whether alternate play from the start, Left first and stopping at the end, can lead here.
  virtual bool reachable(const Position& position) const;

  virtual bool legal(const Bitboards& boards) const = 0;
  /// False promises that every arrangement is legal, which saves an engine some work.
  virtual bool can_be_illegal() const { return true; }

  /// False promises that no game is drawn, which halves a search.
  virtual bool can_be_drawn() const { return true; }
  /// The class of a legal position in which play is over.
  virtual std::optional<Outcome> ending(const Bitboards& boards) const;

  /// The moves of `side` in a legal position, in site order. None once play is over.
  virtual std::vector<Move> moves(const Bitboards& boards, Side side) const = 0;

  /// What a player gets who has no move while play is not over.
  virtual Result stuck() const { return spec_.misere ? Result::Win : Result::Loss; }

  /// Unless the sites are heaps: every move that `side` has in some position, by first site.
  virtual std::vector<Move> repertoire(Side side) const {
    return placements(CellSet::first(sites()), kind() == SiteKind::Cell ? stone(side) : kLeft);
  }

  virtual Endings endings(SetAlgebra& sets) const = 0;
  /// Whether `endings` says where play is `over`.
  virtual bool stops_at_end() const { return false; }

  /// The order of sites that keeps a decision diagram small. It depends on the game alone.
  virtual std::vector<int> site_order() const = 0;

  /// Where a site goes when the players change places. The game is the same afterwards. Sites that
  /// change places stand side by side in site_order.
  virtual int mirror_site(int site) const { return site; }

  /// Whether play from `root` can still change a site.
  bool is_open(const Position& root, int site) const {
    return kind() == SiteKind::Heap || root[site] == kEmpty;
  }

  /// Those sites, in rising order.
  std::vector<int> open_sites(const Position& root) const;

  /// What `mover` gets if play is over for them: by the ending, or for want of a move.
  std::optional<Result> final_result(const Bitboards& boards, Side mover) const;

  /// How many states an open site can take in play from `root`.
  int states_from(const Position& root, int site) const {
    return kind() == SiteKind::Heap ? root[site] + 1 : encoder_->states(site);
  }

  /// Visits the legal positions among arrangements `begin` to `end` - 1 of a tier.
  void enumerate(int stones, std::uint64_t begin, std::uint64_t end,
                 const Encoder::Visitor& visit) const;

  // What a game offers beyond its rules. Each is absent unless the game declares it.

  virtual Geometry geometry() const { return {.links = Graph(sites())}; }
  /// A line to print under the board.
  virtual std::string legend() const { return ""; }
  virtual Wording wording() const { return {}; }
  /// The rule that an illegal position breaks.
  virtual Reason why_illegal(const Position& /*position*/) const { return {}; }
  /// What has ended play in a legal position, such as a line; nothing if only moves are wanting.
  virtual Reason why_over(const Position& /*position*/) const { return {}; }
  /// How each state of a cell is written.
  virtual std::string_view letters() const { return kind() == SiteKind::Cell ? ".XO" : ".X"; }
  /// Letters that users also write for Left, Right and an empty cell.
  virtual std::string_view other_alphabet() const { return ""; }
  /// Positions with the same key are the same game.
  virtual std::vector<int> symmetry_key(const Position& position) const {
    return {position.begin(), position.end()};
  }
  /// If players take any empty cell until one holds a line: the lines. The frontier engine needs
  /// them.
  virtual const Hypergraph* winning_lines() const { return nullptr; }
  /// Whether a stone has to rest on the last row, or on another. A move may then be a column.
  virtual bool has_gravity() const { return false; }
  /// As `winning_lines`, for a game that differs only by gravity.
  virtual const Hypergraph* falling_lines() const { return nullptr; }
  /// It gives the search virtual connections, and dead and captured cells.
  virtual std::optional<Crossing> crossing() const { return std::nullopt; }
  /// Whether who cannot move loses, in normal play, and nothing else ends it. It gives positions
  /// their values, and either of the next two makes that quick.
  virtual bool last_move_wins() const { return false; }
  virtual const Conflicts* conflicts() const { return nullptr; }
  virtual std::optional<int> nimber(const Position& /*position*/) const { return std::nullopt; }
  /// Sets of sites, such that all that a move depends on lies within those that it touches.
  /// Where they share no empty site, a position is a sum.
  virtual std::vector<CellSet> scopes(const Position& /*position*/) const {
    return {CellSet::first(sites())};
  }
  /// Where a game has a goal: how many more stones `side` needs for it, if the other never moved.
  virtual int stones_to_goal(const Bitboards& /*boards*/, Side /*side*/) const { return 0; }
  /// Whether it is played with the swap rule too.
  virtual bool allows_swap() const { return false; }

 protected:
  Game(GameSpec spec, std::unique_ptr<const Encoder> encoder)
      : spec_(std::move(spec)), encoder_(std::move(encoder)) {}
  Game(const GameSpec& spec, SiteKind kind)
      : Game(spec, make_cell_encoder(kind, static_cast<int>(spec.names.size()))) {}

  /// A move onto each of `cells`.
  static std::vector<Move> placements(const CellSet& cells, State stone);

 private:
  GameSpec spec_;
  std::unique_ptr<const Encoder> encoder_;
};

using GamePtr = std::shared_ptr<const Game>;

}  // namespace posdb
