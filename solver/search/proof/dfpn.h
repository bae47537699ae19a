#pragma once

#include <algorithm>
#include <atomic>
#include <deque>
#include <vector>

#include "solver/runtime/parallel.h"
#include "solver/search/proof/proof_table.h"
#include "solver/search/proof/prover.h"

namespace posdb::search {

/// Depth-first proof-number search (Nagai's df-pn). The mover succeeds if some move leaves the
/// other side failing. It goes down to the position that most cheaply helps to settle the root, and
/// stays there until another would be clearly cheaper. Threads share only the table: each searches
/// from the root, and finds a move dearer if others are at work on it.
///
/// A Domain is what is known of a kind of game; see PlainDomain. Each thread has a copy.
template <class Domain>
class Dfpn : public Prover {
 public:
  Dfpn(Domain domain, MemoryBudget& budget) : domain_(std::move(domain)), table_(budget) {}

  std::optional<bool> prove(const Question& question, std::uint64_t most_nodes, int threads,
                            const JobControl& control) override {
    const Node root = domain_.root(question);
    while (std::ssize(walkers_) < threads) walkers_.emplace_back(*this);
    for (const std::uint64_t before = nodes();;) {
      if (const auto known = table_.find(root); known && known->numbers.settled())
        return known->numbers.succeeds();
      if (nodes() - before >= most_nodes) return std::nullopt;
      control.check();
      if (table_.wants_to_grow()) table_.grow(control);
      const std::uint64_t share = (most_nodes - (nodes() - before) - 1) / threads + 1;
      parallel_each(threads, [&](std::size_t i) { walkers_[i].walk(root, share, control); });
    }
  }

  std::optional<Hint> hint(const Question& question) override {
    const Node root = domain_.root(question);
    Notes notes{};
    if (domain_.examine(root, notes)) return std::nullopt;
    std::vector<Choice> moves;
    domain_.list(root, notes, moves);
    const auto merit = [&](const Choice& move) {
      const NodeStatus child = table_.find(domain_.play(root, move).state).value_or(NodeStatus{});
      return std::tuple(child.numbers.fails(), !child.numbers.succeeds(), child.work);
    };
    const Choice best = std::ranges::max(moves, {}, merit);
    return Hint{domain_.move_of(root, best), std::get<0>(merit(best))};
  }

  std::uint64_t nodes() const override {
    std::uint64_t sum = 0;
    for (const Walker& walker : walkers_) sum += walker.nodes();
    return sum;
  }

  /// Each record starts with its Node.
  void save(const TakeRecord& take) const override {
    table_.save(least_work_to_keep(nodes()), take);
  }
  void load(ByteView record) override { table_.load(record); }

 private:
  using Node = typename Domain::Node;
  using Choice = typename Domain::Choice;
  using Notes = typename Domain::Notes;
  using NodeStatus = typename ProofTable<Node, Notes>::NodeStatus;
  static constexpr std::uint32_t kInfinite = ProofNumbers::kInfinite;

  static std::uint32_t finite(std::uint64_t number) {
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(number, kInfinite - 1));
  }

  /// One thread's search.
  class alignas(128) Walker {
   public:
    explicit Walker(Dfpn& search)
        : search_(search), table_(search.table_), domain_(search.domain_) {}

    std::uint64_t nodes() const { return nodes_; }

    void walk(const Node& root, std::uint64_t most_nodes, const JobControl& control) {
      allowance_ = most_nodes;
      control_ = &control;
      visit(root, {kInfinite, kInfinite}, 0);
    }

   private:
    struct Child {
      Choice move;
      typename Domain::Branch branch;
      NodeStatus entry;
    };
    /// What it holds for a position on its path.
    struct Frame {
      Node state;
      std::vector<Choice> waiting;  ///< The likeliest last.
      std::vector<Child> children;  ///< Those in focus.
    };

    /// Searches until one of the position's numbers reaches its limit.
    NodeStatus visit(const Node& state, ProofNumbers limits, std::size_t depth) {
      const std::uint64_t nodes_before = nodes_;
      NodeStatus entry = table_.find(state).value_or(NodeStatus{});
      if (!entry.examined) entry = examine(state);
      if (entry.numbers.settled()) return entry;
      entry = table_.store(state, entry, 1);

      if (depth == path_.size()) check_length_of_play(depth);
      Frame& frame = depth < path_.size() ? path_[depth] : path_.emplace_back();
      frame.state = state;
      frame.waiting.clear();
      frame.children.clear();
      domain_.list(state, entry.notes, frame.waiting);
      std::ranges::reverse(frame.waiting);
      while (!entry.numbers.settled()) {
        weigh(frame, entry);
        if (entry.numbers.proof >= limits.proof || entry.numbers.disproof >= limits.disproof ||
            must_leave(depth))
          break;
        const auto [child, its_limits] = choose(frame.children, entry.numbers, limits);
        child->entry = visit(child->branch.state, its_limits, depth + 1);
      }
      if (depth <= stale_from_) stale_from_ = SIZE_MAX;
      entry.work = finite(entry.work + (nodes_ - nodes_before));
      entry = table_.store(state, entry, -1);
      if (entry.numbers.settled() && entry.visitors > 0) ++search_.news_;
      return entry;
    }

