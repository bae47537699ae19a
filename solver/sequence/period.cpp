#include "solver/sequence/period.h"

#include <algorithm>
#include <atomic>

#include "solver/runtime/parallel.h"
#include "solver/sequence/octal_game.h"

namespace posdb::sequence {

std::optional<Period> seen_period(std::span<const std::string> terms, int last) {
  const int size = static_cast<int>(terms.size());
  std::optional<Period> best;
  int most_repeats = 2;
  for (int length = 1; 2 * length <= size && size - length > most_repeats; ++length) {
    int start = size - length;
    while (start > 0 && terms[start - 1] == terms[start - 1 + length]) --start;
    const int repeats = size - length - start;
    if (repeats <= most_repeats || repeats < length || 4 * (size - start) < size) continue;
    most_repeats = repeats;
    best = Period{length, last - (size - 1 - start)};
  }
  return best;
}

std::optional<int> last_term_to_prove(const Period& period, const GameRange& family,
                                      const GameOptions& options, const JobControl& control) {
  const auto on_row = [&](int sites) -> std::optional<OctalGame> {
    control.check();
    try {
      const GamePtr game = parse_game(family.name_at(sites), options);
      return game->sites() == sites ? OctalGame::of(*game) : std::nullopt;
    } catch (const InputError&) {
      return std::nullopt;
    }
  };
  const std::optional<OctalGame> octal = on_row(family.ranges()[0].last);
  if (!octal || period.from < 1) return std::nullopt;
  // A rule may fit only rows that are longer than the range, or only one row. So all are looked at,
  // as far as a length that no pattern reaches.
  std::atomic<bool> is_same_game = true;
  parallel_each(kMaxSites + 1 - period.from, [&](std::size_t i) {
    const int sites = period.from + static_cast<int>(i);
    if (is_same_game && on_row(sites) != octal->on_row(sites)) is_same_game = false;
  });
  if (!is_same_game) return std::nullopt;
  // G(n + length) = G(n) is needed for from <= n < 2 from + length + the longest move.
  return 2 * (period.from + period.length) + octal->longest_move() - 1;
}

}  // namespace posdb::sequence
