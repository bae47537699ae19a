#include "solver/runtime/buffer.h"

#include <numeric>

#include "solver/runtime/parallel.h"
#include "tests/support/support.h"

namespace posdb {
namespace {

// The sizes lead from the heap to small pages, to huge ones, and back.
TEST(Buffer, KeepsItsContentAndGainsZerosAtEverySize) {
  MemoryBudget budget(64 << 20);
  Buffer<std::uint32_t> buffer(budget, 0);
  std::vector<std::uint32_t> plain;
  for (const std::size_t size : {5, 30'001, 40'003, 900'007, 1'100'009, 2'000'003, 1'050'001,
                                 1'500'007, 20'011, 1'300'021}) {
    with_threads(3, [&] {
      buffer.resize(size, parallel_each);
      buffer.populate(parallel_each, std::min(size, plain.size()));
    });
    plain.resize(size);
    ASSERT_TRUE(std::ranges::equal(buffer, plain)) << size;
    std::iota(plain.begin(), plain.end(), size);
    std::ranges::copy(plain, buffer.begin());
  }
  buffer.resize(0);
  EXPECT_EQ(budget.room(), budget.limit());
}

}  // namespace
}  // namespace posdb
