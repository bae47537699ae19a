// Highway compiles this file once for each instruction set. Arrays of vectors need their braces:
// std::array's own constructor is not built for the set, and on ARM cannot call the vectors'.

#include "solver/frontier/kernel.h"

#include <algorithm>
#include <bit>
#include <boost/endian/conversion.hpp>

#include "solver/runtime/highway_targets.h"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/frontier/kernel.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace posdb::frontier::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// A point's bits, from the lowest, choose: the bit in a word, the word in a vector, the vector in
// a group, and the group. A group is worked on in registers.
constexpr hn::CappedTag<std::uint64_t, 8> kWords;
using Vector = hn::Vec<decltype(kWords)>;
constexpr std::size_t kLanes = hn::MaxLanes(kWords);
constexpr std::size_t kGroupVariables = 3;
constexpr std::size_t kGroupVectors = 1 << kGroupVariables;
using Group = std::array<Vector, kGroupVectors>;
constexpr std::size_t kGroupWords = kGroupVectors * kLanes;
constexpr int kVectorVariables = 6 + std::countr_zero(kLanes);
static_assert(64 * kGroupWords <= 1 << kMinVariables);

/// A loop that is sure to be unrolled, so that its vectors can stay in registers.
template <std::size_t Count = kGroupVectors, class Body>
HWY_INLINE void unrolled(Body body) {
#pragma GCC unroll 8
  for (std::size_t i = 0; i < Count; ++i) body(i);
}

HWY_INLINE bool is_empty(const Group& group) {
  Vector any = hn::Zero(kWords);
  unrolled([&](std::size_t i) HWY_ATTR { any = hn::Or(any, group[i]); });
  return hn::AllTrue(kWords, hn::Eq(any, hn::Zero(kWords)));
}

/// The points of a vector that have variable J.
template <int J>
HWY_INLINE Vector having() {
  if constexpr (J < 6) {
    return hn::Set(kWords, ~(UINT64_MAX / ((std::uint64_t{1} << (1 << J)) + 1)));
  } else {
    return hn::VecFromMask(kWords, hn::TestBit(hn::Iota(kWords, 0), hn::Set(kWords, 1 << (J - 6))));
  }
}

/// Each point takes the value of its neighbour across variable J: from below if `FromBelow`, and
/// else from above. Points with no such neighbour get anything.
template <int J, bool FromBelow>
HWY_INLINE Vector neighbour(Vector v) {
  if constexpr (J >= 6) {
    const Vector lanes = hn::Xor(hn::Iota(kWords, 0), hn::Set(kWords, 1 << (J - 6)));
    return hn::TableLookupLanes(v, hn::IndicesFromVec(kWords, lanes));
  } else if constexpr (FromBelow) {
    return hn::ShiftLeft<1 << J>(v);
  } else {
    return hn::ShiftRight<1 << J>(v);
  }
}

template <int J = 0>
HWY_INLINE Vector closed_upwards(Vector v) {
  if constexpr (J == kVectorVariables) {
    return v;
  } else {
    return closed_upwards<J + 1>(hn::OrAnd(v, neighbour<J, true>(v), having<J>()));
  }
}

/// Keeps those of `points` whose every neighbour above, within the vector, is in `v`.
template <int J = 0>
HWY_INLINE Vector just_below(Vector v, Vector points) {
  if constexpr (J == kVectorVariables) {
    return points;
  } else {
    return just_below<J + 1>(v, hn::And(points, hn::Or(neighbour<J, false>(v), having<J>())));
  }
}

/// Point p takes the value of its complement, which is the same position for the other player.
HWY_INLINE Vector complemented(Vector v) {
#if HWY_TARGET == HWY_SCALAR
  std::uint64_t word = __builtin_bswap64(hn::GetLane(v));
  word = (word & 0x0F0F0F0F0F0F0F0F) << 4 | (word >> 4 & 0x0F0F0F0F0F0F0F0F);
  word = (word & 0x3333333333333333) << 2 | (word >> 2 & 0x3333333333333333);
  return hn::Set(kWords, (word & 0x5555555555555555) << 1 | (word >> 1 & 0x5555555555555555));
#else
  alignas(16) static constexpr std::array<std::uint64_t, 2> kNibbles = {0x0E060A020C040800,
                                                                        0x0F070B030D050901};
  alignas(16) static constexpr std::array<std::uint64_t, 2> kBytes = {0x0001020304050607,
                                                                      0x08090A0B0C0D0E0F};
  const Vector reversed = hn::LoadDup128(kWords, kNibbles.data());
  const Vector low = hn::TableLookupBytes(reversed, hn::AndNot(having<2>(), v));
  const Vector high = hn::TableLookupBytes(reversed, hn::AndNot(having<2>(), hn::ShiftRight<4>(v)));
  const Vector bytes = hn::Or(hn::ShiftLeft<4>(low), high);
  return hn::Reverse(kWords, hn::TableLookupBytes(bytes, hn::LoadDup128(kWords, kBytes.data())));
#endif
}

