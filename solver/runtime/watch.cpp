#include "solver/runtime/watch.h"

#include <chrono>
#include <exception>
#include <future>

namespace posdb {
namespace {

constexpr std::chrono::milliseconds kTick(100);

/// Where no thread can start, the job itself breaks off to report.
void watch_on_this_thread(const RunOptions& options,
                          const std::function<void(const Resources&)>& job) {
  auto due = std::chrono::steady_clock::now() + kTick;
  std::exception_ptr failure;
  JobControl control([&] {
    if (failure || std::chrono::steady_clock::now() < due) return;
    due = std::chrono::steady_clock::now() + kTick;
    try {
      options.progress(control.progress());
    } catch (...) {
      failure = std::current_exception();
      control.stop();
    }
  });
  const std::stop_callback pass_on(options.stop, [&] { control.stop(); });
  try {
    job({1, options.memory, &control});
  } catch (const Stopped&) {
    if (!failure) throw;
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace

void watch(const RunOptions& options, const std::function<void(const Resources&)>& job) {
  JobControl control;
  const Resources resources{options.threads, options.memory, &control};
  const std::stop_callback pass_on(options.stop, [&] { control.stop(); });
  if (!options.progress) return job(resources);
  std::future<void> running;
  try {
    running = std::async(std::launch::async, job, resources);
  } catch (const std::system_error&) {
    return watch_on_this_thread(options, job);
  }
  try {
    while (running.wait_for(kTick) != std::future_status::ready)
      options.progress(control.progress());
  } catch (...) {
    control.stop();
    throw;
  }
  running.get();
}

}  // namespace posdb
