#include "solver/diagram/solve/journal.h"

#include <algorithm>

namespace posdb::diagram {
namespace {

/// A resuming job can be stopped only between segments.
constexpr std::uint32_t kMostInSegment = 1 << 16;

std::span<std::uint8_t> bytes_of(std::span<NodeId> records) {
  return {reinterpret_cast<std::uint8_t*>(records.data()), records.size_bytes()};
}

}  // namespace

void Journal::save(std::uint64_t round, std::span<const Scores> prefixes) {
  workspace_.save([&] {
    crew_.replace_workers();  // So that none writes into a block that is already logged.
    if (std::exchange(collections_, crew_.collections()) != crew_.collections()) {
      progress_ = {.log = progress_.log + 1};
      log_bytes_ = 0;
      logged_ = {};
    }
    std::vector<std::uint64_t> keys(prefixes.size());
    std::ranges::transform(prefixes, keys.begin(), &Scores::key);
    return [this, round, keys = std::move(keys),
            ends = std::array{set(false).size(), set(true).size()}] {
      append(ends);
      Checkpoint checkpoint{.diagram = progress_};
      checkpoint.diagram.round = round;
      checkpoint.diagram.prefixes = keys;
      return checkpoint;
    };
  });
}

void Journal::append(std::array<std::uint32_t, 2> ends) {
  const std::unique_ptr<File> log = workspace_.log(progress_.log);
  log->truncate(log_bytes_);
  for (std::size_t which = 0; which < ends.size(); ++which) {
    while (logged_[which] < ends[which]) {
      const std::scoped_lock in_place(crew_.growth());
      const std::uint32_t count = std::min(ends[which] - logged_[which], kMostInSegment);
      const ByteView bytes = bytes_of(set(which == 1).records(logged_[which], count));
      log->write(log_bytes_, bytes);
      progress_.segments.push_back({which == 1, count, checksum(bytes)});
      log_bytes_ += bytes.size();
      logged_[which] += count;
    }
  }
  log->sync();
}

void Journal::restore(const DiagramProgress& saved) {
  progress_ = {.log = saved.log, .segments = saved.segments};
  const std::unique_ptr<File> log = workspace_.log(saved.log);
  const auto distrust = [&] {
    Workspace::distrust(workspace_.log_path(saved.log), "is damaged or missing");
  };
  std::array<std::uint64_t, 2> totals{};
  for (const auto& segment : saved.segments)
    totals[static_cast<std::size_t>(segment.holds_subgames)] += segment.records;
  if (std::max(totals[0], totals[1]) * sizeof(NodeId) > log->size()) distrust();
  for (const bool subgames : {false, true})
    set(subgames).make_blank(totals[static_cast<std::size_t>(subgames)]);

  for (const auto& [subgames, count, expected] : saved.segments) {
    crew_.control().check();
    std::uint32_t& logged = logged_[static_cast<std::size_t>(subgames)];
    const auto bytes = bytes_of(set(subgames).records(logged, count));
    if (log->read(log_bytes_, bytes) != bytes.size() || checksum(bytes) != expected) distrust();
    log_bytes_ += bytes.size();
    logged += count;
  }
  for (const std::uint64_t key : saved.prefixes) {
    const auto [first, second] = std::bit_cast<Scores>(key);
    if (std::max(record(first), record(second)) >= logged_[0]) distrust();
  }
  crew_.reopen();
}

}  // namespace posdb::diagram
