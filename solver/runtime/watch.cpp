#include "solver/runtime/watch.h"

#include <chrono>
#include <future>

namespace posdb {

void watch(const RunOptions& options, const std::function<void(const Resources&)>& job) {
  using namespace std::chrono_literals;
  JobControl control;
  const Resources resources{options.threads, options.memory, &control};
  const std::stop_callback pass_on(options.stop, [&] { control.stop(); });
  if (!options.progress) return job(resources);
  std::future<void> running = std::async(std::launch::async, job, resources);
  try {
    while (running.wait_for(100ms) != std::future_status::ready)
      options.progress(control.progress());
  } catch (...) {
    control.stop();
    throw;
  }
  running.get();
}

}  // namespace posdb