HWY_FLATTEN void close_upwards(PointSet set, PointSet also) {
  for (std::size_t at = 0; at < set.size(); at += kGroupWords) {
    Group group{};
    const auto include = [&](const std::uint64_t* words) HWY_ATTR {
      unrolled([&](std::size_t i) HWY_ATTR {
        group[i] = hn::Or(group[i], hn::LoadU(kWords, words + i * kLanes));
      });
    };
    unrolled([&](std::size_t i)
                 HWY_ATTR { group[i] = closed_upwards(hn::LoadU(kWords, &set[at + i * kLanes])); });
    unrolled<kGroupVariables>([&](std::size_t j) HWY_ATTR {
      unrolled([&](std::size_t i) HWY_ATTR { group[i] = hn::Or(group[i], group[i & ~(1U << j)]); });
    });
    if (!also.empty()) include(&also[at]);
    // The groups just below this one are closed already.
    for (std::size_t bits = at; bits != 0; bits &= bits - 1) include(&set[at ^ (bits & -bits)]);
    unrolled([&](std::size_t i) HWY_ATTR { hn::StoreU(group[i], kWords, &set[at + i * kLanes]); });
  }
}

/// Stores the complements of one group's largest unmarked points, and returns a bit for each word
/// that has any.
HWY_INLINE std::uint64_t group_blockers(PointSet set, PointSet within, std::size_t at,
                                        std::uint64_t* words) {
  Group points{};
  const auto require = [&](const std::uint64_t* marked) HWY_ATTR {
    unrolled([&](std::size_t i) HWY_ATTR {
      points[i] = hn::And(points[i], hn::LoadU(kWords, marked + i * kLanes));
    });
  };
  const auto own = [&](std::size_t i) HWY_ATTR { return hn::LoadU(kWords, &set[at + i * kLanes]); };
  unrolled([&](std::size_t i) HWY_ATTR { points[i] = hn::Not(own(i)); });
  if (!within.empty()) require(&within[at]);
  // On a large block most groups have none, and the nearest groups above soon show it.
  for (std::size_t bits = set.size() - kGroupWords - at; bits != 0; bits &= bits - 1) {
    if (is_empty(points)) return 0;
    require(&set[at | (bits & -bits)]);
  }
  if (is_empty(points)) return 0;
  unrolled([&](std::size_t i) HWY_ATTR {
    points[i] = just_below(own(i), points[i]);
    unrolled<kGroupVariables>([&](std::size_t j) HWY_ATTR {
      if ((i >> j & 1) == 0) points[i] = hn::And(points[i], own(i | 1U << j));
    });
  });

  std::uint64_t any = 0;
  unrolled([&](std::size_t i) HWY_ATTR {
    const Vector blockers = complemented(points[kGroupVectors - 1 - i]);
    hn::StoreU(blockers, kWords, words + i * kLanes);
    std::array<std::uint8_t, 8> lanes{};
    hn::StoreMaskBits(kWords, hn::Not(hn::Eq(blockers, hn::Zero(kWords))), lanes.data());
    any |= std::uint64_t{lanes[0]} << i * kLanes;
  });
  return any;
}

/// Writes `base` plus the place of each set bit, and a few values past them. Returns their end.
HWY_INLINE Subset* list_bits(std::uint64_t word, Subset base, Subset* out) {
  constexpr std::uint64_t kGuard = std::uint64_t{1} << 63;  // Spares a test for zero.
  Subset* const end = out + std::popcount(word);
  do {
    // Most words have no more than this, so the loop's end is easy to predict.
    unrolled<6>([&](std::size_t /*i*/) HWY_ATTR {
      *out++ = base + std::countr_zero(word | kGuard);
      word &= word - 1;
    });
  } while (out < end);
  return end;
}

HWY_FLATTEN std::size_t blockers(PointSet set, PointSet within, std::vector<Subset>& points) {
  std::size_t count = 0;
  for (std::size_t at = set.size(); at != 0;) {
    const auto base = static_cast<Subset>(64 * (set.size() - at));
    at -= kGroupWords;
    if ((set[at] & 1) != 0) continue;  // The group's least point is marked, and so all are.
    std::array<std::uint64_t, kGroupWords> words;
    if (points.size() < count + 64 * kGroupWords) points.resize(2 * count + 64 * kGroupWords);
    Subset* out = &points[count];
    for (auto any = group_blockers(set, within, at, words.data()); any != 0; any &= any - 1) {
      out = list_bits(words[std::countr_zero(any)], base + 64 * std::countr_zero(any), out);
    }
    count = out - points.data();
  }
  return count;
}

