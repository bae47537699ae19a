#pragma once

#include <functional>
#include <span>
#include <vector>

#include "solver/checkpoint/workspace.h"
#include "solver/diagram/store/progress.h"
#include "solver/diagram/store/storage.h"

namespace posdb::diagram {

/// Writes the diagram engine's checkpoints, and reads them back. Records never change, so a
/// checkpoint appends only the new ones to a log, and is quick however large the job has grown.
class Journal {
 public:
  /// Without a storage, checkpoints have no records; and without a table, no chunks. `earlier` is
  /// the job's last checkpoint.
  Journal(Workspace& workspace, Storage* storage, ContainerWriter* table,
          const DiagramProgress& earlier);
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;
  ~Journal() { workspace_.settle(); }

  /// Saves `progress` with the records, the first `chunks` of the table, and the level in hand. It
  /// needs the storage to itself during the call; the writing goes on after it.
  void save(DiagramProgress progress, std::size_t chunks = 0, ByteView level = {});

  /// Fills in the rows of those of the storage's sets that are `wanted`, with no index.
  void restore_records(const std::function<bool(std::size_t set)>& wanted);
  /// Reads the level in hand of the last checkpoint, which must fill `into`.
  void restore_level(std::span<std::uint8_t> into) const;

 private:
  void append(const std::vector<std::size_t>& ends);
  [[noreturn]] void reject(std::uint64_t log) const;

  Workspace& workspace_;
  Storage* storage_;
  ContainerWriter* table_;
  std::vector<DiagramProgress::Segment> segments_;
  std::uint64_t log_bytes_ = 0;
  std::vector<std::size_t> logged_;  ///< The end of each set's rows in the log.
  std::uint64_t level_log_;
  std::uint64_t level_checksum_;
};

}  // namespace posdb::diagram
