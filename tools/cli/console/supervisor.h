#pragma once

#include <functional>
#include <optional>

#include "solver/runtime/resources.h"
#include "tools/cli/console/command.h"

namespace posdb::cli {

inline constexpr Parameter kThreads =
    option("--threads", "N", "Threads to use; by default, all that this process may");
inline constexpr Parameter kMemory =
    option("--memory", "SIZE", "Most memory to use, such as 512M or 8G");
inline constexpr Parameter kTimeLimit =
    option("--time-limit", "TIME", "Stop after this long: 90s, 20m, 2h");
inline constexpr Parameter kProgress =
    option("--progress", "json", "Write progress to standard error as lines for a log");
inline constexpr Parameter kWorkDir =
    option("--work-dir", "FOLDER", "For checkpoints, and for what does not fit in memory");
inline constexpr Parameter kRestart = flag("--restart", "Discard a checkpoint, and start again");
inline constexpr Parameter kQuiet = flag("-q,--quiet", "Show no progress, and no notes");

/// What the arguments give a job. By default, ranks on one machine divide its threads and memory.
Resources read_resources(const Arguments& arguments);

/// News of a job, on standard error, in the form that its progress takes.
void announce(const Arguments& arguments, std::string_view news);
/// The news that a job has left a checkpoint.
void tell_of_checkpoint(const Arguments& arguments, const std::string& path);

/// Whether a signal has asked the program to stop.
bool was_interrupted();

/// What becomes of a job that is slow to stop: after a moment the program ends, or it is waited
/// for.
enum class Stopping : std::uint8_t { Soon, SavesFirst };

/// Runs a long job with the resources that the arguments give it, and returns its seconds. It shows
/// the job's progress on a terminal, and stops it on a signal and at the time limit.
double supervise(const Arguments& arguments, const std::function<void(const Resources&)>& job,
                 Stopping stopping = Stopping::Soon);

/// Runs a part of a supervised job, with its progress shown as the job's. Returns false if it was
/// stopped, as it is after so long, or ran out of memory.
bool finishes_within(const Resources& whole, double seconds,
                     const std::function<void(const Resources&)>& part);

/// Told where a job that is cut short has left its checkpoint.
using LeftCheckpoint = std::function<void(const std::string& path)>;

/// The same, for a job that saves its work. Returns nothing if it was stopped and can be resumed.
std::optional<double> supervise_resumable(
    const Arguments& arguments,
    const std::function<void(const Resources&, const LeftCheckpoint&)>& job);

/// As `supervise`, for work that is done inside `run_job`.
void supervise_job(const Arguments& arguments,
                   const std::function<void(MemoryBudget&, JobControl&)>& job);

}  // namespace posdb::cli