/// For each point of a word, its supersets there.
constexpr auto kSupersets = [] {
  std::array<std::uint64_t, 64> words{};
  for (unsigned point = 0; point < words.size(); ++point) {
    for (unsigned above = point; above < 64; above = (above + 1) | point)
      words[point] |= std::uint64_t{1} << above;
  }
  return words;
}();

/// The points of one group that include a line. Lines are so few that this is quicker than closing
/// a third set, and leaves the cache to the other two.
HWY_INLINE void group_with_a_line(std::span<const Subset> lines, std::size_t at,
                                  std::uint64_t* words) {
  Group group{};
  for (const Subset line : lines) {
    const std::uint64_t needed = line / 64 & ~at;
    if (needed >= kGroupWords) continue;
    const Vector points = hn::Set(kWords, kSupersets[line % 64]);
    unrolled([&](std::size_t i) HWY_ATTR {
      const Vector missing = hn::AndNot(hn::Iota(kWords, i * kLanes), hn::Set(kWords, needed));
      group[i] = hn::Or(group[i], hn::IfThenElseZero(hn::Eq(missing, hn::Zero(kWords)), points));
    });
  }
  unrolled([&](std::size_t i) HWY_ATTR { hn::StoreU(group[i], kWords, words + i * kLanes); });
}

HWY_FLATTEN Tally tally(PointSet win, PointSet hold, std::span<const Subset> lines) {
  const auto add = [](Vector& sum, Vector points)
                       HWY_ATTR { sum = hn::Add(sum, hn::PopulationCount(points)); };
  std::array<Vector, 7> sums{};
  for (Vector& sum : sums) sum = hn::Zero(kWords);
  auto& [open, both_lines, wins, holds, both_win, both_hold, win_and_other_holds] = sums;
  // A point and its complement are one position as each player sees it, so half the set does.
  const std::size_t half = win.size() / 2;
  for (std::size_t group = 0; group < half; group += kGroupWords) {
    alignas(64) std::array<std::uint64_t, kGroupWords> my_lines;
    alignas(64) std::array<std::uint64_t, kGroupWords> their_lines;
    group_with_a_line(lines, group, my_lines.data());
    group_with_a_line(lines, win.size() - kGroupWords - group, their_lines.data());
    for (std::size_t at = group; at < std::min(half, group + kGroupWords); at += kLanes) {
      const auto mine = [&](PointSet set) HWY_ATTR { return hn::LoadU(kWords, &set[at]); };
      const auto theirs = [&](PointSet set) HWY_ATTR {
        return complemented(hn::LoadU(kWords, &set[set.size() - kLanes - at]));
      };
      const Vector my_line = hn::LoadU(kWords, &my_lines[at - group]);
      const Vector their_line =
          complemented(hn::LoadU(kWords, &their_lines[kGroupWords - kLanes - (at - group)]));
      const Vector live = hn::Not(hn::Or(my_line, their_line));
      const Vector my_win = hn::And(mine(win), live);
      const Vector my_hold = hn::And(mine(hold), live);
      const Vector their_win = hn::And(theirs(win), live);
      const Vector their_hold = hn::And(theirs(hold), live);
      add(open, live);
      add(both_lines, hn::And(my_line, their_line));
      add(both_win, hn::And(my_win, their_win));
      add(both_hold, hn::And(my_hold, their_hold));
      add(wins, my_win);
      add(wins, their_win);
      add(holds, my_hold);
      add(holds, their_hold);
      add(win_and_other_holds, hn::And(my_win, their_hold));
      add(win_and_other_holds, hn::And(their_win, my_hold));
    }
  }
  const auto total = [](Vector sum) HWY_ATTR { return hn::GetLane(hn::SumOfLanes(kWords, sum)); };
  return {2 * total(open),
          2 * total(both_lines),
          total(wins),
          total(holds),
          2 * total(both_win),
          2 * total(both_hold),
          total(win_and_other_holds)};
}

constexpr hn::CappedTag<Subset, kRunPadding> kPoints;
using Points = hn::Vec<decltype(kPoints)>;
constexpr std::size_t kPointLanes = hn::MaxLanes(kPoints);

