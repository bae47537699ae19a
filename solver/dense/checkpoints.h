#pragma once

#include "solver/checkpoint/workspace.h"
#include "solver/dense/retrograde.h"

namespace posdb::dense {

/// Saves a Retrograde and restores it. The checkpoint has its state, and one work file has the
/// planes of all its open sections. Each save makes a new such file, since the planes change in
/// place.
class Checkpoints {
 public:
  /// `table` is the one that is being written, if any. The arguments must outlive it.
  Checkpoints(const Schedule& schedule, Retrograde& retrograde, Workspace& workspace,
              ContainerWriter* table)
      : schedule_(schedule), retrograde_(retrograde), workspace_(workspace), table_(table) {}

  void save();
  /// Throws DamagedFile.
  void restore(const Checkpoint& checkpoint);

 private:
  std::string file_name() const { return "planes" + std::to_string(saves_); }

  const Schedule& schedule_;
  Retrograde& retrograde_;
  Workspace& workspace_;
  ContainerWriter* table_;
  std::uint64_t saves_ = 0;
};

}  // namespace posdb::dense
