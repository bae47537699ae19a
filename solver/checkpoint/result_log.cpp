#include "solver/checkpoint/result_log.h"

#include <algorithm>

namespace posdb {

ResultLog::ResultLog(Workspace& workspace, const JobControl& control)
    : workspace_(workspace),
      control_(control),
      results_(workspace.load().value_or(Checkpoint{}).results),
      file_(workspace.log(0)) {
  const auto is_there = [size = file_->size()](const FilePiece& result) {
    return result.offset <= size && result.size <= size - result.offset;
  };
  if (!std::ranges::all_of(results_, is_there)) distrust();
  file_->truncate(end());
}

std::uint64_t ResultLog::end() const {
  return results_.empty() ? 0 : results_.back().offset + results_.back().size;
}

void ResultLog::distrust() const {
  Workspace::distrust(workspace_.log_path(0), "is damaged or missing");
}

void ResultLog::recall(std::span<std::uint8_t> into) {
  control_.check();
  const FilePiece& result = results_.at(next_++);
  if (into.size() != result.size || file_->read(result.offset, into) != result.size ||
      checksum(into) != result.checksum)
    distrust();
}

Bytes ResultLog::recall() {
  Bytes result(results_.at(next_).size);
  recall(result);
  return result;
}

void ResultLog::add(ByteView result) {
  file_->write(end(), result);
  results_.push_back({end(), result.size(), checksum(result)});
  next_ = results_.size();
  if (workspace_.due()) save();
  control_.check();
}

void ResultLog::save() {
  if (results_.empty()) return;
  workspace_.save([&] {
    return [file = file_, results = results_] {
      file->sync();
      return Checkpoint{.results = results};
    };
  });
}

}  // namespace posdb
