#pragma once

#include <string>
#include <string_view>

namespace posdb {

/// A lock for file systems where flock does not keep other machines out. It is a symbolic link,
/// PATH.writer, to "HOST:PID". Making a link is atomic, even over NFS.
///
/// Unlike an flock, it outlives a process that is killed. The same host can see that the process is
/// gone, and takes the lock over. Another host cannot, and is refused.
class LockLink {
 public:
  /// Throws FileError if another process holds the file at `path`.
  explicit LockLink(const std::string& path);
  LockLink(const LockLink&) = delete;
  LockLink& operator=(const LockLink&) = delete;
  ~LockLink();

  /// Removes the lock on `path`, if a dead process left one.
  static void clear(const std::string& path) noexcept;

 private:
  std::string link_;
};

/// Whether a line of /proc/self/mountinfo has an option of NFS or Lustre with which an flock
/// succeeds, but is seen by this machine alone.
bool has_local_locks(std::string_view mount);

}  // namespace posdb
