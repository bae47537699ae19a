#include <gtest/gtest.h>

#include "formats/text/strings.h"
#include "generator/sampling/random.h"
#include "tests/fuzz/targets.h"

namespace posdb::fuzz {
namespace {

std::string mutated(std::string input, const std::string& donor, Random& random) {
  do {
    const std::size_t at = random() % (input.size() + 1);
    const std::uint64_t kind = at == input.size() ? 0 : random() % 6;
    if (kind == 0) input.insert(at, donor.substr(random() % donor.size(), random() % 12));
    if (kind == 1) input.erase(at, random() % 6);
    if (kind == 2) input[at] = static_cast<char>(random());
    if (kind == 3) input[at] = donor[random() % donor.size()];
    if (kind >= 4) input[at] = static_cast<char>(input[at] ^ 1 << random() % 3);
  } while (random() % 2 == 0);
  return input;
}

class Fuzz : public testing::TestWithParam<std::size_t> {};

TEST_P(Fuzz, MutatedInputsAreReadOrRefused) {
  const Target& target = targets()[GetParam()];
  const std::vector<std::string> seeds = target.seeds();
  for (const std::string& seed : seeds) EXPECT_NO_THROW(target.run(seed)) << printable(seed);
  Random random(9);
  for (std::size_t i = 0; i < 1500; ++i) {
    const std::string input =
        mutated(seeds[i % seeds.size()], seeds[random() % seeds.size()], random);
    ASSERT_NO_THROW(target.offer(input)) << printable(input);
  }
}

INSTANTIATE_TEST_SUITE_P(Parsers, Fuzz, testing::Range<std::size_t>(0, targets().size()),
                         [](const auto& test) { return std::string(targets()[test.param].name); });

}  // namespace
}  // namespace posdb::fuzz
