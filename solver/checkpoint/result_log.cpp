#include "solver/checkpoint/result_log.h"

namespace posdb {
namespace {

constexpr const char* kResultFile = "log0";

}  // namespace

ResultLog::ResultLog(Workspace& workspace, const std::optional<Checkpoint>& earlier,
                     const JobControl& control)
    : workspace_(workspace),
      control_(control),
      results_(earlier ? workspace.read_progress(*earlier, read_pieces) : std::vector<FilePiece>()),
      file_(std::make_shared<SpillFile>([&workspace] { return workspace.open(kResultFile); })) {
  try {
    file_->reopen(results_);
  } catch (const Malformed&) {
    reject();
  }
}

void ResultLog::reject() const {
  Workspace::reject(workspace_.path_of(kResultFile), "is damaged or missing");
}

void ResultLog::recall(std::span<std::uint8_t> into) {
  control_.check();
  const FilePiece& result = results_.at(next_++);
  if (into.size() != result.size) reject();
  file_->read(result.offset, into);
  if (checksum(into) != result.checksum) reject();
}

Bytes ResultLog::recall() {
  Bytes result(results_.at(next_).size);
  recall(result);
  return result;
}

void ResultLog::add(ByteView result) {
  results_.push_back(file_->append(result));
  next_ = results_.size();
  if (workspace_.due()) save();
  control_.check();
}

void ResultLog::save() {
  if (results_.empty()) return;
  workspace_.save([&] {
    return [file = file_, results = results_] {
      file->sync();
      ByteWriter out;
      write_pieces(out, results);
      return Checkpoint{.progress = out.take(), .files = {kResultFile}};
    };
  });
}

}  // namespace posdb
