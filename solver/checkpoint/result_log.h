#pragma once

#include "solver/checkpoint/spill_file.h"
#include "solver/checkpoint/workspace.h"
#include "solver/runtime/job_control.h"

namespace posdb {

/// Checkpoints for a job whose steps come in a fixed order: it keeps each step's result. To resume,
/// the job runs again, and takes the results from here for as long as there are any.
class ResultLog {
 public:
  /// `earlier` is the workspace's checkpoint, if it has one. Throws DamagedFile.
  ResultLog(Workspace& workspace, const std::optional<Checkpoint>& earlier,
            const JobControl& control);
  ResultLog(const ResultLog&) = delete;
  ResultLog& operator=(const ResultLog&) = delete;

  Workspace& workspace() const { return workspace_; }
  /// Whether the next step was done by an earlier run.
  bool has_next() const { return next_ < results_.size(); }

  // These throw Stopped if the job is to stop.

  /// The next step's result, which must fill `into`. Throws DamagedFile.
  void recall(std::span<std::uint8_t> into);
  Bytes recall();
  /// Keeps the next step's result, and saves a checkpoint if one is due.
  void add(ByteView result);

  void save();
  /// Throws the DamagedFile that names the log.
  [[noreturn]] void reject() const;

 private:
  Workspace& workspace_;
  const JobControl& control_;
  std::vector<FilePiece> results_;
  std::size_t next_ = 0;
  std::shared_ptr<SpillFile> file_;  ///< A checkpoint that is on its way shares it.
};

}  // namespace posdb