/// Moves the low 16 bits of points, by looking up a few bits at a time.
class BitMover {
 public:
#if HWY_TARGET == HWY_SCALAR
  explicit BitMover(const BitImages& images) {
    for (std::size_t bit = 0; bit < 16; ++bit) {
      auto& lookup = lookups_[bit / 4];
      for (std::size_t lower = 0, step = 1U << bit % 4; lower < step; ++lower)
        lookup[step + lower] = lookup[lower] | images[bit];
    }
  }
  HWY_INLINE Points operator()(Points points) const {
    const Subset point = hn::GetLane(points);
    return hn::Set(kPoints, lookups_[0][point & 15] | lookups_[1][point >> 4 & 15] |
                                lookups_[2][point >> 8 & 15] | lookups_[3][point >> 12]);
  }

 private:
  std::array<std::array<Subset, 16>, 4> lookups_{};
#else
  HWY_INLINE explicit BitMover(const BitImages& images) {
    for (std::size_t i = 0; i < lookups_.size(); ++i) {
      lookups_[i] = hn::Zero(kPoints);
      for (int bit = 0; bit < kBits; ++bit) {
        const auto lanes = hn::TestBit(hn::Iota(kPoints, 0), hn::Set(kPoints, 1 << bit));
        lookups_[i] = hn::Or(lookups_[i],
                             hn::IfThenElseZero(lanes, hn::Set(kPoints, images[i * kBits + bit])));
      }
    }
  }
  HWY_INLINE Points operator()(Points points) const {
    Points moved = hn::Zero(kPoints);
    for (const Points& lookup : lookups_) {
      const Points lanes = hn::And(points, hn::Set(kPoints, kPointLanes - 1));
      moved = hn::Or(moved, hn::TableLookupLanes(lookup, hn::IndicesFromVec(kPoints, lanes)));
      points = hn::ShiftRight<kBits>(points);
    }
    return moved;
  }

 private:
  static constexpr int kBits = std::countr_zero(kPointLanes);
  std::array<Points, (16 + kBits - 1) / kBits> lookups_{};
#endif
};

/// Points on their way into one set. Vectors prepare them, and a tight loop marks them.
class Marker {
  using HalfWord [[gnu::may_alias]] = std::uint32_t;

 public:
  explicit Marker(PointSet set) : words_(reinterpret_cast<HalfWord*>(set.data())) {}

  /// Takes the first `count` of `points`.
  HWY_INLINE void add(Points points, std::size_t count) {
    hn::StoreU(points, kPoints, &held_[count_]);
    count_ += count;
    if (count_ >= kCapacity) flush();
  }

  /// The same, but for those that have kDiscard.
  HWY_INLINE void add_some(Points points, std::size_t count) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
    const auto kept =
        hn::AndNot(hn::TestBit(points, hn::Set(kPoints, kDiscard)), hn::FirstN(kPoints, count));
    add(hn::Compress(points, kept), hn::CountTrue(kPoints, kept));
#else
    // Without an instruction for it, Highway's Compress is several times as slow as this.
    std::array<Subset, kPointLanes> lanes;
    hn::StoreU(hn::IfThenElse(hn::FirstN(kPoints, count), points, hn::Set(kPoints, kDiscard)),
               kPoints, lanes.data());
    std::size_t end = count_;
    unrolled<kPointLanes>([&](std::size_t i) HWY_ATTR {
      held_[end] = lanes[i];
      end += 1 - lanes[i] / kDiscard;
    });
    count_ = end;
    if (count_ >= kCapacity) flush();
#endif
  }

  HWY_INLINE void flush() {
    static_assert(std::endian::native == std::endian::little);
    HalfWord* const words = words_;
    const auto mark = [&](Subset point) { words[point / 32] |= 1U << point % 32; };
    // Neighbours often share a word, and would wait for each other; so four quarters take turns.
    const Subset* const held = held_.data();
    const std::size_t count = count_;
    const std::size_t quarter = count / 4;
    for (std::size_t i = 0; i < quarter; ++i)
      unrolled<4>([&](std::size_t part) HWY_ATTR { mark(held[part * quarter + i]); });
    for (std::size_t i = 4 * quarter; i < count; ++i) mark(held[i]);
    count_ = 0;
  }

 private:
  static constexpr std::size_t kCapacity = 1024;

  HalfWord* words_;
  std::size_t count_ = 0;
  std::array<Subset, kCapacity + kPointLanes> held_;
};

