#include "solver/runtime/machine.h"

#include <sys/resource.h>
#include <tbb/info.h>

#include <algorithm>
#include <array>
#include <boost/scope_exit.hpp>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <latch>
#include <limits>
#include <string>
#include <string_view>
#include <system_error>
#include <thread>
#include <vector>

#include "formats/text/strings.h"

namespace posdb {
namespace {

namespace fs = std::filesystem;

constexpr double kKibibyte = 1024;
constexpr double kMebibyte = kKibibyte * kKibibyte;
constexpr double kUnlimited = std::numeric_limits<double>::infinity();

/// The numbers that a file starts with. A limit of "max" or -1 gives none.
std::vector<double> numbers_in(const fs::path& file) {
  std::ifstream in(file);
  std::vector<double> numbers;
  for (double number = 0; in >> number && number >= 0;) numbers.push_back(number);
  return numbers;
}

double first_number(const fs::path& file, double otherwise) {
  const std::vector<double> numbers = numbers_in(file);
  return numbers.empty() ? otherwise : numbers[0];
}

/// The number after `key` in a file of "key number" lines.
double field(const fs::path& file, std::string_view key, double otherwise) {
  std::ifstream in(file);
  for (std::string word; in >> word;) {
    if (double number = 0; word == key && in >> number) return number;
  }
  return otherwise;
}

/// Version 1 may name its folder with the controllers in another order.
fs::path mount_of(const fs::path& mounts, const std::string& controllers) {
  std::error_code ignored;
  for (const fs::path& mount : fs::directory_iterator(mounts, ignored)) {
    const std::string name = mount.filename();
    if (std::ranges::is_permutation(split(name, ','), split(controllers, ','))) return mount;
  }
  return mounts / controllers;
}

/// The folders of this process's control groups and of their ancestors, in versions 1 and 2.
std::vector<fs::path> control_groups(const fs::path& root) {
  std::vector<fs::path> folders;
  std::ifstream in(root / "proc/self/cgroup");
  std::string id;
  std::string controllers;
  std::string group;
  while (std::getline(in, id, ':') && std::getline(in, controllers, ':') &&
         std::getline(in, group)) {
    fs::path folder = mount_of(root / "sys/fs/cgroup", controllers);
    folders.push_back(folder);
    for (const fs::path& part : fs::path(group).relative_path()) folders.push_back(folder /= part);
  }
  return folders;
}

double memory_left(const fs::path& group) {
  // The page cache counts as use, but gives way.
  const double limit = std::min({first_number(group / "memory.max", kUnlimited),
                                 first_number(group / "memory.high", kUnlimited),
                                 first_number(group / "memory.limit_in_bytes", kUnlimited)});
  const fs::path stat = group / "memory.stat";
  return limit - field(stat, "anon", field(stat, "total_rss", 0)) -
         field(stat, "total_shmem", field(stat, "shmem", 0));
}

double cores_allowed(const fs::path& group) {
  if (const auto quota = numbers_in(group / "cpu.max"); quota.size() == 2)
    return quota[0] / quota[1];
  return first_number(group / "cpu.cfs_quota_us", kUnlimited) /
         first_number(group / "cpu.cfs_period_us", 1);
}

/// The number in an environment variable, unless it has none or 0.
double setting(const char* name, double otherwise) {
  const char* const text = std::getenv(name);
  const int number = text == nullptr ? 0 : parse_natural(text).value_or(0);
  return number > 0 ? number : otherwise;
}

// By default Slurm makes no control groups, and only says what it has granted.

double slurm_cores(int tasks) {
  return setting("SLURM_CPUS_PER_TASK", setting("SLURM_CPUS_ON_NODE", kUnlimited) / tasks);
}

double slurm_memory() {
  const double cores = setting("SLURM_CPUS_ON_NODE", setting("SLURM_CPUS_PER_TASK", 1));
  return kMebibyte *
         setting("SLURM_MEM_PER_NODE", cores * setting("SLURM_MEM_PER_CPU", kUnlimited));
}

double soft_limit(decltype(RLIMIT_AS) resource) {
  rlimit limit{};
  const bool is_set = getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
  return is_set ? static_cast<double>(limit.rlim_cur) : kUnlimited;
}

/// What one more thread takes of a limit: its stack, and its arena of malloc, which is mostly
/// addresses with no data.
constexpr std::array kBytesForAThread = {std::pair(RLIMIT_AS, 72 * kMebibyte),
                                         std::pair(RLIMIT_DATA, 8 * kMebibyte)};

/// At least so many more processes and threads may start. A user's limit counts the user's own, but
/// only the machine's total is at hand.
double tasks_left(const fs::path& root) {
  std::ifstream load(root / "proc/loadavg");  // Such as "0.1 0.2 0.3 RUNNING/TOTAL 4567".
  double total = 0;
  load.ignore(std::numeric_limits<int>::max(), '/') >> total;
  double left = soft_limit(RLIMIT_NPROC) - total;
  for (const fs::path& group : control_groups(root)) {
    if (const auto most = numbers_in(group / "pids.max"); !most.empty())
      left = std::min(left, most[0] - first_number(group / "pids.current", 0));
  }
  return left;
}

/// Starts up to so many threads at once, and returns how many it got.
int try_threads(int wanted) {
  std::latch counted(1);
  std::vector<std::jthread> started;
  started.reserve(wanted);
  BOOST_SCOPE_EXIT_ALL(&) { counted.count_down(); };
  try {
    while (std::ssize(started) < wanted) started.emplace_back([&] { counted.wait(); });
  } catch (const std::system_error&) {
    return static_cast<int>(started.size());
  }
  return wanted;
}

}  // namespace

int Machine::threads_that_can_start(int wanted) const {
  constexpr double kShareForThreads = 0.25;
  constexpr int kSpare = 2;  // For saving checkpoints, and for a second method.
  for (const auto& [resource, bytes] : kBytesForAThread)
    wanted = static_cast<int>(
        std::min<double>(wanted, 1 + kShareForThreads * soft_limit(resource) / bytes));
  const int more = wanted - 1 + kSpare;
  if (wanted == 1 || tasks_left(root_) >= more) return wanted;
  return std::max(1, wanted - more + try_threads(more));
}

int Machine::threads(int sharers) const {
  double cores = tbb::info::default_concurrency();  // Follows the affinity, but not the quota.
  for (const fs::path& group : control_groups(root_)) cores = std::min(cores, cores_allowed(group));
  const double part = std::min(std::ceil(cores) / sharers, slurm_cores(sharers));
  return std::max(1, static_cast<int>(part));
}

std::size_t Machine::memory_in_use() const {
  return static_cast<std::size_t>(kKibibyte * field(root_ / "proc/self/status", "VmRSS:", 0));
}

std::size_t Machine::memory(int threads) const {
  constexpr double kMost = 0x1p50;
  double bytes = std::min(kMost, kKibibyte * field(root_ / "proc/meminfo", "MemAvailable:", kMost));
  for (const fs::path& group : control_groups(root_)) bytes = std::min(bytes, memory_left(group));
  bytes = std::min(bytes, slurm_memory());
  for (const auto& [resource, each] : kBytesForAThread)
    bytes = std::min(bytes, soft_limit(resource) - (threads - 1) * each);
  constexpr double kMargin = 0.95;  // For page tables, and for others on the machine.
  return static_cast<std::size_t>(std::max(0.0, bytes * kMargin));
}

}  // namespace posdb
