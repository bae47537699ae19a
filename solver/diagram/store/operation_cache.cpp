#include "solver/diagram/store/operation_cache.h"

#include <algorithm>
#include <atomic>

#include "solver/runtime/prefetch.h"
#include "solver/runtime/vectorised.h"

namespace posdb::diagram {

namespace {

using Word = std::uint64_t;
using Set = OperationCache::Set;

constexpr Word kLongIdBits = 36;
static_assert(Word{1} << kLongIdBits == kMaxRecords << kFlagBits);

// Whoever finds a result will read its node.
Word load(Word& word) { return std::atomic_ref(word).load(std::memory_order_acquire); }
void save(Word& word, Word value) { std::atomic_ref(word).store(value, std::memory_order_release); }

/// Whether a comparison, or an entry, is of a key.
bool compares(Word comparison, Word key) { return comparison / 2 == key / 2; }
bool answers(Word entry, Word key, Word id_bits) { return entry >> id_bits == key; }

/// The comparison that gives a result, or 0 if none does.
Word comparison_for(Word key, NodeId a, NodeId b, NodeId result) {
  const auto [low, high] = in_order(a, b);
  return only_if(result == high, key) | only_if(result == low, key ^ 1);
}

/// The reverse.
Word result_by(Word comparison, Word key, NodeId a, NodeId b) {
  const auto [low, high] = in_order(a, b);
  return only_if(comparison != 0, bits(comparison == key ? high : low));
}

// A set with short ids:  | entry | entry on probation | two comparisons | two more |
// The low half of a word is the first. Each kind fills its places from the first.

void add_entry(Set& set, Word entry) { save(set[static_cast<int>(load(set[0]) != 0)], entry); }

void add_comparison(Set& set, Word comparison) {
  Word& pair = set[2 + static_cast<int>(load(set[2]) > UINT32_MAX)];
  const Word first = load(pair) & UINT32_MAX;
  save(pair, first == 0 ? comparison : comparison << 32 | first);
}

/// Moves what is on probation for a key to the first place, if it is still there.
void promote(Set& set, Word key, Word id_bits) {
  if (const Word last = load(set[3]); compares(last >> 32, key)) {
    const Word first = load(set[2]);
    save(set[2], first << 32 | last >> 32);
    save(set[3], last << 32 | first >> 32);
  } else if (const Word entry = load(set[1]); answers(entry, key, id_bits)) {
    save(set[1], load(set[0]));
    save(set[0], entry);
  }
}

/// Reading a set waits for memory, so that loop only copies. Then vectors can do the rest.
void recall_short(Set* sets, Word id_bits, const Operands& operands, OperationCache::Places places,
                  std::span<NodeId> results) {
  constexpr std::size_t kAtOnce = 32;
  std::array<std::array<Word, kAtOnce>, 4> copies;
  std::array<Word, kAtOnce> on_probation;
  std::array<std::uint8_t, kAtOnce> proven;
  const std::size_t last = results.size() - 1;
  for (std::size_t i = 0; i < std::min(results.size(), kPrefetchDistance); ++i)
    prefetch(sets + places.sets[i]);
  for (std::size_t begin = 0; begin < results.size(); begin += kAtOnce) {
    const std::size_t count = std::min(kAtOnce, results.size() - begin);
    for (std::size_t i = 0; i < count; ++i) {
      prefetch(sets + places.sets[std::min(last, begin + i + kPrefetchDistance)]);
      Set& set = sets[places.sets[begin + i]];
#pragma GCC unroll 4
      for (std::size_t word = 0; word < 4; ++word) copies[word][i] = load(set[word]);
    }
    POSDB_INDEPENDENT
    for (std::size_t i = 0; i < count; ++i) {
      const Word key = places.keys[begin + i];
      const auto entry = [&](Word held) { return only_if(answers(held, key, id_bits), held); };
      const auto comparison = [&](Word held) { return only_if(compares(held, key), held); };
      const Word new_entry = entry(copies[1][i]);
      const Word new_comparison = comparison(copies[3][i] >> 32);
      const Word found = comparison(copies[2][i] & UINT32_MAX) | comparison(copies[2][i] >> 32) |
                         comparison(copies[3][i] & UINT32_MAX) | new_comparison;
      results[begin + i] =
          NodeId{bits(results[begin + i]) |
                 ((entry(copies[0][i]) | new_entry) & ((Word{1} << id_bits) - 1)) |
                 result_by(found, key, operands.firsts[begin + i], operands.seconds[begin + i])};
      on_probation[i] = static_cast<Word>((new_entry | new_comparison) != 0);
    }
    std::size_t promotions = 0;
    for (std::size_t i = 0; i < count; ++i) {
      proven[promotions] = static_cast<std::uint8_t>(i);
      promotions += on_probation[i];
    }
    for (const std::size_t i : std::span(proven).first(promotions))
      promote(sets[places.sets[begin + i]], places.keys[begin + i], id_bits);
  }
}

/// A set that no other thread can see yet. It has a spare place of each kind, to write to in vain.
struct Filling {
  std::array<Word, 3> entries{};
  std::array<Word, 5> comparisons{};
  std::size_t entry_count = 0;
  std::size_t comparison_count = 0;

