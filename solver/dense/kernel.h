#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "formats/table/dense_layout.h"

// The dense engine's work on truth tables, in vectors. A truth table of k variables has 2^k bits,
// and bit i is for the colouring whose variables are the binary digits of i. One of under six
// variables is the low bits of a word, and its other bits are 0.

namespace posdb::dense {

using Word = std::uint64_t;

/// The bits of a word at which each of its six variables is 1.
inline constexpr std::array<Word, 6> kHaving = {0xAAAA'AAAA'AAAA'AAAA, 0xCCCC'CCCC'CCCC'CCCC,
                                                0xF0F0'F0F0'F0F0'F0F0, 0xFF00'FF00'FF00'FF00,
                                                0xFFFF'0000'FFFF'0000, 0xFFFF'FFFF'0000'0000};

/// What a move does to the variables of a block. Take Clobber on a row of three stones a b c, where
/// a takes b. It needs a = X and b = O, and leaves two stones: a constant X, and c. So the move's
/// score for the colouring (X, O, c) is the later block's score for (X, c).
struct Substitution {
  static constexpr std::int8_t kZero = -1;
  static constexpr std::int8_t kOne = -2;

  int variables = 0;
  std::uint64_t needed = 0;  ///< The variables that must have a given value.
  std::uint64_t values = 0;
  int later_variables = 0;
  /// For each variable of the later block: a constant, or an earlier variable that is not needed.
  /// Each of those comes just once.
  std::array<std::int8_t, DenseShape::kMostVariables> sources;
};

/// A Boolean formula as a list of gates. A wire is twice a register, plus 1 if it is negated.
/// Register 0 is false, and the variables follow it.
struct Circuit {
  using Wire = std::uint32_t;
  static constexpr Wire kFalse = 0;
  static constexpr Wire kTrue = 1;

  struct Gate {
    std::uint32_t out;
    Wire a;
    Wire b;
  };
  /// Each gate sets its register to a & b. In a loop it adds that, until nothing changes.
  struct Stage {
    std::size_t end;
    bool is_loop;
  };

  int variables = 0;
  std::uint32_t registers = 0;
  std::vector<Gate> gates;
  std::vector<Stage> stages;
};

/// The operations, as built for one instruction set.
struct Kernel {
  /// The words that `evaluate` needs for each register.
  static constexpr std::size_t kTile = 32;

  const char* name;
  /// Adds each of the `later` tables, read through the move, to its own table in `sums`; but only
  /// where `guard` is true, unless that is null. `spare` is as large as all the tables of either
  /// block.
  void (*substitute)(const Substitution& move, std::span<const Word* const> later,
                     Word* const* sums, const Word* guard, Word* spare);
  /// Negates every variable.
  void (*complement_variables)(Word* table, int variables);
  /// Writes the truth table of each wire.
  void (*evaluate)(const Circuit& circuit, std::span<const Circuit::Wire> wires,
                   Word* const* tables, Word* registers);
};

/// Those that this processor can run, the fastest first.
std::vector<Kernel> available_kernels();

/// The bits of a word that a table of so many variables uses.
constexpr Word used_bits(int variables) {
  return variables >= 6 ? ~Word{0} : (Word{1} << (1 << variables)) - 1;
}

}  // namespace posdb::dense
