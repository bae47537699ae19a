#pragma once

#include "solver/dense/schedule.h"
#include "solver/job/forecast.h"

namespace posdb::dense {

/// The sizes of the sections follow from the schedule. What is not known is how deep the wins are,
/// and how well the table packs. `memory` is the job's limit, or 0 if it has none.
Forecast forecast(const Schedule& schedule, int threads, std::size_t memory, bool has_checkpoints);

}  // namespace posdb::dense
