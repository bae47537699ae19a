// Highway compiles this file once for each instruction set.
//
// A vector holds the colourings of the lowest few variables, and its address gives the others. To
// read a table through a move, we put each variable where the earlier block has it. Between
// addresses that costs nothing: it is only another order of reading. For each place inside a vector
// it takes at most one pass, which exchanges that place with another.

#include "solver/dense/kernel.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "solver/runtime/highway_targets.h"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/dense/kernel.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace posdb::dense::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// The next number that has no bits outside `mask`.
HWY_INLINE std::size_t next_within(std::size_t number, std::size_t mask) {
  return (number - mask) & mask;
}

/// The passes that read a table through one move.
struct Passes {
  static constexpr int kMostPlaces = DenseShape::kMostVariables + 9;

  /// A vector holds `inner` variables.
  HWY_INLINE Passes(const Substitution& move, int inner) {
    // What each place holds: an earlier variable, or a constant that tells which half is of use.
    std::array<std::int8_t, kMostPlaces> held;
    std::array<std::int8_t, DenseShape::kMostVariables> place_of;
    int places = 0;
    for (int i = 0; i < std::max(inner, move.later_variables); ++i) {
      const std::int8_t source = i < move.later_variables ? move.sources[i] : Substitution::kZero;
      if (i >= inner)
        (source >= 0 ? read_mask : read_base) |=
            static_cast<std::size_t>(source != Substitution::kZero) << (i - inner);
      if (i >= inner && source < 0) continue;
      if (source >= 0) place_of[source] = static_cast<std::int8_t>(places);
      held[places++] = source;
    }
    const std::uint64_t free = ((std::uint64_t{1} << move.variables) - 1) & ~move.needed;
    write_mask = free >> inner;
    write_base = move.values >> inner;
    while (places < inner + std::popcount(write_mask)) held[places++] = Substitution::kZero;
    vectors = std::size_t{1} << (places - inner);

    const auto exchange = [&](int a, int b) HWY_ATTR {
      std::swap(held[a], held[b]);
      if (held[b] >= 0) place_of[held[b]] = static_cast<std::int8_t>(b);
      exchanges[count++] = {static_cast<std::int8_t>(std::min(a, b)),
                            static_cast<std::int8_t>(std::max(a, b))};
    };
    const auto inner_bits = static_cast<std::uint32_t>((1 << inner) - 1);
    for (auto rest = static_cast<std::uint32_t>(free) & inner_bits; rest != 0; rest &= rest - 1) {
      if (const int place = std::countr_zero(rest); held[place] != place)
        exchange(place, place_of[place]);
    }
    fixed = ~static_cast<std::uint32_t>(free) & inner_bits;
    wanted = static_cast<std::uint32_t>(move.values) & inner_bits;
    int vacant = inner;
    for (std::uint32_t rest = fixed; rest != 0; rest &= rest - 1) {
      const int place = std::countr_zero(rest);
      if (held[place] >= 0) {
        while (held[vacant] >= 0) ++vacant;
        exchange(place, vacant);
      }
      found |= static_cast<std::uint32_t>(held[place] == Substitution::kOne) << place;
    }

    for (int place = inner; place < places; ++place)
      first |= static_cast<std::size_t>(held[place] == Substitution::kOne) << (place - inner);
    int digit = 0;
    for (std::size_t rest = write_mask, changed = 0; rest != 0; rest &= rest - 1)
      steps[digit++] = changed ^= std::size_t{1}
                                  << (place_of[inner + std::countr_zero(rest)] - inner);
    steps[digit] = 0;
    written = std::size_t{1} << digit;
  }

  // First the vectors that agree with the constants are copied to the start of a spare table.
  std::size_t read_mask = 0;
  std::size_t read_base = 0;
  std::size_t vectors;
  // Then places are exchanged there.
  std::array<std::array<std::int8_t, 2>, 9> exchanges;
  int count = 0;
  // In the places that hold no variable, the bits of use are moved from `found` to `wanted`.
  std::uint32_t fixed;
  std::uint32_t found = 0;
  std::uint32_t wanted;
  // Last the vectors are written in order. As that count carries into a digit, their source changes
  // by that digit's step.
  std::size_t write_mask;
  std::size_t write_base;
  std::size_t written;
  std::size_t first = 0;
  std::array<std::size_t, DenseShape::kMostVariables + 1> steps;
};

/// The operations on vectors of up to so many words.
template <std::size_t MostLanes>
struct Vectors {
  static constexpr hn::CappedTag<Word, MostLanes> kTag{};
  using Vector = hn::Vec<decltype(kTag)>;
  static constexpr std::size_t kLanes = hn::MaxLanes(kTag);
  static constexpr int kInner = 6 + std::countr_zero(kLanes);

