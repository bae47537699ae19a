#pragma once

#include "solver/checkpoint/workspace.h"
#include "solver/diagram/solve/crew.h"

namespace posdb::diagram {

/// Saves a crew's nodes and finished subgames. Records never change, so a checkpoint appends only
/// the new ones to a log, and is quick however large the job has grown.
class Journal {
 public:
  Journal(Workspace& workspace, Crew& crew) : workspace_(workspace), crew_(crew) {}

  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;
  ~Journal() { workspace_.settle(); }

  Workspace& workspace() const { return workspace_; }

  /// Saves them with the state of the prefix tiers. No thread may be at work during the call; the
  /// writing goes on after it, and garbage must not be collected until the workspace has settled.
  void save(std::uint64_t round, std::span<const Scores> prefixes);

  /// Fills a fresh crew, and checks that the saved prefixes are its nodes.
  void restore(const DiagramProgress& saved);

 private:
  void append(std::array<std::uint32_t, 2> ends);
  RecordSet& set(bool subgames) const {
    return subgames ? crew_.memo().set() : crew_.forest().nodes();
  }

  Workspace& workspace_;
  Crew& crew_;
  DiagramProgress progress_;
  std::uint64_t log_bytes_ = 0;
  std::array<std::uint32_t, 2> logged_{};  ///< Nodes and subgames.
  int collections_ = 0;
};

}  // namespace posdb::diagram
