#include "solver/job/forecast.h"

#include <fmt/format.h>

#include <array>
#include <cerrno>

#include "posdb/error.h"
#include "solver/job/options.h"

namespace posdb {

Count arrangements(const Rules& rules, const Position& root) {
  Count count = 1;
  for (const int site : rules.open_sites(root)) count *= rules.states_from(root, site);
  return count;
}

std::optional<Obstacle> obstacle(const Forecast& needs, const Room& room) {
  struct Demand {
    bool is_memory;
    const Estimate& bytes;
    double least;
    double limit;
  };
  // The table may be on another disk than the work folder, so it counts there only at the high end.
  const std::array demands = {
      Demand{true, needs.least_memory, needs.least_memory.low, room.memory},
      Demand{false, needs.disk, needs.disk.low - needs.table.low, room.for_work},
      Demand{false, needs.table, needs.table.low, room.for_table}};
  for (const bool is_certain : {true, false}) {
    for (const auto& [is_memory, bytes, least, limit] : demands) {
      if ((is_certain ? least : bytes.high) <= limit) continue;
      return Obstacle{is_certain, is_memory,
                      fmt::format("the job {} not fit: it needs {} of {}, and may use {}",
                                  is_certain ? "does" : "may", describe(bytes),
                                  is_memory ? "memory" : "disk", format_estimate(limit))};
    }
  }
  return std::nullopt;
}

void check_fit(const Forecast& needs, const Room& room, const JobOptions& options) {
  const std::optional<Obstacle> found = obstacle(needs, room);
  if (!found) return;
  if (!found->is_certain) return options.notify(found->message);
  // A job without checkpoints has its files in memory.
  if (!found->is_memory && !options.work.interval)
    throw OutOfMemory(fmt::format("out of memory: the table needs {}, and the job may use {}",
                                  describe(needs.disk), format_estimate(room.memory)));
  if (!found->is_memory)
    throw FileError(found->message + "; free some, or put the table or `work_dir` on another disk",
                    ENOSPC);
  throw OutOfMemory(
      fmt::format("out of memory: {}; `from` makes a table of what follows one position, and "
                  "the solve command answers for one position",
                  found->message));
}

}  // namespace posdb