  static HWY_INLINE Vector load(const Word* table, std::size_t i) {
    return hn::LoadU(kTag, table + i * kLanes);
  }
  static HWY_INLINE void store(Vector vector, Word* table, std::size_t i) {
    hn::StoreU(vector, kTag, table + i * kLanes);
  }
  static HWY_INLINE Vector all(Word word) { return hn::Set(kTag, word); }
  /// Highway's own Iota is a call that fills an array.
  static HWY_INLINE Vector lane_numbers() {
    static constexpr std::array<Word, 8> kNumbers = {0, 1, 2, 3, 4, 5, 6, 7};
    return load(kNumbers.data(), 0);
  }
  static HWY_INLINE Vector choose(Vector mask, Vector yes, Vector no) {
    return hn::Xor(no, hn::And(mask, hn::Xor(yes, no)));
  }

  /// The bits at which the variable in a place is 1.
  static HWY_INLINE Vector having(int place) {
    if (place < 6) return all(kHaving[place]);
    return hn::VecFromMask(kTag, hn::TestBit(lane_numbers(), all(Word{1} << (place - 6))));
  }

  /// Lane i of the result is the lane that `lanes` has in its lane i.
  static HWY_INLINE Vector shuffled(Vector vector, Vector lanes) {
    if constexpr (kLanes == 1) {
      return vector;
    } else {
      return hn::TableLookupLanes(vector, hn::IndicesFromVec(kTag, lanes));
    }
  }
  /// The lanes that negate the variables in some places.
  static HWY_INLINE Vector negating(std::uint32_t places) {
    return hn::Xor(lane_numbers(), all(places >> 6));
  }

  static HWY_INLINE void exchange(Word* table, std::size_t vectors, int low, int high) {
    const Vector has_low = having(low);
    const int shift = 1 << low;
    if (high < 6) {
      const Vector mask = hn::AndNot(having(high), has_low);
      const int distance = (1 << high) - shift;
      for (std::size_t i = 0; i < vectors; ++i) {
        const Vector own = load(table, i);
        const Vector differing = hn::And(hn::Xor(hn::ShiftRightSame(own, distance), own), mask);
        store(hn::Xor(hn::Xor(own, differing), hn::ShiftLeftSame(differing, distance)), table, i);
      }
    } else if (high < kInner) {
      const Vector has_high = having(high);
      const Vector moves = hn::Xor(has_low, has_high);
      const Vector lanes = negating(1U << high | 1U << low);
      const int distance = low < 6 ? shift : 0;
      for (std::size_t i = 0; i < vectors; ++i) {
        const Vector own = load(table, i);
        const Vector other = shuffled(own, lanes);
        store(choose(moves,
                     choose(has_high, hn::ShiftRightSame(other, distance),
                            hn::ShiftLeftSame(other, distance)),
                     own),
              table, i);
      }
    } else {
      const std::size_t gap = std::size_t{1} << (high - kInner);
      const Vector lanes = negating(1U << low);
      for (std::size_t i = 0; i < vectors; i = ((i | gap) + 1) & ~gap) {
        const Vector without = load(table, i);
        const Vector with = load(table, i + gap);
        store(choose(has_low, low < 6 ? hn::ShiftLeftSame(with, shift) : shuffled(with, lanes),
                     without),
              table, i);
        store(choose(has_low, with,
                     low < 6 ? hn::ShiftRightSame(without, shift) : shuffled(without, lanes)),
              table, i + gap);
      }
    }
  }

  static void substitute(const Substitution& move, std::span<const Word* const> later,
                         Word* const* sums, const Word* guard, Word* spare) {
    const Passes passes(move, kInner);
    Vector mask = all(~Word{0});
    for (std::uint32_t rest = passes.fixed; rest != 0; rest &= rest - 1) {
      const int place = std::countr_zero(rest);
      mask = hn::And(mask, hn::Xor(having(place), all((passes.wanted >> place & 1) - Word{1})));
    }
    const Vector lanes = negating(passes.found ^ passes.wanted);
    const auto down = static_cast<int>(passes.found % 64);
    const auto up = static_cast<int>(passes.wanted % 64);

    // Small tables share their passes, and a large one has the cache to itself.
    const std::size_t together = passes.vectors * kLanes <= 512 ? later.size() : 1;
    for (std::size_t first = 0; first < later.size(); first += together) {
      for (std::size_t table = 0; table < together; ++table) {
        const Word* const source = later[first + table] + passes.read_base * kLanes;
        std::size_t from = 0;
        for (std::size_t to = table * passes.vectors;; ++to) {
          store(load(source, from), spare, to);
          from = next_within(from, passes.read_mask);
          if (from == 0) break;
        }
      }
      for (int i = 0; i < passes.count; ++i)
        exchange(spare, together * passes.vectors, passes.exchanges[i][0], passes.exchanges[i][1]);
      for (std::size_t table = 0; table < together; ++table) {
        Word* const sum = sums[first + table];
        std::size_t from = table * passes.vectors + passes.first;
        for (std::size_t done = 0, to = 0; done < passes.written;
             from ^= passes.steps[std::countr_zero(++done)]) {
          const std::size_t at =
              passes.write_base | std::exchange(to, next_within(to, passes.write_mask));
          Vector found = hn::And(
              hn::ShiftLeftSame(hn::ShiftRightSame(shuffled(load(spare, from), lanes), down), up),
              mask);
          if (guard != nullptr) found = hn::And(found, load(guard, at));
          store(hn::Or(load(sum, at), found), sum, at);
        }
      }
    }
  }

