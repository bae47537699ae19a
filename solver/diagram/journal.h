#pragma once

#include <span>
#include <vector>

#include "solver/diagram/store/storage.h"
#include "solver/job/job.h"

namespace posdb::diagram {

/// Writes the diagram engine's checkpoints, and reads them back. Records never change, so a
/// checkpoint appends only the new ones to a log, and is quick however large the job has grown.
class Journal {
 public:
  /// Without a storage, checkpoints have no records. `earlier` is the job's last checkpoint.
  Journal(Job& job, Storage* storage, const DiagramProgress& earlier);
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;
  ~Journal() { job_.workspace.settle(); }

  /// Saves `progress` with the records, the first `chunks` of the table, and the level in hand. It
  /// needs the storage to itself during the call; the writing goes on after it.
  void save(DiagramProgress progress, std::size_t chunks = 0, ByteView level = {});

  /// Fills in the rows of the storage's sets from `first` up to `end`, with no index.
  void restore_records(std::size_t first, std::size_t end);
  /// Reads the level in hand of the last checkpoint, which must fill `into`.
  void restore_level(std::span<std::uint8_t> into) const;

 private:
  void append(const std::vector<std::size_t>& ends);
  [[noreturn]] void distrust(std::uint64_t log) const;

  Job& job_;
  Storage* storage_;
  std::vector<DiagramProgress::Segment> segments_;
  std::uint64_t log_bytes_ = 0;
  std::vector<std::size_t> logged_;  ///< The end of each set's rows in the log.
  std::uint64_t level_log_;
  std::uint64_t level_checksum_;
};

}  // namespace posdb::diagram
