#include "tools/cli/console/supervisor.h"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "formats/text/units.h"
#include "solver/runtime/communicator.h"
#include "solver/runtime/watch.h"
#include "tools/cli/console/console.h"
#include "tools/cli/console/progress_line.h"

namespace posdb::cli {
namespace {

std::atomic<bool> interrupted = false;  // A signal handler can reach nothing but a global.

/// While it lives, the signals that warn a job of its end only set `interrupted`. Schedulers send
/// them more than once, so only a second Ctrl-C kills.
class SignalCatcher {
 public:
  SignalCatcher() {
    struct sigaction action {};
    action.sa_handler = [](int /*signal*/) { interrupted = true; };
    for (std::size_t i = 0; i < kSignals.size(); ++i) {
      action.sa_flags = SA_RESTART | (kSignals[i] == SIGINT ? SA_RESETHAND : 0);
      sigaction(kSignals[i], nullptr, &before_[i]);
      // Under nohup, a hang-up stays ignored.
      if (kSignals[i] != SIGHUP || before_[i].sa_handler != SIG_IGN)
        sigaction(kSignals[i], &action, nullptr);
    }
  }
  SignalCatcher(const SignalCatcher&) = delete;
  SignalCatcher& operator=(const SignalCatcher&) = delete;
  /// A program that was interrupted is on its way out, and is to get there.
  ~SignalCatcher() {
    if (interrupted && std::uncaught_exceptions() > 0) return;
    for (std::size_t i = 0; i < kSignals.size(); ++i) sigaction(kSignals[i], &before_[i], nullptr);
  }

 private:
  static constexpr std::array kSignals = {SIGINT, SIGTERM, SIGHUP, SIGUSR1, SIGUSR2, SIGXCPU};
  std::array<struct sigaction, kSignals.size()> before_{};
};

ProgressLine::Style read_progress(const Arguments& arguments) {
  if (arguments.has(kProgress) && arguments[kProgress] != "json")
    throw UsageError("--progress: the only form is json");
  if (arguments.has(kProgress)) return ProgressLine::Style::Json;
  return !arguments.has(kQuiet) && isatty(STDERR_FILENO) != 0 ? ProgressLine::Style::Bar
                                                              : ProgressLine::Style::None;
}

}  // namespace

bool was_interrupted() { return interrupted; }

void announce(const Arguments& arguments, std::string_view news) {
  ProgressLine(read_progress(arguments)).announce(news);
}

void tell_of_checkpoint(const Arguments& arguments, const std::string& path) {
  announce(arguments, "a checkpoint is saved in " + path + "; the same command resumes from it");
}

Resources read_resources(const Arguments& arguments) {
  const auto bytes = [](std::string_view text) {
    return std::max<std::size_t>(1, parse_bytes(text));
  };
  Resources asked{.threads = arguments.number(kThreads, 1, Resources::kMaxThreads).value_or(0),
                  .memory = arguments.parsed(kMemory, bytes).value_or(0),
                  .spill_folder = arguments.has(kWorkDir) ? arguments[kWorkDir] : ""};
  Communicator* const communicator = arguments.communicator();
  if (communicator == nullptr) return asked;
  communicator->ask(asked);
  return communicator->share(asked);
}

double supervise(const Arguments& arguments, const std::function<void(const Resources&)>& job,
                 Stopping stopping) {
  constexpr double kSecondsToStop = 2;
  Resources resources = read_resources(arguments);
  const std::optional<double> time_limit = arguments.parsed(kTimeLimit, parse_seconds);

  const auto seconds = [began = std::chrono::steady_clock::now()] {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
  };

  const SignalCatcher catcher;
  ProgressLine line(read_progress(arguments));
  std::stop_source stop;
  double stopped_at = 0;
  const auto reason = [&] {
    return fmt::format("{} after {}", interrupted ? "interrupted" : "stopped by the time limit",
                       format_seconds(seconds()));
  };
  const auto tick = [&](const Progress& progress) {
    if ((interrupted || (time_limit && seconds() > *time_limit)) && stop.request_stop())
      stopped_at = seconds();
    // So that a limit holds even in a stretch of work that never looks at it.
    if (stop.stop_requested() && stopping == Stopping::Soon &&
        seconds() > stopped_at + kSecondsToStop) {
      std::fflush(stdout);
      tell(reason());
      std::_Exit(kFailed);
    }
    if (progress.phase != JobControl::kUnnamed) line.show(progress, seconds());
  };
  try {
    watch({resources.threads, resources.memory, stop.get_token(), tick},
          [&](const Resources& watched) {
            resources.threads = watched.threads;
            resources.control = watched.control;
            job(resources);
          });
  } catch (const Stopped&) {
    throw Stopped(reason());
  }
  line.finish(seconds());
  return seconds();
}

bool finishes_within(const Resources& whole, double seconds,
                     const std::function<void(const Resources&)>& part) {
  const JobControl limit(*whole.control, seconds);
  const auto tick = [&](const Progress& progress) {
    whole.control->begin(progress.phase.data());
    if (progress.share) whole.control->report(*progress.share);
    limit.check();
  };
  try {
    watch({whole.threads, whole.memory, {}, tick}, part);
    return true;
  } catch (const Stopped&) {
    if (interrupted) throw;
    return false;
  } catch (const OutOfMemory&) {
    return false;
  }
}

std::optional<double> supervise_resumable(
    const Arguments& arguments,
    const std::function<void(const Resources&, const LeftCheckpoint&)>& job) {
  bool can_resume = false;
  const LeftCheckpoint left = [&](const std::string& path) {
    can_resume = true;
    tell_of_checkpoint(arguments, path);
  };
  try {
    return supervise(
        arguments, [&](const Resources& resources) { job(resources, left); }, Stopping::SavesFirst);
  } catch (const Stopped& stop) {
    if (!can_resume) throw Error(fmt::format("{}, with no progress to save", stop.what()));
    announce(arguments, stop.what());
    return std::nullopt;
  }
}

void supervise_job(const Arguments& arguments,
                   const std::function<void(MemoryBudget&, JobControl&)>& job) {
  supervise(arguments, [&](const Resources& resources) { run_job(resources, job); });
}

}  // namespace posdb::cli
