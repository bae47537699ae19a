#include "solver/runtime/machine.h"

#include <fstream>
#include <map>

#include "tests/support/support.h"

namespace posdb {
namespace {

Machine machine_with(const std::string& name, const std::map<std::string, std::string>& files) {
  const std::filesystem::path root = std::filesystem::path(testing::TempDir()) / ("posdb-" + name);
  for (const auto& [path, content] : files) {
    std::filesystem::create_directories((root / path).parent_path());
    std::ofstream(root / path) << content << '\n';
  }
  return Machine(root);
}

TEST(Machine, FollowsTheTightestControlGroupAbove) {
  const Machine machine =
      machine_with("cgroup2", {{"proc/self/cgroup", "0::/job/step"},
                               {"proc/meminfo", "MemAvailable: 9000000 kB"},
                               {"sys/fs/cgroup/job/memory.max", "300000000"},
                               {"sys/fs/cgroup/job/memory.stat", "anon 100000000\nfile 90000000"},
                               {"sys/fs/cgroup/job/cpu.max", "50000 100000"},
                               {"sys/fs/cgroup/job/step/memory.max", "max"},
                               {"sys/fs/cgroup/job/step/cpu.max", "max 100000"}});
  EXPECT_EQ(machine.threads(), 1);
  EXPECT_NEAR(machine.memory(), 190e6, 1);
}

TEST(Machine, KeepsBelowTheLimitAtWhichItWouldBeThrottled) {
  const Machine machine = machine_with("high", {{"proc/self/cgroup", "0::/job"},
                                                {"sys/fs/cgroup/job/memory.max", "max"},
                                                {"sys/fs/cgroup/job/memory.high", "100000000"}});
  EXPECT_NEAR(machine.memory(), 95e6, 1);
}

TEST(Machine, ReadsVersionOneControlGroups) {
  const Machine machine =
      machine_with("cgroup1", {{"proc/self/cgroup", "4:memory:/job\n2:cpuacct,cpu:/job"},
                               {"sys/fs/cgroup/memory/job/memory.limit_in_bytes", "100000000"},
                               {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1"},
                               {"sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_quota_us", "100000"},
                               {"sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_period_us", "100000"}});
  EXPECT_EQ(machine.threads(), 1);
  EXPECT_NEAR(machine.memory(), 95e6, 1);
}

}  // namespace
}  // namespace posdb
