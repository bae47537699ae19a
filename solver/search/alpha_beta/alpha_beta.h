#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "generator/encoding/hashing.h"
#include "solver/runtime/job_control.h"
#include "solver/search/alpha_beta/bounds_table.h"

namespace posdb::search {

/// Alpha-beta with a null window: it asks only whether a score is above a bar. Where a node is
/// cheap, that is several times as quick as proof numbers. Threads all search from the root and
/// share the table; each puts off a move on which another is at work (Weill's ABDADA).
///
/// A Domain is what is known of a kind of game:
///
/// - `Node`, `kMostMoves` and `key_bits()`.
/// - `bounds(node)` is what shows without a search.
/// - `key(node)` is equal only for positions with one score.
/// - `expand(node, options, fetch)` writes those that may matter, the likeliest first, and counts
///   them. It may call `fetch(key, is_large)` for each, so that its entry is on its way early.
/// - `is_large(node)` is whether it is worth a wait for memory. Other positions go in a table that
///   each thread has for itself, and that stays in its cache.
template <class Domain>
class AlphaBeta {
 public:
  using Node = typename Domain::Node;

  AlphaBeta(Domain domain, MemoryBudget& budget)
      : domain_(std::move(domain)), budget_(budget), table_(domain_.key_bits(), budget) {
    own_tables_.emplace_back(domain_.key_bits(), budget);
  }

  const Domain& domain() const { return domain_; }
  /// The options that it has weighed.
  std::uint64_t nodes() const { return nodes_; }

  // As in Prover.
  void save(const TakeRecord& take) const { table_.save(least_work_to_keep(nodes_), take); }
  void load(ByteView record) { table_.load(record); }

  /// What is known of a position without a search.
  Bounds known(const Node& node) const {
    const Bounds bounds = domain_.bounds(node);
    if (bounds.lower == bounds.upper) return bounds;
    return bounds & (domain_.is_large(node) ? table_ : own_tables_[0]).find(domain_.key(node));
  }

  /// Bounds that tell whether the score is above `bar`; or nothing, once `nodes()` has reached
  /// `limit`.
  std::optional<Bounds> test(const Node& root, int bar, std::uint64_t limit, int threads,
                             const JobControl& control) {
    // Most tests are over before a second thread could start.
    constexpr std::uint64_t kAlone = 16384;
    if (const Bounds bounds = known(root); bounds.settle(bar)) return bounds;
    for (bool is_first = true; nodes_ < limit; is_first = false) {
      control.check();
      const int walkers = is_first || !domain_.is_large(root) ? 1 : threads;
      make_room(walkers);
      std::uint64_t round = limit - nodes_;
      if (table_.can_grow()) round = std::min(round, table_.capacity());
      if (walkers < threads) round = std::min(round, kAlone);
      if (const std::optional<int> bound = take_round(root, bar, round, walkers, control))
        return *bound > bar ? Bounds{.lower = *bound} : Bounds{.upper = *bound};
    }
    return std::nullopt;
  }

 private:
  /// In place of a bound, once a thread is to leave.
  static constexpr int kAbandoned = 1000;

  /// One thread's search.
  class alignas(128) Walker {
   public:
    Walker(AlphaBeta& search, BoundsTable& own_table, std::uint64_t allowance,
           const JobControl& control)
        : search_(search),
          domain_(search.domain_),
          tables_{&own_table, &search.table_},
          allowance_(allowance),
          control_(control) {}

    std::uint64_t nodes() const { return nodes_; }

    /// A lower bound that is above the bar, or an upper one that is not.
    int visit(const Node& node, int bar) {
      if (nodes_ >= allowance_ ||
          (visits_++ % 256 == 0 &&
           (search_.is_over_.load(std::memory_order_relaxed) || control_.stopping())))
        return kAbandoned;
      const std::uint64_t before = nodes_;
      std::array<Node, Domain::kMostMoves> options;
      const int count = domain_.expand(node, options.data(), [&](std::uint64_t key, bool is_large) {
        tables_[is_large ? 1 : 0]->prefetch(key);
      });
      nodes_ += count;
      const int best = best_of(std::span(options.data(), count), bar,
                               !search_.busy_.empty() && domain_.is_large(node));
      if (best != kAbandoned)
        table_for(node).store(domain_.key(node),
                              best > bar ? Bounds{.lower = best} : Bounds{.upper = best},
                              nodes_ - before);
      return best;
    }

