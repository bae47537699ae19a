#pragma once

#include <array>
#include <bit>

#include "solver/runtime/vectorised.h"
#include "solver/search/alpha_beta/bounds_table.h"
#include "solver/search/alpha_beta/columns.h"
#include "solver/search/alpha_beta/connect_four.h"

namespace posdb::search {

/// What AlphaBeta knows of Connect Four. Scores are those of generator/game/score.h. All the
/// options of a position are weighed at once, each in a lane of a vector.
class ConnectFour {
 public:
  using Word = Columns::Word;
  static constexpr int kMostMoves = 12;

  /// The side to move cannot win at once.
  struct Node {
    Word own;
    Word occupied;
    Word their_wins;  ///< The empty cells that would complete a line for the other side.
    Word moves;       ///< Those that do not lose at once.
    Word key;
    Bounds bounds;
    int empty;
  };

  ConnectFour(Board board, ConnectFourRules rules)
      : board_(board),
        cells_(board),
        unless_claim_even_(only_if(!rules.claim_even, kAll)),
        unless_mirror_(only_if(!rules.mirror, kAll)),
        if_dead_stones_(only_if(rules.dead_stones, kAll)) {
    for (int i = 0; i < board.columns; ++i)  // From the middle outwards.
      columns_[i] = cells_.column(board.columns / 2 + (i % 2 == 0 ? i / 2 : -(i + 1) / 2));
  }

  Node node_of(const Position& position, Side mover) const {
    Node node{.empty = board_.cells()};
    for (int cell = 0; cell < board_.cells(); ++cell) {
      if (position[cell] == kEmpty) continue;
      const Word here = cells_.bit(board_.x(cell), board_.y(cell));
      node.occupied |= here;
      node.own |= only_if(position[cell] == stone(mover), here);
      --node.empty;
    }
    node.key = key_of(node.own, node.occupied);
    node.their_wins = their_wins(node.own, node.occupied);
    node.moves = safe_moves(node.occupied, node.their_wins);
    node.bounds = bounds_of(node, claim_even(node.own, node.occupied, node.their_wins, node.empty));
    return node;
  }

  /// For any position that is not over.
  bool wins_at_once(const Node& node) const {
    return (cells_.wins(node.own) & cells_.playable(node.occupied)) != 0;
  }

  int cell_of(Word bit) const {
    const int stride = board_.rows + 1;
    return board_.cell(std::countr_zero(bit) / stride,
                       board_.rows - 1 - std::countr_zero(bit) % stride);
  }

  int key_bits() const { return board_.columns * (board_.rows + 1); }
  static std::uint64_t key(const Node& node) { return node.key; }
  static Bounds bounds(const Node& node) { return node.bounds; }
  static bool is_large(const Node& node) { return node.empty > kMostEmptyIfSmall; }

  template <class Fetch>
  int expand(const Node& node, Node* options, Fetch fetch) const {
    int count = 0;
    widely_vectorised([&] {
      const Word own = node.own ^ node.occupied;  // In the options, the other side is to move.
      Lanes<Word> occupied;
      Lanes<Word> keys;
      each_lane([&](int i) {
        occupied[i] = node.occupied | (node.moves & columns_[i]);
        keys[i] = key_of(own, occupied[i]);
      });
      unsigned open = 0;
      for (int i = 0; i < board_.columns; ++i)
        open |= static_cast<unsigned>((node.moves & columns_[i]) != 0) << i;
      for (unsigned rest = open; rest != 0; rest &= rest - 1)
        fetch(keys[std::countr_zero(rest)], node.empty - 1 > kMostEmptyIfSmall);

      Lanes<Word> threats;
      Lanes<Word> moves;
      Lanes<Word> cut_off;
      Lanes<Word> ranks;
      const Word spoilers = cells_.wins(node.own) >> 1;
      each_lane([&](int i) {
        threats[i] = their_wins(own, occupied[i]);
        moves[i] = safe_moves(occupied[i], threats[i]);
        cut_off[i] = claim_even(own, occupied[i], threats[i], node.empty - 1);
      });
      // Those first that leave the most threats, but for any just above one of the other side's. A
      // move just below one's own threat lets it be blocked.
      each_lane([&](int i) {
        const Word move = occupied[i] ^ node.occupied;
        const Word merit = std::popcount(threats[i] & ~(node.their_wins << 1)) +
                           only_if((move & spoilers) == 0, 2);
        ranks[i] = only_if(move != 0, (merit + 1) * occupied.size() - i);
      });
      for (unsigned rest = open; rest != 0; rest &= rest - 1, ++count) {
        const int i = std::countr_zero(rest);
        Word place = 0;
        each_lane([&](int other) { place += static_cast<Word>(ranks[other] > ranks[i]); });
        Node& option = options[place];
        option = {own, occupied[i], threats[i], moves[i], keys[i], {}, node.empty - 1};
        option.bounds = bounds_of(option, cut_off[i]);
      }
    });
    return count;
  }

