#include "formats/io/lock_link.h"

#include <unistd.h>

#include <filesystem>

#include "tests/support/support.h"

namespace posdb {
namespace {

class LockLinks : public testing::Test {
 protected:
  void TearDown() override { std::filesystem::remove(link); }

  /// Leaves the link that a process of this host would, if it was killed.
  void leave_dead_holder(const std::string& name) const {
    std::string holder;
    {
      const LockLink own(path + ".other");
      holder = std::filesystem::read_symlink(path + ".other.writer");
    }
    std::filesystem::create_symlink(holder.substr(0, holder.rfind(':')) + ":2147483647", name);
  }

  const std::string path = testing::TempDir() + "posdb-lock-" + std::to_string(getpid());
  const std::string link = path + ".writer";
};

TEST_F(LockLinks, KeepASecondWriterOffUntilTheFirstEnds) {
  {
    const LockLink first(path);
    LockLink::clear(path);
    EXPECT_THAT([&] { const LockLink second(path); }, Fails<FileError>("another job"));
  }
  EXPECT_FALSE(std::filesystem::is_symlink(link));
}

TEST_F(LockLinks, OfADeadProcessAreTakenOverOrCleared) {
  leave_dead_holder(link);
  leave_dead_holder(link + '~');
  {
    const LockLink heir(path);
    EXPECT_THAT([&] { const LockLink second(path); }, Fails<FileError>(std::to_string(getpid())));
  }
  leave_dead_holder(link);
  disk().remove(path);
  EXPECT_FALSE(std::filesystem::is_symlink(link) || std::filesystem::is_symlink(link + '~'));
}

TEST_F(LockLinks, OfAnotherHostAreNamedAndKept) {
  std::filesystem::create_symlink("another host:2147483647", link);
  EXPECT_THAT([&] { const LockLink second(path); }, Fails<FileError>("remove " + link));
  EXPECT_EQ(std::filesystem::read_symlink(link), "another host:2147483647");
}

TEST(Mounts, SayWhetherTheirLocksReachOtherMachines) {
  const std::string mount = "36 25 0:52 / /nolock rw,relatime shared:1 - nfs server:/home ";
  EXPECT_FALSE(has_local_locks(mount + "rw,vers=4.2,local_lock=none"));
  EXPECT_FALSE(has_local_locks(mount + "rw,flock,lazystatfs"));
  EXPECT_TRUE(has_local_locks(mount + "rw,vers=3,nolock,proto=tcp"));
  EXPECT_TRUE(has_local_locks(mount + "rw,localflock"));
}

}  // namespace
}  // namespace posdb
