#include "solver/diagram/solve/step.h"

#include <algorithm>
#include <cmath>

#include "solver/diagram/store/operations.h"
#include "solver/runtime/parallel.h"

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

/// Measured on Hex and Col: a tier takes about as long as the square root of its size, but for the
/// share of its parts that are constant, as illegal ones are.
std::vector<double> Step::shares() const {
  const auto top = static_cast<std::uint64_t>(worker_.forest().scoring().top);
  std::vector<double> shares;
  double work = 0;
  for (const Span::Tier& tier : span_.tiers()) {
    std::size_t open = 0;
    for (const Span::Filling filling : tier.fillings) {
      for (std::size_t i = 0; i < count_; ++i) {
        const auto [first, second] = scores_.get(filling, i);
        open += static_cast<std::size_t>(std::max(record(first), record(second)) > top);
      }
    }
    work += shares.emplace_back(static_cast<double>(open + 1) / std::sqrt(tier.fillings.size()));
  }
  for (double& share : shares) share /= work;
  return shares;
}

std::span<Subgame> Step::parts(Scratch::Frame& frame, const Span::Tier& tier) const {
  const auto parts = frame.take<Subgame>(tier.fillings.size() * count_);
  const auto work = [&](Worker& own, std::size_t begin, std::size_t end) {
    add_moves(own, std::span(tier.fillings).subspan(begin, end - begin), tier.moves,
              parts.subspan(begin * count_, (end - begin) * count_));
  };
  // A thread that takes some fillings through all their moves needs one round, not one a move, and
  // reads the nodes that it made itself. With few fillings, each maximum is shared out instead.
  constexpr std::size_t kEnoughEach = 256;
  constexpr std::size_t kMostParts = 4096;
  const std::size_t count = tier.fillings.size();
  const std::size_t each = worker_.leads() ? count / thread_count() : 0;
  if (each > 1 && each * count_ >= kEnoughEach) {
    worker_.share(count, each / 4 + 1, kMostParts / count_ + 1, work);
  } else {
    work(worker_, 0, count);
  }
  return parts;
}

/// Left, moving first, gets the best of what there was before, and of moving second after each of
/// Left's moves. Likewise Right, after whose move Left is the one who moves first.
void Step::add_moves(Worker& worker, Fillings fillings, std::size_t moves,
                     std::span<Subgame> parts) const {
  Scratch::Frame frame(worker.scratch());
  const auto candidates = frame.take<Scores>(parts.size());
  const auto gather = [&](std::span<Scores> into, auto scores_at) {
    auto out = into.begin();
    for (const Span::Filling filling : fillings) {
      for (std::size_t i = 0; i < count_; ++i) *out++ = scores_at(filling, i);
    }
  };
  gather(parts, [&](Span::Filling filling, std::size_t i) { return scores_.get(filling, i); });
  const NodeId top = constant(worker.forest().scoring().top);
  for (std::size_t move = 0; move < moves; ++move) {
    gather(candidates, [&](Span::Filling filling, std::size_t i) {
      if (span_.is_ladder()) return best_so_far_[i];
      const auto [by_left, by_right] = span_.move(filling, move);
      return Scores{
          by_left.filling == Span::kNowhere ? mirror(top) : scores_.get(by_left.filling, i).second,
          by_right.filling == Span::kNowhere ? top : scores_.get(by_right.filling, i).first};
    });
    for (std::uint32_t tail = 0; tail < span_.tails().size(); ++tail) {
      read_after_tail(worker, fillings, move, tail, Side::Left, candidates);
      read_after_tail(worker, fillings, move, tail, Side::Right, candidates);
    }
    improve(worker, parts, candidates);
  }
}

/// A move that goes on below the span gives what its part gives once those sites are filled too.
void Step::read_after_tail(Worker& worker, Fillings fillings, std::size_t move, std::uint32_t tail,
                           Side side, std::span<Scores> candidates) const {
  const auto for_each_offer = [&](auto visit) {
    for (std::size_t at = 0; at < fillings.size(); ++at) {
      if (span_.move(fillings[at], move)[index(side)].tail != tail) continue;
      for (Scores& candidate : candidates.subspan(at * count_, count_))
        visit(side == Side::Left ? candidate.first : candidate.second);
    }
  };
  Scratch::Frame frame(worker.scratch());
  const auto ids = frame.take<NodeId>(candidates.size());
  std::size_t count = 0;
  for_each_offer([&](NodeId id) { ids[count++] = id; });
  const Score top = worker.forest().scoring().top;
  constexpr std::size_t kMost = 1024;
  if (count == 0) return;
  worker.share(count, kMost / 16, kMost, [&](Worker& own, std::size_t begin, std::size_t end) {
    read_after(own, span_.end(), span_.tails()[tail], constant(side == Side::Left ? -top : top),
               ids.subspan(begin, end - begin));
  });
  count = 0;
  for_each_offer([&](NodeId& id) { id = ids[count++]; });
}

void Step::accept(const Span::Tier& tier, std::span<const Scores> solved) {
  auto next = solved.begin();
  for (const Span::Filling filling : tier.fillings) {
    for (std::size_t i = 0; i < count_; ++i) scores_.set(filling, i, *next++);
  }
  if (!span_.is_ladder()) return;
  Scratch::Frame frame(worker_.scratch());
  const auto candidates = tier.fillings[0] == 0 ? best_so_far_ : frame.take<Scores>(count_);
  std::ranges::transform(solved, candidates.begin(), [](Scores own) {
    return Scores{own.second, own.first};
  });
  if (tier.fillings[0] != 0) improve(worker_, best_so_far_, candidates);
}

/// Lets each side take a better candidate: `first` rises to the candidate's, and `second` falls to
/// it.
void Step::improve(Worker& worker, std::span<Scores> scores,
                   std::span<const Scores> candidates) const {
  if (span_.end() == worker.forest().levels().size()) {  // They are constants, one by one in Nim.
    std::ranges::transform(scores, candidates, scores.begin(), [](Scores own, Scores candidate) {
      return Scores{higher_constant(own.first, candidate.first),
                    mirror(higher_constant(mirror(own.second), mirror(candidate.second)))};
    });
    return;
  }
  Scratch::Frame frame(worker.scratch());
  const auto as_maxima = [&](std::span<const Scores> list) {
    const auto ids = frame.take<NodeId>(2 * list.size());
    for (std::size_t i = 0; i < list.size(); ++i) {
      ids[2 * i] = list[i].first;
      ids[2 * i + 1] = mirror(list[i].second);
    }
    return ids;
  };
  const auto results = frame.take<NodeId>(2 * scores.size());
  maximum(worker, span_.end(), {as_maxima(scores), as_maxima(candidates)}, results);
  for (std::size_t i = 0; i < scores.size(); ++i)
    scores[i] = {results[2 * i], mirror(results[2 * i + 1])};
}

}  // namespace posdb::diagram