 private:
  static constexpr Word kAll = ~Word{0};
  static constexpr int kMostEmptyIfSmall = 18;
  static constexpr int kLanes = 8;
  template <class Item>
  using Lanes = std::array<Item, 2 * std::size_t{kLanes}>;

  template <class Body>
  void each_lane(Body body) const {
    for (int first = 0; first < board_.columns; first += kLanes) {
#pragma GCC unroll 1
      for (int i = 0; i < kLanes; ++i) body(first + i);
    }
  }

  Word their_wins(Word own, Word occupied) const {
    return cells_.wins(own ^ occupied) & cells_.all() & ~occupied;
  }

  Word safe_moves(Word occupied, Word their_wins) const {
    const Word open = cells_.playable(occupied);
    const Word forced = open & their_wins;
    return only_if((forced & (forced - 1)) == 0,
                   (forced | only_if(forced == 0, open)) & ~(their_wins >> 1));
  }

  /// A stone is dead if it is in no line that its side can still complete. The key gives the
  /// other side's dead stones to the mover, where they would be dead too.
  Word key_of(Word own, Word occupied) const {
    const Word empty = cells_.all() & ~occupied;
    const auto live = [&](Word stones) {
      const auto along = [&](Word step) {
        return Columns::cover(
            Columns::lines(stones | empty, step) & ~Columns::lines(occupied, step), step);
      };
      return along(1) | cells_.across(along);
    };
    const Word dead = (own ^ occupied) & ~live(own ^ occupied) & if_dead_stones_;
    // In a column, the sum tells both the height and whose stones they are.
    const Word key = (own | (dead & ~live(own | dead))) + occupied;
    return std::min(key, cells_.mirrored(key) | unless_mirror_);
  }

  /// Allis's claimeven. With an even number of cells left, the other side can answer each move in
  /// its column, and so claim every second cell from the top, but for those that can be played now.
  /// With an odd number, it can if it has a threat that cuts an odd number off one column.
  ///
  /// Gives all bits if the mover may still win then. Otherwise it gives a bit for each cell that is
  /// sure to be empty before the other side's winning move, and none if that side has no win.
  Word claim_even(Word own, Word occupied, Word their_wins, int empty_cells) const {
    const Word empty = cells_.all() & ~occupied;
    const Word later = empty & ~cells_.playable(occupied);
    const Word if_odd = only_if(empty_cells % 2 != 0, kAll);
    const Word odd_threats = if_odd & their_wins & later & ~cells_.second_cells();
    const Word claimed =
        only_if((~if_odd | odd_threats) != 0,
                later & (cells_.second_cells() ^ cells_.columns_of(odd_threats & -odd_threats)));
    const Word theirs = (own ^ occupied) | claimed;
    const Word reached = cells_.below(their_wins & claimed);
    const Word ours = (own | (empty & ~claimed)) & reached;
    // A line comes too late if it lies above one of theirs.
    const Word hopes = Columns::lines(ours, 1) | cells_.across([&](Word step) {
      return Columns::lines(ours, step) & cells_.below(Columns::lines(theirs, step));
    });
    const Word cut_off = empty & ~reached;
    return only_if((hopes | unless_claim_even_) != 0, kAll) | cut_off |
           only_if(cut_off == 0, static_cast<Word>(cells_.lines(theirs) != 0));
  }

  static Bounds bounds_of(const Node& node, Word cut_off) {
    if (node.moves == 0) return {-node.empty / 2, -node.empty / 2};
    if (node.empty <= 2) return {0, 0};
    return {-(node.empty - 2) / 2,
            cut_off == kAll ? (node.empty - 1) / 2 : -(std::popcount(cut_off) + 1) / 2};
  }

  Board board_;
  Columns cells_;
  // The rules that tests switch off, as masks.
  Word unless_claim_even_;
  Word unless_mirror_;
  Word if_dead_stones_;
  Lanes<Word> columns_{};
};

}  // namespace posdb::search
