#include "solver/diagram/store/storage.h"

#include <cmath>
#include <numeric>

#include "solver/runtime/parallel.h"

namespace posdb::diagram {

namespace {

/// Answers are reused from far back, and a cache that is too small costs many times the steps. But
/// the records are largest at the end, so until then the caches borrow some of what those will
/// take.
double most_for_caches(double record_bytes, double share_done) {
  constexpr double kShareOfRecords = 0.17;
  constexpr double kMostBorrowed = 2;
  constexpr double kLittle = 72 << 20;
  const double share = kShareOfRecords + std::min(kMostBorrowed, 1 / share_done - 1);
  return std::max(kLittle, share * record_bytes);
}

/// The bytes that are of use for so many misses, and for those that are still to come.
double earned_by(double misses, double share_done) {
  constexpr double kBytesPerMiss = 3;
  return kBytesPerMiss * misses / std::max(share_done, 0.25);
}

}  // namespace

Storage::Storage(const Game& game, SiteOrder order, bool counts_moves, MemoryBudget& budget,
                 JobControl& control, std::uint64_t base)
    : budget_(budget),
      control_(control),
      forest_(game, std::move(order), counts_moves, base, budget),
      misses_(forest_.levels().size()),
      spare_((std::size_t{2} << 20) * thread_count()) {
  for (std::size_t level = 0; level < forest_.levels().size(); ++level) {
    caches_.emplace_back(budget);
    sets_.push_back(&forest_.set(level));
  }
}

std::size_t Storage::add_set(RecordSet::Shape shape) {
  sets_.push_back(&further_.emplace_back(budget_, shape));
  if (sets_.front()->has_long_ids()) sets_.back()->allow_long_ids();
  return sets_.size() - 1;
}

std::size_t Storage::record_bytes() const {
  return std::transform_reduce(
      sets_.begin(), sets_.end(), std::size_t{0}, std::plus{},
      [](const RecordSet* set) { return set->size() * set->bytes_per_record(); });
}

std::size_t Storage::cache_bytes() const {
  return std::transform_reduce(caches_.begin(), caches_.end(), std::size_t{0}, std::plus{},
                               std::mem_fn(&OperationCache::bytes));
}

double Storage::misses() const { return std::reduce(misses_.begin(), misses_.end()); }

void Storage::make_room(const ForEach& for_each) {
  for (std::size_t set = 0; set < sets_.size(); ++set) {
    if (sets_[set]->nearly_full() || sets_[set]->full()) grow(set, for_each);
  }
  constexpr double kWorthALook = 1.02;
  if (misses() < kWorthALook * misses_when_sized_) return;
  misses_when_sized_ = misses();
  resize_caches(for_each);
}

void Storage::allow_long_ids() {
  for (RecordSet* set : sets_) {
    if (!set->has_long_ids()) set->allow_long_ids();
  }
}

void Storage::reserve(std::size_t set, std::size_t capacity, const ForEach& for_each) {
  if (set < caches_.size()) caches_[set].admit(sets_[set]->shape().base + capacity, for_each);
  const std::scoped_lock lock(growth_);
  if (sets_[set]->shape().base + capacity > RecordSet::kShortIds) allow_long_ids();
  sets_[set]->reserve(capacity, for_each);
}

void Storage::grow(std::size_t set, const ForEach& for_each) {
  // Small sets grow faster, since each time all threads stop; large ones slowly, to waste less,
  // unless the room will soon be needed.
  constexpr std::size_t kFirst = 8 << 10;
  constexpr std::size_t kSmall = 2 << 20;
  const std::size_t capacity = sets_[set]->capacity();
  const std::size_t each = sets_[set]->bytes_per_record();
  const bool is_early = share_done_ < 0.4;
  const std::size_t more =
      capacity * each < kSmall ? capacity + kFirst / each + 1 : capacity / (is_early ? 2 : 5);
  const std::size_t wanted = sets_[set]->filling_pages(capacity + more) - capacity;
  const auto affordable = [&] {
    return room() / 4 / each;
  };  // The other sets will want their share.
  while (affordable() <= capacity / 32) {
    if (shrink_caches(for_each)) continue;
    if (!sets_[set]->full()) return;
    budget_.refuse();
  }
  reserve(set, capacity + std::min(wanted, affordable()), for_each);
}

double Storage::cache_allowance(double record_bytes, double misses) {
  return std::min(earned_by(misses, 1), most_for_caches(record_bytes, 1));
}

/// How much each cache misses for its size. A miss leads to more on the levels below, so those
/// count too.
std::vector<double> Storage::cache_needs() const {
  constexpr double kWeightOfBelow = 0.3;
  std::vector<double> needs(caches_.size());
  double from_here = 0;
  for (std::size_t level = needs.size(); level-- > 0;) {
    const double own = misses_[level] + 1;
    from_here += own;
    needs[level] = own * std::pow(from_here / own, kWeightOfBelow) /
                   static_cast<double>(caches_[level].bytes());
  }
  return needs;
}

/// The neediest doubles, if it must at the cost of those that were busy early and are no longer.
void Storage::resize_caches(const ForEach& for_each) {
  constexpr double kFarNeedier = 3;
  constexpr double kSlack = 1.03;          // So that no cache keeps changing.
  constexpr double kMostWithLoans = 0.75;  // Of the memory. The sets need room to grow.
  const auto records = static_cast<double>(record_bytes());
  const double allowance =
      std::max(most_for_caches(records, 1),
               std::min(most_for_caches(records, share_done_),
                        kMostWithLoans * static_cast<double>(budget_.limit()) - records));
  while (!caches_.empty()) {
    const std::vector<double> needs = cache_needs();
    std::vector<std::size_t> levels(needs.size());
    std::iota(levels.begin(), levels.end(), 0);
    std::ranges::sort(levels, {}, [&](std::size_t level) { return needs[level]; });
    OperationCache& neediest = caches_[levels.back()];
    const auto wanted = [&] { return static_cast<double>(cache_bytes() + neediest.bytes()); };
    for (const std::size_t level : levels) {
      if (wanted() <= allowance) break;
      if (kFarNeedier * needs[level] < needs[levels.back()] ||
          static_cast<double>(cache_bytes()) > kSlack * allowance)
        caches_[level].halve(for_each);
    }
    if (wanted() > std::min(allowance, earned_by(misses(), share_done_)) || !caches_may_grow_ ||
        neediest.bytes() >= room() / 2)
      return;
    neediest.double_size(for_each);
  }
}

bool Storage::shrink_caches(const ForEach& for_each) {
  caches_may_grow_ = false;
  return static_cast<double>(cache_bytes()) >
             kLeastCacheShare * static_cast<double>(budget_.limit()) &&
         std::ranges::max_element(caches_, {}, &OperationCache::bytes)->halve(for_each);
}

void Storage::retire(std::size_t level) {
  caches_[level] = OperationCache(budget_);
  sets_[level]->clear();
  misses_[level] = misses_when_sized_ = 0;
}

void Storage::close() {
  const std::scoped_lock lock(growth_);
  drop_caches();
  for (RecordSet* set : sets_) set->drop_index();
  for (RecordSet& set : further_) set.clear();
}

}  // namespace posdb::diagram
