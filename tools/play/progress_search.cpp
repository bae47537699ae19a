#include "tools/play/progress_search.h"

#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include <climits>
#include <unordered_map>

namespace posdb::play {
namespace {

class ProgressSearch {
 public:
  /// With no oracle, every move is tried, and only the end of the game is progress.
  ProgressSearch(const Rules& rules, const Oracle* oracle, Side winner)
      : rules_(rules), oracle_(oracle), winner_(winner) {}

  std::optional<Move> first_move(const Position& position) {
    const std::vector<Move>& moves = node_of(position).moves;
    for (const Move& move : moves) {
      if (rules_.final_result(after(position, move), opponent(winner_)) == Result::Loss)
        return move;
    }
    for (int more = 0; steps_ > 0 && !moves.empty(); ++more) {
      for (const Move& move : moves) {
        if (forces(position, move, more)) return move;
      }
    }
    return std::nullopt;
  }

 private:
  /// A position with the winner to move.
  struct Node {
    std::vector<Move> moves;  ///< Those that may keep the win.
    int too_few = 0;          ///< So many of the winner's moves are known not to do.
    int enough = INT_MAX;
  };

  Node& node_of(const Position& position) {
    const auto [entry, is_new] = nodes_.try_emplace(position);
    if (!is_new) return entry->second;
    for (const Move& move : rules_.moves(position, winner_)) {
      --steps_;
      if (oracle_ == nullptr ||
          oracle_->result(after(position, move), opponent(winner_)) == Result::Loss)
        entry->second.moves.push_back(move);
    }
    return entry->second;
  }

  bool is_progress(const Position& position, const Move& move) const {
    if (oracle_ == nullptr) return false;
    const std::vector<int>& weights = oracle_->game().structure().progress;
    int gain = 0;
    for (const auto [site, to] : move) gain += weights[to] - weights[position[site]];
    return gain > 0 || move.hand().has_value();
  }

  /// Whether the winner gets there with this move and at most so many more. Once the steps have run
  /// out, the answer is always no.
  bool forces(const Position& position, const Move& move, int more) {
    if (--steps_ <= 0) return false;
    if (is_progress(position, move)) return true;
    const Position next = after(position, move);
    if (const auto over = rules_.final_result(next, opponent(winner_))) return over == Result::Loss;
    return more > 0 &&
           std::ranges::all_of(rules_.moves(next, opponent(winner_)), [&](const Move& reply) {
             return is_progress(next, reply) || arrives_within(after(next, reply), more);
           });
  }

  bool arrives_within(const Position& position, int moves) {
    --steps_;
    if (const auto over = rules_.final_result(position, winner_)) return over == Result::Win;
    Node& node = node_of(position);
    if (moves <= node.too_few || moves >= node.enough) return moves >= node.enough;
    const bool arrives = std::ranges::any_of(
        node.moves, [&](const Move& move) { return forces(position, move, moves - 1); });
    (arrives ? node.enough : node.too_few) = moves;
    return arrives;
  }

  const Rules& rules_;
  const Oracle* oracle_;
  Side winner_;
  int steps_ = 1'000'000;
  std::unordered_map<Position, Node, boost::hash<Position>> nodes_;
};

}  // namespace

std::optional<Move> nearest_progress(const Oracle& oracle, const Position& position, Side mover) {
  return ProgressSearch(oracle.game().rules(), &oracle, mover).first_move(position);
}

std::optional<Move> shortest_win(const Rules& rules, const Position& position, Side mover) {
  return ProgressSearch(rules, nullptr, mover).first_move(position);
}

}  // namespace posdb::play
