#include "solver/diagram/journal.h"

#include <algorithm>

namespace posdb::diagram {
namespace {

std::span<std::uint8_t> bytes_of(std::span<NodeId> records) {
  return {reinterpret_cast<std::uint8_t*>(records.data()), records.size_bytes()};
}

}  // namespace

void Journal::save(std::uint64_t round, std::span<const Pair> prefixes) {
  workspace_.save([&] {
    workshop_.replace_workers();  // So that none writes into a block that is already logged.
    if (std::exchange(collections_, workshop_.collections()) != workshop_.collections()) {
      progress_ = {.log = progress_.log + 1};
      log_bytes_ = 0;
      logged_ = {};
    }
    const std::unique_ptr<File> log = workspace_.log(progress_.log);
    log->truncate(log_bytes_);
    for (const bool jobs : {false, true}) {
      std::uint32_t& logged = logged_[static_cast<std::size_t>(jobs)];
      const std::uint32_t count = table(jobs).size() - logged;
      const ByteView bytes = bytes_of(table(jobs).records(logged, count));
      log->write(log_bytes_, bytes);
      progress_.segments.push_back({jobs, count, checksum(bytes)});
      log_bytes_ += bytes.size();
      logged += count;
    }
    log->sync();
    Checkpoint checkpoint{.diagram = progress_};
    checkpoint.diagram.round = round;
    checkpoint.diagram.prefixes.resize(prefixes.size());
    std::ranges::transform(prefixes, checkpoint.diagram.prefixes.begin(), &Pair::key);
    return checkpoint;
  });
}

void Journal::restore(const DiagramProgress& saved) {
  progress_ = {.log = saved.log, .segments = saved.segments};
  const std::unique_ptr<File> log = workspace_.log(saved.log);
  const auto distrust = [&] {
    Workspace::distrust(workspace_.log_path(saved.log), "is damaged or missing");
  };
  std::array<std::uint64_t, 2> totals{};
  for (const auto& segment : saved.segments)
    totals[static_cast<std::size_t>(segment.holds_jobs)] += segment.records;
  if (std::max(totals[0], totals[1]) * sizeof(NodeId) > log->size()) distrust();
  for (const bool jobs : {false, true})
    table(jobs).make_blank(totals[static_cast<std::size_t>(jobs)]);

  for (const auto& [jobs, count, expected] : saved.segments) {
    std::uint32_t& logged = logged_[static_cast<std::size_t>(jobs)];
    const auto bytes = bytes_of(table(jobs).records(logged, count));
    if (log->read(log_bytes_, bytes) != bytes.size() || checksum(bytes) != expected) distrust();
    log_bytes_ += bytes.size();
    logged += count;
  }
  for (const std::uint64_t key : saved.prefixes) {
    const auto [first, second] = std::bit_cast<Pair>(key);
    if (std::max(record(first), record(second)) >= logged_[0]) distrust();
  }
  workshop_.reopen();
}

}  // namespace posdb::diagram