   private:
    BoundsTable& table_for(const Node& node) const {
      return *tables_[domain_.is_large(node) ? 1 : 0];
    }

    int best_of(std::span<Node> options, int bar, bool is_shared) {
      const int their_bar = -bar - 1;
      std::array<Bounds, Domain::kMostMoves> bounds;
      // An option that is settled already may spare the search of the others.
      for (std::size_t i = 0; i < options.size(); ++i) {
        bounds[i] = domain_.bounds(options[i]);
        if (bounds[i].upper <= their_bar) return -bounds[i].upper;
      }
      for (std::size_t i = 0; i < options.size(); ++i) {
        if (!bounds[i].settle(their_bar))
          bounds[i] = bounds[i] & table_for(options[i]).find(domain_.key(options[i]));
        if (bounds[i].upper <= their_bar) return -bounds[i].upper;
      }
      int best = -Bounds::kMost;
      std::uint64_t waiting = (std::uint64_t{1} << options.size()) - 1;
      for (bool may_wait = is_shared; waiting != 0; may_wait = false) {
        for (std::uint64_t rest = waiting; rest != 0; rest &= rest - 1) {
          const int i = std::countr_zero(rest);
          Bounds known = bounds[i];
          int theirs = known.beside(their_bar);
          if (!known.settle(their_bar)) {
            const std::uint64_t key = domain_.key(options[i]);
            if (i > 0) known = known & table_for(options[i]).find(key);
            if (may_wait && i > 0 && !known.settle(their_bar) &&
                search_.mark_of(key).load(std::memory_order_relaxed) == key)
              continue;
            theirs = known.settle(their_bar) ? known.beside(their_bar)
                     : is_shared             ? visit_marked(options[i], key, their_bar)
                                             : visit(options[i], their_bar);
          }
          if (theirs == kAbandoned) return kAbandoned;
          best = std::max(best, -theirs);
          if (best > bar) return best;
          waiting &= ~(std::uint64_t{1} << i);
        }
      }
      return best;
    }

    int visit_marked(const Node& node, std::uint64_t key, int bar) {
      search_.mark_of(key).store(key, std::memory_order_relaxed);
      const int bound = visit(node, bar);
      search_.mark_of(key).store(0, std::memory_order_relaxed);
      return bound;
    }

    AlphaBeta& search_;
    const Domain& domain_;
    std::array<BoundsTable*, 2> tables_;
    std::uint64_t allowance_;
    const JobControl& control_;
    std::uint64_t nodes_ = 0;
    std::uint64_t visits_ = 0;
  };

  std::atomic_ref<std::uint64_t> mark_of(std::uint64_t key) {
    return std::atomic_ref(busy_[key * kGoldenRatio >> 50]);
  }

  /// Fresh memory is dear, and few positions come again, so the tables grow late.
  void make_room(int threads) {
    constexpr std::uint64_t kNodesForEntry = 16;
    constexpr std::size_t kFitsInCache = 1 << 17;
    while (std::ssize(own_tables_) < threads) own_tables_.emplace_back(domain_.key_bits(), budget_);
    if (nodes_ >= kNodesForEntry * table_.capacity() && table_.can_grow()) table_.grow();
    for (BoundsTable& own : own_tables_) {
      while (own.capacity() < std::min(kFitsInCache, table_.capacity()) && own.can_grow())
        own.grow();
    }
  }

  std::optional<int> take_round(const Node& root, int bar, std::uint64_t nodes, int threads,
                                const JobControl& control) {
    if (threads > 1) busy_.resize(1 << 14);
    is_over_ = false;
    std::atomic<int> found = kAbandoned;
    const auto walk = [&](std::size_t thread) {
      Walker walker(*this, own_tables_[thread], (nodes - 1) / threads + 1, control);
      if (const int bound = walker.visit(root, bar); bound != kAbandoned) found = bound;
      is_over_ = true;
      std::atomic_ref(nodes_) += walker.nodes();
    };
    threads == 1 ? walk(0) : parallel_each(threads, walk);
    return found == kAbandoned ? std::nullopt : std::optional(found.load());
  }

  Domain domain_;
  MemoryBudget& budget_;
  BoundsTable table_;
  std::deque<BoundsTable> own_tables_;
  std::vector<std::uint64_t> busy_;  ///< The keys of some positions that threads are searching.
  std::uint64_t nodes_ = 0;
  std::atomic<bool> is_over_ = false;
};

}  // namespace posdb::search
