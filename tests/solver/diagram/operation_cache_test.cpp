#include "solver/diagram/store/operation_cache.h"

#include "tests/support/support.h"

namespace posdb::diagram {
namespace {

NodeId result_of(Operands pair, std::size_t records) {
  return node_id(static_cast<std::uint32_t>(1 + (scramble(pair.key()) >> 32) % (records - 1)),
                 kSymmetric);
}

TEST(OperationCache, KeepsItsEntriesAsItGrowsAndNeverConfusesThem) {
  MemoryBudget budget(1 << 30);
  OperationCache cache(budget);
  Random random(3);
  std::vector<Operands> stored;
  std::vector<NodeId> results;
  for (int round = 0; round < 8; ++round, cache.double_size()) {
    const std::size_t records = OperationCache::max_records(cache.set_bits());
    const auto any_id = [&] {
      return node_id(static_cast<std::uint32_t>(1 + random() % (records - 1)),
                     random() & kMirrored);
    };
    for (int i = 0; i < 100; ++i) {
      stored.push_back({any_id(), any_id()});
      results.push_back(result_of(stored.back(), records));
      cache.store(stored.back(), results.back());
    }
    for (std::size_t i = 0; i < stored.size(); ++i) {
      ASSERT_EQ(cache.find(stored[i]), results[i]);
      for (std::uint32_t bit = kMirrored; bit < records << kFlagBits; bit *= 2) {
        ASSERT_EQ(cache.find({NodeId{bits(stored[i].first) ^ bit}, stored[i].second}),
                  NodeId::None);
        ASSERT_EQ(cache.find({stored[i].first, NodeId{bits(stored[i].second) ^ bit}}),
                  NodeId::None);
      }
    }
  }
}

}  // namespace
}  // namespace posdb::diagram
