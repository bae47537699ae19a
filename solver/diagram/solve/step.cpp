#include "solver/diagram/solve/step.h"

#include <algorithm>
#include <cstring>

#include "solver/diagram/store/operations.h"

namespace posdb::diagram {

void ByFilling::split(const Forest& forest, std::span<const Scores> wholes) {
  for (std::size_t i = 0; i < count_; ++i) set(0, i, wholes[i]);
  for (std::size_t level = span_.first(), count = 2 * count_; level < span_.end();
       count *= forest.levels()[level++].states)
    forest.split(level, ids_, count);
}

void ByFilling::join(Worker& worker, std::span<Scores> wholes) {
  for (std::size_t level = span_.end(), count = ids_.size(); level-- > span_.first();)
    diagram::join(worker, level, ids_, count /= worker.forest().levels()[level].states);
  for (std::size_t i = 0; i < count_; ++i) wholes[i] = get(0, i);
}

Step::Step(Worker& worker, Scratch::Frame& frame, const Span& span,
           std::span<const Subgame> subgames)
    : worker_(worker),
      span_(span),
      count_(subgames.size()),
      scores_(frame, span, count_),
      best_so_far_(frame.take<Scores>(span.is_ladder() ? count_ : 0)) {
  scores_.split(worker.forest(), subgames);
}

/// Left, moving first, gets the best of what there was before, and of moving second after each of
/// Left's moves. Likewise Right, after whose move Left is the one who moves first.
std::span<Subgame> Step::parts(Scratch::Frame& frame, const Span::Tier& tier) const {
  const auto parts = frame.take<Subgame>(tier.fillings.size() * count_);
  const auto offers = frame.take<Scores>(parts.size());
  const auto gather = [&](std::span<Scores> into, auto scores_at) {
    auto out = into.begin();
    for (const Span::Filling filling : tier.fillings) {
      for (std::size_t i = 0; i < count_; ++i) *out++ = scores_at(filling, i);
    }
  };
  gather(parts, [&](Span::Filling filling, std::size_t i) { return scores_.get(filling, i); });
  for (std::size_t move = 0; move < span_.moves(tier.fillings[0]).size(); ++move) {
    gather(offers, [&](Span::Filling filling, std::size_t i) {
      const auto [by_left, by_right] = span_.moves(filling)[move];
      return span_.is_ladder()
                 ? best_so_far_[i]
                 : Scores{scores_.get(by_left, i).second, scores_.get(by_right, i).first};
    });
    improve(parts, offers);
  }
  return parts;
}

void Step::accept(const Span::Tier& tier, std::span<const Scores> solved) {
  auto next = solved.begin();
  for (const Span::Filling filling : tier.fillings) {
    for (std::size_t i = 0; i < count_; ++i) scores_.set(filling, i, *next++);
  }
  if (!span_.is_ladder()) return;
  Scratch::Frame frame(worker_.scratch());
  const auto offers = tier.fillings[0] == 0 ? best_so_far_ : frame.take<Scores>(count_);
  std::ranges::transform(solved, offers.begin(), [](Scores own) {
    return Scores{own.second, own.first};
  });
  if (tier.fillings[0] != 0) improve(best_so_far_, offers);
}

/// Lets each side take a better offer: `first` rises to the offer's, and `second` falls to it.
void Step::improve(std::span<Scores> scores, std::span<const Scores> offers) const {
  Scratch::Frame frame(worker_.scratch());
  const auto operands = frame.take<Operands>(2 * scores.size());
  const auto results = frame.take<NodeId>(operands.size());
  for (std::size_t i = 0; i < scores.size(); ++i) {
    operands[2 * i] = {scores[i].first, offers[i].first};
    operands[2 * i + 1] = {mirror(scores[i].second), mirror(offers[i].second)};
  }
  maximum(worker_, span_.end(), operands, results);
  for (std::size_t i = 0; i < scores.size(); ++i)
    scores[i] = {results[2 * i], mirror(results[2 * i + 1])};
}

}  // namespace posdb::diagram
