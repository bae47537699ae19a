#pragma once

#include <benchmark/benchmark.h>

#include <chrono>
#include <vector>

#include "generator/sampling/random.h"

namespace posdb {

/// Reports `each_iteration` things a second, under `name`.
inline void report_rate(benchmark::State& state, const char* name, double each_iteration) {
  state.counters[name] = {each_iteration, benchmark::Counter::kIsIterationInvariantRate};
}

template <class Work>
double seconds_of(const Work& work) {
  const auto began = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
}

/// Every site in any of its states, evenly.
inline std::vector<Position> uniform_positions(const Game& game, std::size_t count) {
  Random random(1);
  std::vector<Position> positions(count, game.start());
  for (Position& position : positions) {
    for (int site = 0; site < game.sites(); ++site)
      position[site] = static_cast<State>(random() % game.encoder().states(site));
  }
  return positions;
}

}  // namespace posdb
