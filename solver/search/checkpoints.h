#pragma once

#include "solver/checkpoint/workspace.h"
#include "solver/search/searcher.h"

namespace posdb::search {

/// Keeps what a search has learnt, so that a later run can go on from there with any threads and
/// any memory.
class Checkpoints {
 public:
  /// `earlier` is the workspace's checkpoint, if it has one.
  Checkpoints(Workspace& workspace, std::optional<Checkpoint> earlier)
      : workspace_(workspace), earlier_(std::move(earlier)) {}

  /// Teaches a new searcher what the earlier run knew. Throws DamagedFile.
  void restore(Searcher& searcher);

  /// Runs `search`, which must go on from where it was if it is called again. It is broken off now
  /// and then for a checkpoint, and one is saved if `control` stops it.
  void keep(const Searcher& searcher, const JobControl& control,
            const std::function<void(const JobControl&)>& search);

 private:
  std::string file_name() const { return "records" + std::to_string(saves_); }
  void save(const Searcher& searcher);

  Workspace& workspace_;
  std::optional<Checkpoint> earlier_;
  std::uint64_t saves_ = 0;
};

}  // namespace posdb::search
