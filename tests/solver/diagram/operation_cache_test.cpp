#include "solver/diagram/store/operation_cache.h"

#include <map>

#include "tests/support/support.h"

namespace posdb::diagram {
namespace {

NodeId recall(OperationCache& cache, NodeId a, NodeId b) {
  auto [set, key] = cache.shape().place(a, b);
  NodeId result = NodeId::None;
  cache.recall({{&a, 1}, {&b, 1}}, {{&set, 1}, {&key, 1}}, {&result, 1});
  return result;
}

void remember(OperationCache& cache, NodeId a, NodeId b, NodeId result) {
  const OperationCache::Place place = cache.shape().place(a, b);
  cache.remember({{&a, 1}, {&b, 1}}, {&place, 1}, {&result, 1});
}

NodeId any_id(Random& random, std::uint64_t end) {
  return node_id(2 + random() % (end - 2), random() & kMirrored);
}

/// Stores answers for records below `end`, and asks for them and for their near misses.
void expect_exact(OperationCache& cache, std::uint64_t end, Random& random) {
  for (int i = 0; i < 300; ++i) {
    const NodeId a = any_id(random, i % 2 == 0 ? end : 1 << 14);  // With a short key, and without.
    const NodeId b = any_id(random, end);
    const NodeId result = std::array{a, b, any_id(random, end)}[i % 3];
    remember(cache, a, b, result);
    ASSERT_EQ(recall(cache, a, b), result);
    ASSERT_EQ(recall(cache, b, a), result);  // Now off probation.
    for (std::uint64_t bit = kMirrored; bit < end << kFlagBits; bit *= 2) {
      ASSERT_EQ(recall(cache, NodeId{bits(a) ^ bit}, b), NodeId::None);
      ASSERT_EQ(recall(cache, a, NodeId{bits(b) ^ bit}), NodeId::None);
    }
  }
}

TEST(OperationCache, NeverConfusesOperandsOfAnyLength) {
  MemoryBudget budget(1 << 30);
  OperationCache cache(budget);
  Random random(3);
  for (const int length : {18, 22, 24, 26, 30, 32, 34}) {
    cache.admit(std::uint64_t{1} << length, in_turn);
    expect_exact(cache, std::uint64_t{1} << length, random);
  }
}

TEST(OperationCache, KnowsTheMirrorOfAComparisonAndOfNothingElse) {
  MemoryBudget budget(1 << 30);
  OperationCache cache(budget);
  Random random(5);
  for (const int length : {16, 34}) {
    cache.admit(std::uint64_t{1} << length, in_turn);
    for (int i = 0; i < 100; ++i) {
      const auto any = [&] { return any_id(random, 1 << 14); };
      const std::array ids = {any(), any(), any(), any()};
      remember(cache, ids[0], ids[1], ids[0]);
      ASSERT_EQ(recall(cache, mirror(ids[0]), mirror(ids[1])), mirror(ids[1]));
      remember(cache, ids[2], ids[3], ids[0]);
      ASSERT_EQ(recall(cache, mirror(ids[2]), mirror(ids[3])), NodeId::None);
    }
  }
}

TEST(OperationCache, KeepsItsEntriesAsItGrows) {
  MemoryBudget budget(1 << 30);
  OperationCache cache(budget);
  Random random(4);
  std::vector<std::array<NodeId, 3>> stored;
  for (int round = 0; round < 8; ++round, cache.double_size(in_turn)) {
    for (int i = 0; i < 12; ++i) {
      std::array ids = {any_id(random, 1 << 12), any_id(random, 1 << 20), any_id(random, 1 << 20)};
      ids[2] = ids[i % 3];
      remember(cache, ids[0], ids[1], ids[2]);
      stored.push_back(ids);
    }
    for (const auto& [a, b, result] : stored) ASSERT_EQ(recall(cache, a, b), result);
  }
}

TEST(OperationCache, KeepsSomeEntriesAsItShrinksAndMakesUpNone) {
  MemoryBudget budget(1 << 30);
  OperationCache cache(budget);
  Random random(6);
  cache.admit(1 << 10, in_turn);
  for (int round = 0; round < 5; ++round) cache.double_size(in_turn);
  std::map<std::pair<NodeId, NodeId>, NodeId> stored;
  while (stored.size() < 5000) {
    std::array ids = {node_id(2 + random() % 99, 0), any_id(random, 1 << 10), any_id(random, 999)};
    if (record(ids[1]) > 100 && stored.try_emplace({ids[0], ids[1]}, ids[random() % 3]).second)
      remember(cache, ids[0], ids[1], stored[{ids[0], ids[1]}]);
  }
  int halvings = 0;
  for (; cache.halve(in_turn); ++halvings) {
    std::size_t known = 0;
    for (const auto& [operands, result] : stored) {
      const NodeId found = recall(cache, operands.first, operands.second);
      ASSERT_THAT(found, testing::AnyOf(result, NodeId::None));
      known += static_cast<std::size_t>(found == result);
    }
    EXPECT_GT(known, 2 * cache.sets());
  }
  EXPECT_EQ(halvings, 5);
}

}  // namespace
}  // namespace posdb::diagram
