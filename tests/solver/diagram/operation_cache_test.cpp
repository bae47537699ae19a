#include "solver/diagram/store/operation_cache.h"

#include "tests/support/support.h"

namespace posdb::diagram {
namespace {

/// Stores answers for records below `end`, and asks for them and for their near misses.
void expect_exact(OperationCache& cache, std::uint64_t end, Random& random) {
  const auto any_id = [&] { return node_id(1 + random() % (end - 1), random() & kMirrored); };
  const auto find = [&](Operands operands) {
    return cache.view().find(cache.view().place(operands)).result;
  };
  for (int i = 0; i < 300; ++i) {
    const Operands operands{any_id(), any_id()};
    const NodeId result = any_id();
    cache.view().store(cache.view().place(operands), result);
    if (i % 2 == 0) cache.view().promote(cache.view().place(operands));
    ASSERT_EQ(find(operands), result);
    for (std::uint64_t bit = kMirrored; bit < end << kFlagBits; bit *= 2) {
      ASSERT_EQ(find({NodeId{bits(operands.first) ^ bit}, operands.second}), NodeId::None);
      ASSERT_EQ(find({operands.first, NodeId{bits(operands.second) ^ bit}}), NodeId::None);
    }
  }
}

TEST(OperationCache, NeverConfusesOperandsOfAnyLength) {
  MemoryBudget budget(1 << 30);
  OperationCache cache(budget);
  Random random(3);
  for (const int length : {16, 22, 24, 26, 30, 32, 34}) {
    cache.admit(std::uint64_t{1} << length, in_turn);
    expect_exact(cache, std::uint64_t{1} << length, random);
  }
}

TEST(OperationCache, KeepsItsEntriesAsItGrows) {
  MemoryBudget budget(1 << 30);
  OperationCache cache(budget);
  Random random(4);
  const auto any_id = [&] { return node_id(1 + random() % 1'000'000, random() & kMirrored); };
  std::vector<std::pair<Operands, NodeId>> stored;
  for (int round = 0; round < 8; ++round, cache.double_size(in_turn)) {
    for (int i = 0; i < 10; ++i) {
      const auto [operands, result] = stored.emplace_back(Operands{any_id(), any_id()}, any_id());
      cache.view().store(cache.view().place(operands), result);
    }
    for (const auto& [operands, result] : stored)
      ASSERT_EQ(cache.view().find(cache.view().place(operands)).result, result);
  }
}

}  // namespace
}  // namespace posdb::diagram
