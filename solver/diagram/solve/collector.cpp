#include "solver/diagram/solve/collector.h"

#include <bit>
#include <vector>

namespace posdb::diagram {
namespace {

/// A bit for each record; and once they are all set, each live record's new number.
class Survivors {
 public:
  Survivors(MemoryBudget& budget, std::size_t records) : words_(budget, records / 64 + 1) {}

  /// Returns whether it was new.
  bool mark(std::uint32_t number) {
    const bool is_new = !live(number);
    words_[number / 64].live |= std::uint64_t{1} << number % 64;
    return is_new;
  }
  bool live(std::uint32_t number) const {
    return (words_[number / 64].live >> number % 64 & 1) != 0;
  }

  void number() {
    std::uint64_t count = 0;
    for (Word& word : words_) word.before = std::exchange(count, count + std::popcount(word.live));
  }

  /// Ids keep their order, so nodes and subgames stay the way round that they are stored.
  NodeId moved(NodeId id) const {
    const Word& word = words_[record(id) / 64];
    const auto number =
        word.before + std::popcount(word.live & ((std::uint64_t{1} << record(id) % 64) - 1));
    return node_id(static_cast<std::uint32_t>(number), bits(id) & (kMirrored | kSymmetric));
  }

 private:
  struct Word {
    std::uint64_t live;
    std::uint64_t before;
  };
  Buffer<Word> words_;
};

}  // namespace

void collect_garbage(Forest& forest, SubgameMemo& memo, std::span<Scores> roots,
                     MemoryBudget& budget) {
  RecordSet& nodes = forest.nodes();
  RecordSet& subgames = memo.set();
  nodes.drop_index();  // Which makes room for the marks.
  {
    Survivors survivors(budget, nodes.size());
    for (Score score = 0; score <= forest.top(); ++score) survivors.mark(score);
    std::vector<std::uint32_t> pending;
    const auto keep = [&](NodeId root) {
      if (survivors.mark(record(root))) pending.push_back(record(root));
      while (!pending.empty()) {
        const NodeId* const children = nodes[pending.back()];
        pending.pop_back();
        for (const NodeId child : std::span(children, forest.width())) {
          if (survivors.mark(record(child))) prefetch(nodes[pending.emplace_back(record(child))]);
        }
      }
    };
    const auto each_root = [&](auto visit) {
      for (Scores& pair : roots) {
        visit(pair.first);
        visit(pair.second);
      }
      for (std::uint32_t subgame = 0; subgame < subgames.size(); ++subgame) {
        if (!subgames.used(subgame)) continue;
        for (const std::size_t field : SubgameMemo::kIdFields)
          visit(subgames.records(subgame, 1)[field]);
      }
    };
    each_root(keep);
    survivors.number();
    each_root([&](NodeId& id) { id = survivors.moved(id); });
    nodes.compact([&](std::uint32_t number, std::span<NodeId> children) {
      if (!survivors.live(number)) return false;
      for (NodeId& child : children) child = survivors.moved(child);
      return true;
    });
  }
  subgames.compact([](std::uint32_t /*number*/, std::span<NodeId> /*subgame*/) { return true; });
  nodes.reserve(nodes.capacity());
  subgames.reserve(subgames.capacity());
}

}  // namespace posdb::diagram
