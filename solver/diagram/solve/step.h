#pragma once

#include <span>

#include "solver/diagram/solve/span.h"
#include "solver/diagram/store/worker_pool.h"

namespace posdb::diagram {

/// The sites from some level down, with the best that each side, moving first, can get by an ending
/// or by a move on an earlier site. Solving it adds the moves on its own sites.
using Subgame = Scores;

/// The solution of a subgame that has no site left.
inline Scores settle(const Scoring& scoring, Subgame subgame) {
  return {constant(scoring.by_option(score(subgame.first))),
          constant(scoring.by_option(score(subgame.second)))};
}

/// Scores for each filling of a span, and for each of a batch.
class ByFilling {
 public:
  /// The content is arbitrary, and lasts as long as the frame.
  ByFilling(Scratch::Frame& frame, const Span& span, std::size_t count)
      : span_(span), count_(count), ids_(frame.take<NodeId>(2 * count * span.fillings())) {}

  Scores get(std::size_t filling, std::size_t i) const {
    return {ids_[at(filling, i)], ids_[at(filling, i) + 1]};
  }
  void set(std::size_t filling, std::size_t i, Scores scores) {
    ids_[at(filling, i)] = scores.first;
    ids_[at(filling, i) + 1] = scores.second;
  }
  std::span<NodeId> ids() const { return ids_; }

  /// Takes what is left of each of `wholes` once the span is filled.
  void split(const Forest& forest, std::span<const Scores> wholes);
  /// The reverse. It uses up the content.
  void join(Worker& worker, std::span<Scores> wholes);

 private:
  std::size_t at(std::size_t filling, std::size_t i) const { return 2 * (filling * count_ + i); }

  const Span& span_;
  std::size_t count_;
  std::span<NodeId> ids_;
};

/// The retrograde step, for a batch of subgames. Each way of filling a span leaves a *part*: a
/// smaller subgame, which also has the moves on the span. Take the tiers in order.
class Step {
 public:
  /// It lasts as long as the frame.
  Step(Worker& worker, Scratch::Frame& frame, const Span& span, std::span<const Subgame> subgames);

  /// A guess at each tier's share of the work. Ask before taking any.
  std::vector<double> shares() const;

  /// By filling, and then in the order of the subgames.
  std::span<Subgame> parts(Scratch::Frame& frame, const Span::Tier& tier) const;
  /// Takes their solutions.
  void accept(const Span::Tier& tier, std::span<const Scores> solved);

  /// The solutions of the parts that were accepted; and for the others, the subgames so filled.
  ByFilling& scores() { return scores_; }

 private:
  using Fillings = std::span<const Span::Filling>;

  void add_moves(Worker& worker, Fillings fillings, std::size_t moves,
                 std::span<Subgame> parts) const;
  void read_after_tail(Worker& worker, Fillings fillings, std::size_t move, std::uint32_t tail,
                       Side side, std::span<Scores> candidates) const;
  void improve(Worker& worker, std::span<Scores> scores, std::span<const Scores> candidates) const;

  Worker& worker_;
  const Span& span_;
  std::size_t count_;
  ByFilling scores_;
  std::span<Scores> best_so_far_;  ///< On a ladder: what the sizes that were accepted offer.
};

}  // namespace posdb::diagram