    NodeStatus examine(const Node& state) {
      ++nodes_;
      allowance_ -= std::min<std::uint64_t>(allowance_, 1);
      NodeStatus entry{.work = 1, .examined = true};
      // So that other threads look elsewhere meanwhile.
      if (Domain::kIsSlow) table_.store(state, {.work = 1}, 1);
      if (const std::optional<bool> succeeds = domain_.examine(state, entry.notes))
        entry.numbers = ProofNumbers::settled_as(*succeeds);
      return table_.store(state, entry, Domain::kIsSlow ? -1 : 0);
    }

    /// Brings the children up to date, and works out the position's numbers from theirs.
    void weigh(Frame& frame, NodeStatus& entry) {
      auto& [state, waiting, children] = frame;
      for (std::size_t i = 0;;) {
        if (i == children.size()) {
          if (waiting.empty() || i >= domain_.focus(i + waiting.size()) + busy(children)) break;
          children.push_back({waiting.back(), domain_.play(state, waiting.back()), {}});
          waiting.pop_back();
        }
        Child& child = children[i];
        if (!child.entry.numbers.settled())
          child.entry = table_.find(child.branch.state).value_or(child.entry);
        if (child.entry.numbers.fails()) {
          domain_.succeed(entry.notes, child.branch, child.entry.notes);
          entry.numbers = ProofNumbers::settled_as(true);
          return;
        }
        if (!child.entry.numbers.succeeds()) {
          ++i;
          continue;
        }
        domain_.refute(entry.notes, child.branch, child.entry.notes);
        children.erase(children.begin() + static_cast<std::ptrdiff_t>(i));
        const auto is_closed = [&](const Choice& move) {
          return !domain_.is_open(entry.notes, move);
        };
        std::erase_if(waiting, is_closed);
        if (std::erase_if(children, [&](const Child& other) { return is_closed(other.move); }) > 0)
          i = 0;
      }
      entry.numbers = ProofNumbers::settled_as(false);
      for (const Child& child : children) {
        entry.numbers.proof = std::min(entry.numbers.proof, child.entry.numbers.disproof);
        entry.numbers.disproof =
            finite(std::uint64_t{entry.numbers.disproof} + child.entry.numbers.proof);
      }
    }

    /// How many more moves to weigh, because other threads are at work on some.
    static std::size_t busy(const std::vector<Child>& children) {
      if (!Domain::kWidensForThreads) return 0;
      return std::ranges::count_if(children,
                                   [](const Child& child) { return child.entry.visitors > 0; });
    }

    /// The child to search, and its limits. It may go somewhat past the second best, so that the
    /// search does not swing between two (Pawlewicz and Lew's 1 + ε).
    static std::pair<Child*, ProofNumbers> choose(std::vector<Child>& children, ProofNumbers own,
                                                  ProofNumbers limits) {
      Child* best = nullptr;
      std::uint64_t least = UINT64_MAX;
      std::uint64_t second = kInfinite;
      for (Child& child : children) {
        if (child.entry.numbers.disproof >= limits.proof) continue;
        const std::uint64_t alone = child.entry.numbers.disproof;
        const std::uint64_t cost = alone + (alone / 4 + 1) * child.entry.visitors;
        second = std::min(second, std::max(least, cost));
        if (cost < least) std::tie(best, least) = std::pair(&child, cost);
      }
      second = std::max<std::uint64_t>(second, best->entry.numbers.disproof);
      const std::uint64_t proof =
          std::uint64_t{limits.disproof} - own.disproof + best->entry.numbers.proof;
      return {best,
              {static_cast<std::uint32_t>(std::min<std::uint64_t>(proof, kInfinite)),
               static_cast<std::uint32_t>(
                   std::min<std::uint64_t>(limits.proof, second + second / 4 + 1))}};
    }

    /// Whether the round is over, or another thread has settled a position on the path.
    bool must_leave(std::size_t depth) {
      if (const std::uint64_t news = search_.news_; std::exchange(news_seen_, news) != news) {
        for (std::size_t i = 0; i <= depth && i < stale_from_; ++i) {
          if (table_.find(path_[i].state).value_or(NodeStatus{}).numbers.settled()) stale_from_ = i;
        }
      }
      constexpr std::uint64_t kBetweenChecks = Domain::kIsSlow ? 1 : 64;
      if (++turns_ % kBetweenChecks == 0 && (control_->stopping() || table_.wants_to_grow()))
        allowance_ = 0;
      return allowance_ == 0 || depth >= stale_from_;
    }

    Dfpn& search_;
    ProofTable<Node, Notes>& table_;
    Domain domain_;
    const JobControl* control_ = nullptr;
    std::deque<Frame> path_;
    std::uint64_t nodes_ = 0;
    std::uint64_t allowance_ = 0;
    std::uint64_t turns_ = 0;
    std::uint64_t news_seen_ = 0;
    std::size_t stale_from_ =
        SIZE_MAX;  ///< The first depth of the path that another thread has settled.
  };

  Domain domain_;
  ProofTable<Node, Notes> table_;
  std::deque<Walker> walkers_;
  std::atomic<std::uint64_t> news_ =
      0;  ///< Counts the positions that were settled under a visitor.
};

}  // namespace posdb::search
