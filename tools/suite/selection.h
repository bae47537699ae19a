#pragma once

#include <functional>
#include <span>

#include "formats/report/example.h"
#include "solver/checkpoint/result_log.h"
#include "solver/job/forecast.h"
#include "solver/runtime/job_control.h"
#include "solver/runtime/memory_budget.h"
#include "tools/suite/filters.h"
#include "tools/suite/source.h"

namespace posdb::suite {

/// Why a selection gave fewer rows than were asked for.
struct Shortfall {
  std::string reason;  ///< Empty if it did not.
  bool gave_up = false;
};

/// The part of a job's memory that a selection leaves for the table's decoded chunks.
std::size_t cache_for(std::size_t memory);

/// What the examples of a selection have.
Columns columns_of(const Source& source, const Selection& selection);

/// Passes each chosen position to `take`. They depend on the source and the selection alone. Throws
/// InputError if there would be too many, if a balanced selection has one result, or if it needs a
/// table and has none. To be called inside `with_threads`.
Shortfall select(const Source& source, const Selection& selection, MemoryBudget& budget,
                 JobControl& control, const std::function<void(const Example&)>& take);

/// Any thread may call it, on a run of examples. What it returns is called in the runs' order, one
/// at a time, and after the examples are gone.
using Prepare = std::function<std::function<void()>(std::span<const Example>)>;

/// The same examples as `select`, for a caller that has work to do on each. With a log
/// it keeps checkpoints there. On resuming it gives the earlier examples again, without their cost.
Shortfall select_in_runs(const Source& source, const Selection& selection, MemoryBudget& budget,
                         JobControl& control, const Prepare& prepare, ResultLog* log = nullptr);

/// A glimpse of a selection, from a few thousand random candidates.
struct Preview {
  Estimate rows;
  std::vector<Example> examples;
};

/// The rows that a selection from all of a table has at most. It takes no time.
Count most_rows(const TableReader& table, const Selection& selection);
/// To be called inside `with_threads`, for a selection that may have rows.
Preview preview(const TableReader& table, const Selection& selection, MemoryBudget& budget,
                JobControl& control);

/// What such a log's checkpoint must match.
Bytes identity(const Source& source, const Selection& selection);

}  // namespace posdb::suite
