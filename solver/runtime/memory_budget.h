#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <string>

#include "formats/table/layout.h"

namespace posdb {

/// Hands out a job's large blocks of memory, and refuses those that would pass its limit, so that
/// the job stops with a message before the system kills it. Thread-safe.
class MemoryBudget {
 public:
  /// `overhead` counts as used from the start.
  explicit MemoryBudget(std::size_t limit, std::size_t overhead = 0, std::string spill_folder = "")
      : limit_(limit), used_(overhead), spill_folder_(std::move(spill_folder)) {}

  std::size_t limit() const { return limit_; }
  std::size_t room() const { return limit_ - std::min(limit_, used_.load()); }
  /// Where to make a `temporary_file` for what does not fit.
  const std::string& spill_folder() const { return spill_folder_; }

  /// Makes a block of `from` bytes one of `to` bytes. It keeps its content, gains zeros, and may
  /// move. An empty block is null. Throws OutOfMemory, leaving the block as it was. If it must be
  /// copied, `for_each` does that.
  void* resize(void* block, std::size_t from, std::size_t to, const ForEach& for_each = in_turn);

  void release(void* block, std::size_t bytes) noexcept;

  /// Throws OutOfMemory, naming the limit.
  [[noreturn]] void refuse() const;

  /// What a block of so many bytes takes.
  static std::size_t mapped_size(std::size_t bytes);
  /// The pieces of such a block that threads can first write to without waiting for one another.
  static std::size_t piece_size(std::size_t bytes);

 private:
  std::size_t limit_;
  std::atomic<std::size_t> used_;
  std::string spill_folder_;
};

}  // namespace posdb