void scatter(std::span<const ChildView> views, const std::array<PointSet, 2>& sets) {
  // The children share the markers: a small block has too few points in each to repay a flush.
  std::array markers = {Marker(sets[0]), Marker(sets[1])};
  for (const auto& [runs, images] : views) {
    const BitMover move(images);
    const bool discards = (hn::GetLane(move(hn::Set(kPoints, 0xFFFF))) & kDiscard) != 0;
    for (const auto* run = runs.data(); run != runs.data() + runs.size(); run += 2 + run[1]) {
      Marker& marker = markers[run[0] >> 15];
      Subset high = 0;
      for (unsigned bits = run[0] & 0x7FFFU; bits != 0; bits &= bits - 1)
        high |= images[16 + std::countr_zero(bits)];
      const std::size_t size = (high & kDiscard) == 0 ? run[1] : 0;
      for (std::size_t i = 0; i < size; i += kPointLanes) {
        constexpr std::size_t kAhead = 256;
        __builtin_prefetch(run + i + kAhead);
        const Points low = hn::PromoteTo(
            kPoints, hn::LoadU(hn::Rebind<std::uint16_t, decltype(kPoints)>(), run + 2 + i));
        const Points points = hn::Or(move(low), hn::Set(kPoints, high));
        const std::size_t count = std::min(kPointLanes, size - i);
        discards ? marker.add_some(points, count) : marker.add(points, count);
      }
    }
  }
  for (Marker& marker : markers) marker.flush();
}

/// Each lane takes the sum of those up to it.
template <std::size_t Step = 1>
HWY_INLINE Points running_sums(Points v) {
  if constexpr (Step == kPointLanes) {
    return v;
  } else {
    const Points lanes =
        hn::And(hn::Iota(kPoints, kPointLanes - Step), hn::Set(kPoints, kPointLanes - 1));
    const Points earlier = hn::TableLookupLanes(v, hn::IndicesFromVec(kPoints, lanes));
    return running_sums<2 * Step>(
        hn::Add(v, hn::IfThenZeroElse(hn::FirstN(kPoints, Step), earlier)));
  }
}

HWY_FLATTEN void unpack(const PackedRuns& packed, std::uint16_t* out) {
  static_assert(sizeof(Subset) * (kPointLanes + 1) <= kPackedPadding);
  constexpr Subset kWidths =
      kPackedWidths[0] | kPackedWidths[1] << 8 | kPackedWidths[2] << 16 | kPackedWidths[3] << 24;
  const auto all = [](std::size_t value)
                       HWY_ATTR { return hn::Set(kPoints, static_cast<Subset>(value)); };
  const auto pick = [](Points v, Points lanes) HWY_ATTR {
    return hn::TableLookupLanes(v, hn::IndicesFromVec(kPoints, lanes));
  };
  const auto [words, codes, differences] = packed;
  const Points last = all(kPointLanes - 1);
  Points previous = hn::Zero(kPoints);
  for (std::size_t i = 0, bit = 0; i < words; i += kPointLanes) {
    require(bit < 8 * differences.size());
    const Points own_codes = all(boost::endian::load_little_u32(&codes[i / 4]) >> i % 4 * 2) >>
                             hn::ShiftLeft<1>(hn::Iota(kPoints, 0));
    const Points widths =
        hn::And(all(kWidths) >> hn::ShiftLeft<3>(hn::And(own_codes, all(3))), all(0xFF));
    const Points ends = running_sums(widths);
    const Points starts = hn::Add(hn::Sub(ends, widths), all(bit % 8));
    // A difference starts in one lane of the input, and may end in the next.
    const auto* const input = reinterpret_cast<const Subset*>(&differences[bit / 8]);
    const Points lanes = hn::ShiftRight<5>(starts);
    const Points low = pick(hn::LoadU(kPoints, input), lanes) >> hn::And(starts, all(31));
    const Points high = hn::ShiftLeft<1>(pick(hn::LoadU(kPoints, input + 1), lanes))
                        << hn::AndNot(starts, all(31));
    const Points sums =
        hn::Add(previous, running_sums(hn::AndNot(all(UINT32_MAX) << widths, hn::Or(low, high))));
    constexpr hn::Rebind<std::uint16_t, decltype(kPoints)> kHalves;
    hn::StoreU(hn::TruncateTo(kHalves, sums), kHalves, out + i);
    previous = pick(sums, last);
    bit += hn::GetLane(pick(ends, last));
  }
}

}  // namespace

Kernel kernel() {
  return {hwy::TargetName(HWY_TARGET), scatter, close_upwards, blockers, tally, unpack};
}

}  // namespace posdb::frontier::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace posdb::frontier {

std::vector<Kernel> available_kernels() { return POSDB_SUPPORTED_KERNELS(kernel); }

}  // namespace posdb::frontier
#endif
