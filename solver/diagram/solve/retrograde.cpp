#include "solver/diagram/solve/retrograde.h"

#include "solver/diagram/store/distinct.h"

namespace posdb::diagram {

/// Left, moving first on an empty cell, gets what moving second gives once the stone is there;
/// and Right likewise. So the parts are solved from the fullest to the emptiest.
void Retrograde::play_cells(std::size_t level, std::span<Scores> parts) {
  const Level& cells = levels_[level];
  const std::size_t count = parts.size() / cells.states;
  Scratch::Frame frame(operations_.scratch());
  const auto play = [&](std::size_t first_state, std::size_t states) {
    const auto subgames = parts.subspan(first_state * count, states * count);
    for (std::size_t move = 0; move < cells.moves(first_state); ++move) {
      const auto offers = frame.take<Scores>(subgames.size());
      for (std::size_t state = 0; state < states; ++state) {
        const auto [left, right] = cells.step(first_state + state, move);
        for (std::size_t i = 0; i < count; ++i)
          offers[state * count + i] = {parts[left * count + i].second,
                                       parts[right * count + i].first};
      }
      operations_.count_move(offers);
      operations_.improve(subgames, offers);
    }
    solve(level + 1, subgames);
  };
  play(1, cells.is_twin() ? 4 : 2);
  if (cells.is_twin()) play(5, 4);
  play(0, 1);
}

/// Either player may move to any lower rank, so the offers add up on the way from the lowest.
void Retrograde::play_heap(std::size_t level, std::span<Scores> parts) {
  const std::size_t ranks = levels_[level].states;
  const std::size_t count = parts.size() / ranks;
  Scratch::Frame frame(operations_.scratch());
  const auto offers = frame.take<Scores>(count);
  const auto offer = frame.take<Scores>(count);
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

/// Splits the subgames by the state of their first site, plays that site, and joins the parts
/// again.
void Retrograde::solve_by_parts(std::size_t level, std::span<Scores> subgames) {
  const Forest& forest = operations_.forest();
  const std::size_t states = levels_[level].states;
  Scratch::Frame frame(operations_.scratch());
  const auto parts = frame.take<Scores>(states * subgames.size());
  forest.with_shape([&](auto shape) {
    prefetching(
        subgames.size(), [&](std::size_t i) { forest.prefetch(subgames[i]); },
        [&](std::size_t i) {
          for (std::size_t state = 0; state < states; ++state) {
            parts[state * subgames.size() + i] = forest.child(shape, subgames[i], state);
          }
        });
  });
  if (levels_[level].kind == SiteKind::Cell) {
    play_cells(level, parts);
  } else {
    play_heap(level, parts);
  }
  operations_.join(parts, states, subgames);
}

/// Answers from the memo, and fills it with the rest. Two threads that meet the same subgame at the
/// same time both solve it, to the same result: that is rare, and so no thread ever waits.
void Retrograde::solve_distinct(std::size_t level, std::span<Scores> subgames) {
  Scratch::Frame frame(operations_.scratch());
  const auto keys = frame.take<SubgameMemo::Key>(subgames.size());
  const auto askers = frame.take<std::uint32_t>(subgames.size());
  const auto open = frame.take<Scores>(subgames.size());
  std::size_t count = 0;
  const RecordSet& set = memo_.set();
  const auto locate = [&](std::size_t i) {
    keys[i] = {level, subgames[i]};
    set.prefetch_slot(keys[i].hash);
  };
  prefetching(
      subgames.size(), locate, [&](std::size_t i) { set.prefetch_record(keys[i].hash); },
      [&](std::size_t i) {
        if (const std::optional<Scores> solved = memo_.find(keys[i])) {
          subgames[i] = *solved;
        } else {
          askers[count] = static_cast<std::uint32_t>(i);
          open[count++] = subgames[i];
        }
      });
  if (count == 0) return;

  solve_by_parts(level, open.first(count));
  prefetching(
      count, [&](std::size_t i) { set.prefetch_slot(keys[askers[i]].hash); },
      [&](std::size_t i) {
        subgames[askers[i]] = open[i];
        memo_.insert(keys[askers[i]], open[i], cursor_);
      });
}

/// Passes on one of each subgame, counting a subgame and its mirror as one.
void Retrograde::solve(std::size_t level, std::span<Scores> subgames) {
  if (level == levels_.size() || subgames.empty()) return;
  operations_.control().check();
  constexpr std::size_t kMostParts = 24'576;
  const std::size_t most = kMostParts / operations_.forest().width() + 1;
  static_assert(kMostParts < Distinct<Scores>::kMost);
  for (; subgames.size() > most; subgames = subgames.subspan(most))
    solve(level, subgames.first(most));

  Scratch::Frame frame(operations_.scratch());
  Distinct<Scores> distinct(frame, subgames.size());
  const auto places = frame.take<std::uint32_t>(subgames.size());
  for (std::size_t i = 0; i < subgames.size(); ++i) {
    places[i] = distinct.add(canonical(subgames[i]));
  }
  solve_distinct(level, distinct.items());
  for (std::size_t i = 0; i < subgames.size(); ++i) {
    const Scores solved = distinct.items()[places[i]];
    subgames[i] = canonical(subgames[i]) == subgames[i] ? solved : mirror(solved);
  }
}

}  // namespace posdb::diagram
