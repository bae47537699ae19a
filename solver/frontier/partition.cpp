#include "solver/frontier/partition.h"

#include <cstring>

#include "solver/runtime/parallel.h"
#include "solver/runtime/prefetch.h"

namespace posdb::frontier {
namespace {

template <class Item>
void append_bytes(Bytes& bytes, std::span<const Item> items) {
  const auto* const first = reinterpret_cast<const std::uint8_t*>(items.data());
  bytes.insert(bytes.end(), first, first + items.size_bytes());
}

std::uint32_t word_at(ByteView bytes, std::size_t index) {
  std::uint32_t word = 0;
  std::memcpy(&word, &bytes[index * sizeof word], sizeof word);
  return word;
}

}  // namespace

/// For each thread, between two exchanges: some tens of milliseconds, and megabytes of children.
std::size_t Partition::blocks_in_step(int stones) {
  return std::size_t{1} << std::clamp(26 - stones, 2, 11);
}

std::size_t Partition::run_length(const SolvedTier& tier) const {
  return threads_ *
         std::max<std::size_t>(1, blocks_in_step(tier.index().stones()) / tier.blocks_of(0).size());
}

std::vector<std::size_t> Partition::own_chunks(const SolvedTier& tier, ChunkRange range) const {
  std::vector<std::size_t> own;
  for (std::size_t chunk = range.first; chunk < range.end; ++chunk) {
    if (owner(tier, chunk) == communicator_.rank()) own.push_back(chunk);
  }
  return own;
}

BlockSolver& Partition::solver() {
  auto& own = solvers_[thread_index()];
  if (!own) own = std::make_unique<BlockSolver>(rules_, kernel_, solvers_stones_, budget_);
  return *own;
}

/// For each other rank, its blocks that these have as children, once each.
std::vector<std::vector<std::uint32_t>> Partition::wanted(const Slices& slices,
                                                          const SolvedTier& above) {
  is_wanted_.resize(above.index().blocks().size() / 64 + 1);
  std::vector<std::vector<std::uint32_t>> firsts(slices.size());
  parallel_each(slices.size(), [&](std::size_t i) {
    for (const Mask block : slices[i]) {
      for (const BlockSolver::Child& child : solver().find_children(block)) {
        const std::size_t number = above.index().number(child.occupied);
        const std::uint64_t bit = std::uint64_t{1} << number % 64;
        const std::atomic_ref word(is_wanted_[number / 64]);
        if ((word.load(std::memory_order_relaxed) & bit) == 0 && (word.fetch_or(bit) & bit) == 0)
          firsts[i].push_back(static_cast<std::uint32_t>(number));
      }
    }
  });
  std::vector<std::vector<std::uint32_t>> by_owner(communicator_.size());
  for (const auto& numbers : firsts) {
    for (const std::uint32_t number : numbers) {
      is_wanted_[number / 64] = 0;
      by_owner[owner(above, above.chunk_of(number))].push_back(number);
    }
  }
  by_owner[communicator_.rank()].clear();
  return by_owner;
}

/// The sizes of the blocks that are asked for, and then their runs.
void Partition::lend(const SolvedTier& above, ByteView request, Bytes& reply) const {
  reply.resize(request.size());
  SolvedTier::Scratch scratch;
  prefetching(
      request.size() / sizeof(std::uint32_t),
      [&](std::size_t i) { prefetch(above.entry(word_at(request, i))); },
      [&](std::size_t i) { above.prefetch_runs(word_at(request, i)); },
      [&](std::size_t i) {
        const Runs runs = above.runs(word_at(request, i), scratch);
        const auto size = static_cast<std::uint32_t>(runs.size());
        std::memcpy(&reply[i * sizeof size], &size, sizeof size);
        append_bytes(reply, runs);
      });
  if (!reply.empty()) reply.resize(reply.size() + kRunPadding * sizeof(std::uint16_t));
}

void Partition::exchange(const std::vector<Bytes>& sent, std::vector<Bytes>& received) {
  for (const Bytes& message : sent) traffic_ += message.size();
  communicator_.exchange(sent, received);
}

/// They stay in the messages that bring them.
void Partition::borrow_children(const Slices& slices, SolvedTier& above) {
  const auto numbers = wanted(slices, above);
  std::vector<Bytes> ours(numbers.size());
  std::vector<Bytes> theirs;
  for (std::size_t rank = 0; rank < ours.size(); ++rank)
    append_bytes(ours[rank], std::span(numbers[rank]));
  exchange(ours, theirs);
  parallel_each(theirs.size(), [&](std::size_t rank) { lend(above, theirs[rank], lent_[rank]); });
  exchange(lent_, borrowed_);
  above.give_back();
  for (std::size_t rank = 0; rank < ours.size(); ++rank) {
    const std::vector<std::uint32_t>& blocks = numbers[rank];
    const auto* next =
        reinterpret_cast<const std::uint16_t*>(borrowed_[rank].data() + ours[rank].size());
    prefetching(
        blocks.size(), [&](std::size_t i) { prefetch(above.entry(blocks[i])); },
        [&](std::size_t i) {
          const Runs runs(next, word_at(borrowed_[rank], i));
          above.borrow(blocks[i], runs);
          next += runs.size();
        });
  }
}

/// A chunk's children may be too many to hold, so all its chunks go forward a slice at a time.
std::vector<SolvedChunk> Partition::solve(SolvedTier& tier, SolvedTier* above, ChunkRange round) {
  const int stones = tier.index().stones();
  if (std::exchange(solvers_stones_, stones) != stones)
    solvers_ = decltype(solvers_)(thread_count());
  const std::vector<std::size_t> own = own_chunks(tier, round);
  std::vector<OpenChunk> open(own.size(), OpenChunk(rules_.keeps(stones)));
  std::vector<SolvedChunk> solved(own.size());
  const std::size_t step = blocks_in_step(stones);
  const std::size_t longest = tier.blocks_of(round.first).size();
  for (std::size_t done = 0; done < longest; done += step) {
    Slices slices(own.size());
    for (std::size_t i = 0; i < own.size(); ++i) {
      const auto blocks = tier.blocks_of(own[i]);
      if (done < blocks.size())
        slices[i] = blocks.subspan(done, std::min(step, blocks.size() - done));
    }
    if (above != nullptr) borrow_children(slices, *above);
    parallel_each(own.size(), [&](std::size_t i) {
      for (const Mask block : slices[i]) open[i].solve(solver(), block, above);
      if (done + step >= longest)
        solved[i] = std::exchange(open[i], OpenChunk(false)).close(tier, own[i]);
    });
  }
  return solved;
}

}  // namespace posdb::frontier