  Set set() const {
    return {entries[0], entries[1], comparisons[1] << 32 | comparisons[0],
            comparisons[3] << 32 | comparisons[2]};
  }
};

/// Adds what set number `from` held in one shape to `filling(set)`, for its set in another.
template <class FillingOf>
void move(const Set& held, std::size_t from, OperationCache::Shape before,
          OperationCache::Shape after, FillingOf filling) {
  for (const Word entry : {held[0], held[1]}) {
    const auto [at, key] = after.moved({from, entry >> before.id_bits}, before);
    Filling& to = filling(at);
    to.entries[to.entry_count] =
        only_if(entry != 0, key << after.id_bits | entry % (Word{1} << before.id_bits));
    to.entry_count += static_cast<std::size_t>(entry != 0);
  }
  for (const Word comparison :
       {held[2] & UINT32_MAX, held[2] >> 32, held[3] & UINT32_MAX, held[3] >> 32}) {
    const auto [at, key] = after.moved({from, comparison}, before);
    const Word kept = only_if(comparison != 0, only_if(key <= UINT32_MAX, key));
    Filling& to = filling(at);
    to.comparisons[to.comparison_count] = kept;
    to.comparison_count += static_cast<std::size_t>(kept != 0);
  }
}

// A set with long ids:  | key | result, or kLocked | comparison | comparison on probation |

/// Replaces the result by what `work` makes of it, unless another thread is at the entry.
template <class Work>
void if_free(Set& set, Work work) {
  constexpr Word kLocked = UINT64_MAX;
  const std::atomic_ref result(set[1]);
  const Word held = result.exchange(kLocked, std::memory_order_acquire);
  if (held != kLocked) result.store(work(held), std::memory_order_release);
}

NodeId recall_long(Set& set, Word key, NodeId a, NodeId b) {
  const Word first = load(set[2]);
  if (compares(first, key)) return NodeId{result_by(first, key, a, b)};
  if (const Word last = load(set[3]); compares(last, key)) {
    save(set[2], last);
    save(set[3], first);
    return NodeId{result_by(last, key, a, b)};
  }
  Word found = 0;
  if (load(set[0]) == key) {
    if_free(set, [&](Word result) {
      found = only_if(load(set[0]) == key, result);
      return result;
    });
  }
  return NodeId{found};
}

void remember_long(Set& set, Word key, Word comparison, NodeId result) {
  if (comparison != 0) return save(set[3], comparison);
  if_free(set, [&](Word /*before*/) {
    save(set[0], key);
    return bits(result);
  });
}

template <class Body>
void for_each_set(std::size_t count, const ForEach& for_each, Body body) {
  constexpr std::size_t kGrain = 1 << 11;
  for_each((count - 1) / kGrain + 1, [&](std::size_t piece) {
    vectorised([=] {
      for (std::size_t set = piece * kGrain; set < std::min(count, (piece + 1) * kGrain); ++set)
        body(set);
    });
  });
}

}  // namespace

void OperationCache::recall(const Operands& operands, Places places, std::span<NodeId> results) {
  if (shape_.id_bits != kLongIdBits) {
    return vectorised([=, sets = sets_.data(), id_bits = shape_.id_bits] {
      recall_short(sets, id_bits, operands, places, results);
    });
  }
  prefetching(
      results.size(), [&](std::size_t i) { prefetch(&sets_[places.sets[i]]); },
      [&](std::size_t i) {
        if (places.keys[i] == 0) return;
        results[i] = recall_long(sets_[places.sets[i]], places.keys[i], operands.firsts[i],
                                 operands.seconds[i]);
      });
}

void OperationCache::remember(const Operands& operands, std::span<const Place> places,
                              std::span<const NodeId> results) {
  Set* const sets = sets_.data();
  const Word id_bits = shape_.id_bits;
  prefetching(
      results.size(), [&](std::size_t i) { prefetch_to_write(sets + places[i].set); },
      [&](std::size_t i) {
        const auto [at, key] = places[i];
        const Word comparison =
            comparison_for(key, operands.firsts[i], operands.seconds[i], results[i]);
        if (id_bits == kLongIdBits) [[unlikely]]
          return remember_long(sets[at], key, comparison, results[i]);
        if (comparison - 1 < UINT32_MAX) return add_comparison(sets[at], comparison);
        add_entry(sets[at], key << id_bits | bits(results[i]));
      });
}

OperationCache::Shape OperationCache::shape_with(std::uint64_t set_bits) const {
  // Past this, a cache that is large enough for short entries would outweigh the nodes.
  constexpr std::uint64_t kMostForShort = std::uint64_t{1} << 29;
  set_bits = std::max(set_bits, 2 * (kLongIdBits - 1) - 64);  // So that a long key fits its word.
  return {set_bits, end_ > kMostForShort ? kLongIdBits : (66 + set_bits) / 3};
}

void OperationCache::reset(std::uint64_t set_bits) {
  const Shape shape = shape_with(set_bits);
  sets_.reset(std::size_t{1} << shape.set_bits);
  shape_ = shape;
}

void OperationCache::admit(std::uint64_t end, const ForEach& for_each) {
  end_ = std::clamp(end, end_, kMaxRecords);
  if (shape_with(shape_.set_bits) != shape_) reset(shape_.set_bits);
  while (end_ << kFlagBits > Word{1} << shape_.id_bits) double_size(for_each);
}

// As the size changes, entries move only between a set of the lower half and its like in the upper.

void OperationCache::double_size(const ForEach& for_each) {
  if (shape_.id_bits == kLongIdBits) return reset(shape_.set_bits + 1);
  const std::size_t half = sets_.size();
  sets_.resize(2 * half, for_each);
  sets_.populate(for_each, half);
  const Shape before = std::exchange(shape_, shape_with(shape_.set_bits + 1));
  for_each_set(
      half, for_each, [sets = sets_.data(), half, before, after = shape_](std::size_t set) {
        std::array<Filling, 2> halves;
        move(sets[set], set, before, after,
             [&](std::size_t to) -> Filling& { return halves[static_cast<int>(to != set)]; });
        sets[set] = halves[0].set();
        sets[set + half] = halves[1].set();
      });
}

bool OperationCache::halve(const ForEach& for_each) {
  const Shape smaller = shape_with(shape_.set_bits - 1);
  if (smaller == shape_ || end_ << kFlagBits > Word{1} << smaller.id_bits) return false;
  if (shape_.id_bits == kLongIdBits) {
    reset(smaller.set_bits);
    return true;
  }
  const std::size_t half = sets_.size() / 2;
  const Shape before = std::exchange(shape_, smaller);
  for_each_set(half, for_each, [sets = sets_.data(), half, before, smaller](std::size_t lower) {
    Filling both;
    for (const std::size_t set : {lower, lower + half}) {
      move({sets[set][0], 0, sets[set][2], 0}, set, before, smaller,
           [&](std::size_t /*to*/) -> Filling& { return both; });
    }
    sets[lower] = both.set();
  });
  sets_.resize(half);
  return true;
}

}  // namespace posdb::diagram
