#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

namespace posdb::judge {

/// A running program and all that it starts. They are killed with this object, or with this
/// process, even if they have left their process group and their session, or have lost their
/// parent.
///
///     this process --socket-- reaper -- program -- ...
///
/// The reaper is a fork, and a subreaper as in prctl(2), so the program's orphans become its
/// children. When the socket closes, it kills its children until it has none.
class ProcessTree {
 public:
  /// The program has the descriptor `streams` as its standard input and output. Throws FileError,
  /// about `name`, if it cannot start.
  ProcessTree(std::vector<std::string> words, int streams, const std::string& name);
  ProcessTree(const ProcessTree&) = delete;
  ProcessTree& operator=(const ProcessTree&) = delete;
  ~ProcessTree();

  /// The ancestor of them all.
  pid_t reaper() const { return reaper_; }
  /// The program's status as `wait` gives it, if it has ended or does so in time.
  std::optional<int> status(int milliseconds);

 private:
  void end() const;

  pid_t reaper_ = 0;
  int socket_ = -1;
  std::optional<int> status_;
};

}  // namespace posdb::judge