  static void complement_variables(Word* table, int variables) {
    const Vector lanes = negating((1U << kInner) - 1);
    const auto reversed = [&](Vector vector) HWY_ATTR {
      for (int place = 0; place < std::min(6, variables); ++place)
        vector = choose(all(kHaving[place]), hn::ShiftLeftSame(vector, 1 << place),
                        hn::ShiftRightSame(vector, 1 << place));
      return shuffled(vector, lanes);
    };
    const std::size_t vectors = words_for(variables) / kLanes;
    for (std::size_t low = 0, high = vectors - 1; 2 * low < vectors; ++low, --high) {
      const Vector earlier = reversed(load(table, low));
      store(reversed(load(table, high)), table, low);
      store(earlier, table, high);
    }
  }

  /// A tile at a time, so that the registers stay in the cache.
  static void evaluate(const Circuit& circuit, std::span<const Circuit::Wire> wires,
                       Word* const* tables, Word* registers) {
    const std::size_t vectors = words_for(circuit.variables) / kLanes;
    const std::size_t tile = std::min(vectors, Kernel::kTile / kLanes);
    const auto read = [&](Circuit::Wire wire, std::size_t i) HWY_ATTR {
      return hn::Xor(load(registers, wire / 2 * tile + i), all(-static_cast<Word>(wire % 2)));
    };
    for (std::size_t first = 0; first < vectors; first += tile) {
      for (std::size_t i = 0; i < tile; ++i) {
        store(all(0), registers, i);
        for (int variable = 0; variable < circuit.variables; ++variable)
          store(
              variable < kInner ? having(variable) : all(-((first + i) >> (variable - kInner) & 1)),
              registers, (1 + variable) * tile + i);
      }
      for (std::size_t begin = 0; const auto [end, is_loop] : circuit.stages) {
        const auto gates = std::span(circuit.gates).subspan(begin, end - begin);
        begin = end;
        for (bool changed = true; changed;) {
          Vector news = all(0);
          for (const auto [out, a, b] : gates) {
            for (std::size_t i = 0; i < tile; ++i) {
              const Vector before = is_loop ? load(registers, out * tile + i) : all(0);
              const Vector both = hn::And(read(a, i), read(b, i));
              news = hn::Or(news, hn::AndNot(before, both));
              store(hn::Or(before, both), registers, out * tile + i);
            }
          }
          changed = is_loop && !hn::AllTrue(kTag, hn::Eq(news, all(0)));
        }
      }
      for (std::size_t wire = 0; wire < wires.size(); ++wire) {
        for (std::size_t i = 0; i < tile; ++i)
          store(hn::And(read(wires[wire], i), all(used_bits(circuit.variables))), tables[wire],
                first + i);
      }
    }
  }
};

/// Calls `use` with the widest vectors that a table of so many variables fills.
template <class Use>
HWY_INLINE void with_vectors_for(int variables, Use use) {
  if (variables >= 9) return use(Vectors<8>());
  return variables == 8 ? use(Vectors<4>()) : use(Vectors<1>());
}

void substitute(const Substitution& move, std::span<const Word* const> later, Word* const* sums,
                const Word* guard, Word* spare) {
  with_vectors_for(std::min(move.variables, move.later_variables), [&](auto vectors) HWY_ATTR {
    vectors.substitute(move, later, sums, guard, spare);
  });
}

void complement_variables(Word* table, int variables) {
  with_vectors_for(variables,
                   [&](auto vectors) HWY_ATTR { vectors.complement_variables(table, variables); });
}

void evaluate(const Circuit& circuit, std::span<const Circuit::Wire> wires, Word* const* tables,
              Word* registers) {
  with_vectors_for(circuit.variables, [&](auto vectors) HWY_ATTR {
    vectors.evaluate(circuit, wires, tables, registers);
  });
}

}  // namespace

Kernel kernel() {
  return {hwy::TargetName(HWY_TARGET), substitute, complement_variables, evaluate};
}

}  // namespace posdb::dense::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace posdb::dense {

std::vector<Kernel> available_kernels() { return POSDB_SUPPORTED_KERNELS(kernel); }

}  // namespace posdb::dense
#endif
