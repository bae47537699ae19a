#include "solver/diagram/solve/retrograde.h"

#include "solver/diagram/store/distinct.h"

namespace posdb::diagram {

/// Left, moving first on an empty cell, gets what moving second gives once the stone is there;
/// and Right likewise. So the parts are solved from the fullest to the emptiest.
void Retrograde::play_cells(std::size_t level, std::span<Pair> parts) {
  const Level& cells = levels_[level];
  const std::size_t count = parts.size() / cells.states;
  Scratch::Frame frame(operations_.scratch());
  const auto play = [&](std::size_t first_state, std::size_t states) {
    const auto jobs = parts.subspan(first_state * count, states * count);
    for (std::size_t move = 0; move < cells.moves(first_state); ++move) {
      const auto offers = frame.take<Pair>(jobs.size());
      for (std::size_t state = 0; state < states; ++state) {
        const auto [left, right] = cells.step(first_state + state, move);
        for (std::size_t i = 0; i < count; ++i)
          offers[state * count + i] = {parts[left * count + i].second,
                                       parts[right * count + i].first};
      }
      operations_.count_move(offers);
      operations_.improve(jobs, offers);
    }
    solve(level + 1, jobs);
  };
  play(1, cells.is_pair() ? 4 : 2);
  if (cells.is_pair()) play(5, 4);
  play(0, 1);
}

/// Either player may move to any lower rank, so the offers add up on the way from the lowest.
void Retrograde::play_heap(std::size_t level, std::span<Pair> parts) {
  const std::size_t ranks = levels_[level].states;
  const std::size_t count = parts.size() / ranks;
  Scratch::Frame frame(operations_.scratch());
  const auto offers = frame.take<Pair>(count);
  const auto offer = frame.take<Pair>(count);
  for (std::size_t rank = 0; rank < ranks; ++rank) {
    const auto part = parts.subspan(levels_[level].state_of_rank(rank) * count, count);
    if (rank > 0) operations_.improve(part, offers);
    solve(level + 1, part);
    if (rank + 1 == ranks) break;
    for (std::size_t i = 0; i < count; ++i) {
      (rank == 0 ? offers : offer)[i] = {part[i].second, part[i].first};
    }
    operations_.count_move(rank == 0 ? offers : offer);
    if (rank > 0) operations_.improve(offers, offer);
  }
}

/// Splits the jobs by the state of their first site, plays that site, and joins the parts again.
void Retrograde::solve_by_parts(std::size_t level, std::span<Pair> jobs) {
  const Forest& forest = operations_.forest();
  const std::size_t states = levels_[level].states;
  Scratch::Frame frame(operations_.scratch());
  const auto parts = frame.take<Pair>(states * jobs.size());
  forest.with_shape([&](auto shape) {
    pipeline(
        jobs.size(), [&](std::size_t i) { forest.prefetch(jobs[i]); },
        [&](std::size_t i) {
          for (std::size_t state = 0; state < states; ++state) {
            parts[state * jobs.size() + i] = forest.child(shape, jobs[i], state);
          }
        });
  });
  if (levels_[level].kind == SiteKind::Cell) {
    play_cells(level, parts);
  } else {
    play_heap(level, parts);
  }
  operations_.join(parts, states, jobs);
}

/// Answers from the memo, and fills it with the rest. Two threads that meet the same job at the
/// same time both solve it, to the same result: that is rare, and so no thread ever waits.
void Retrograde::solve_distinct(std::size_t level, std::span<Pair> jobs) {
  Scratch::Frame frame(operations_.scratch());
  const auto keys = frame.take<JobMemo::Key>(jobs.size());
  const auto askers = frame.take<std::uint32_t>(jobs.size());
  const auto open = frame.take<Pair>(jobs.size());
  std::size_t count = 0;
  const RecordTable& table = memo_.table();
  const auto locate = [&](std::size_t i) {
    keys[i] = {level, jobs[i]};
    table.prefetch_slot(keys[i].hash);
  };
  pipeline(
      jobs.size(), locate, [&](std::size_t i) { table.prefetch_record(keys[i].hash); },
      [&](std::size_t i) {
        if (const std::optional<Pair> solved = memo_.find(keys[i])) {
          jobs[i] = *solved;
        } else {
          askers[count] = static_cast<std::uint32_t>(i);
          open[count++] = jobs[i];
        }
      });
  if (count == 0) return;

  solve_by_parts(level, open.first(count));
  pipeline(
      count, [&](std::size_t i) { table.prefetch_slot(keys[askers[i]].hash); },
      [&](std::size_t i) {
        jobs[askers[i]] = open[i];
        memo_.insert(keys[askers[i]], open[i], cursor_);
      });
}

/// Passes on one of each job, counting a job and its mirror as one.
void Retrograde::solve(std::size_t level, std::span<Pair> jobs) {
  if (level == levels_.size() || jobs.empty()) return;
  operations_.control().check();
  constexpr std::size_t kMostParts = 24'576;
  const std::size_t most = kMostParts / operations_.forest().width() + 1;
  static_assert(kMostParts < DistinctPairs::kMost);
  for (; jobs.size() > most; jobs = jobs.subspan(most)) solve(level, jobs.first(most));

  Scratch::Frame frame(operations_.scratch());
  DistinctPairs distinct(frame, jobs.size());
  const auto places = frame.take<std::uint32_t>(jobs.size());
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    places[i] = distinct.add(canonical(jobs[i]));
  }
  solve_distinct(level, distinct.pairs());
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    const Pair solved = distinct.pairs()[places[i]];
    jobs[i] = canonical(jobs[i]) == jobs[i] ? solved : mirror(solved);
  }
}

}  // namespace posdb::diagram
