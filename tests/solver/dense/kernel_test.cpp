#include "solver/dense/kernel.h"

#include "tests/support/support.h"

namespace posdb::dense {
namespace {

bool bit_of(const std::vector<Word>& table, std::uint64_t number) {
  return (table[number / 64] >> number % 64 & 1) != 0;
}

std::vector<Word> random_table(int variables, Random& random) {
  std::vector<Word> table(words_for(variables));
  for (Word& word : table) word = random() & used_bits(variables);
  return table;
}

Substitution random_substitution(Random& random) {
  Substitution move{.variables = static_cast<int>(random() % 14)};
  std::vector<std::int8_t> sources;
  for (int variable = 0; variable < move.variables; ++variable) {
    if (random() % 5 != 0) {
      sources.push_back(static_cast<std::int8_t>(variable));
      continue;
    }
    move.needed |= 1 << variable;
    move.values |= random() % 2 << variable;
  }
  for (auto constants = random() % 4; constants > 0; --constants)
    sources.push_back(random() % 2 == 0 ? Substitution::kZero : Substitution::kOne);
  for (const int i : random_order(static_cast<int>(sources.size()), random))
    move.sources[move.later_variables++] = sources[i];
  return move;
}

TEST(DenseKernel, SubstitutesAsBitByBit) {
  for (const Kernel& kernel : available_kernels()) {
    Random random(1);
    for (int i = 0; i < 150; ++i) {
      const Substitution move = random_substitution(random);
      const std::array later = {random_table(move.later_variables, random),
                                random_table(move.later_variables, random)};
      const std::array before = {random_table(move.variables, random),
                                 std::vector<Word>(words_for(move.variables))};
      const std::vector<Word> guard = random_table(move.variables, random);
      std::array sums = before;
      std::vector<Word> spare(2 * words_for(std::max(move.variables, move.later_variables)));
      kernel.substitute(move, std::array{later[0].data(), later[1].data()},
                        std::array{sums[0].data(), sums[1].data()}.data(),
                        i % 2 == 0 ? nullptr : guard.data(), spare.data());
      int wrong = 0;
      for (std::uint64_t number = 0; number < 64 * sums[0].size(); ++number) {
        std::uint64_t next = 0;
        for (int j = 0; j < move.later_variables; ++j)
          next |= (move.sources[j] < 0 ? static_cast<int>(move.sources[j] == Substitution::kOne)
                                       : number >> move.sources[j] & 1)
                  << j;
        const bool applies = number >> move.variables == 0 &&
                             (number & move.needed) == move.values &&
                             (i % 2 == 0 || bit_of(guard, number));
        for (const std::size_t table : {0, 1})
          wrong += static_cast<int>(
              bit_of(sums[table], number) !=
              (bit_of(before[table], number) || (applies && bit_of(later[table], next))));
      }
      ASSERT_EQ(wrong, 0) << kernel.name << ", case " << i;
    }
  }
}

TEST(DenseKernel, ComplementsVariablesAsBitByBit) {
  Random random(2);
  for (const Kernel& kernel : available_kernels()) {
    for (int variables = 0; variables <= 11; ++variables) {
      const std::vector<Word> before = random_table(variables, random);
      std::vector<Word> table = before;
      kernel.complement_variables(table.data(), variables);
      for (std::uint64_t number = 0, last = (1 << variables) - 1; number < 64 * table.size();
           ++number)
        ASSERT_EQ(bit_of(table, number), number <= last && bit_of(before, last - number))
            << kernel.name;
    }
  }
}

}  // namespace
}  // namespace posdb::dense
