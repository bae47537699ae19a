#include "solver/search/loopy_prover.h"

#include <algorithm>

#include "generator/game/packed_rules.h"
#include "solver/runtime/buffer.h"
#include "solver/search/proof/board_symmetries.h"

namespace posdb::search {
namespace {

/// A vector that is charged to a budget.
template <class T>
class Pool {
 public:
  explicit Pool(MemoryBudget& budget) : budget_(budget), items_(budget, 0) {}

  std::uint32_t size() const { return size_; }
  T& operator[](std::uint32_t i) const { return items_[i]; }
  void clear() { size_ = 0; }

  void make_room(std::size_t more) {
    if (size_ + more >= UINT32_MAX / 2) budget_.refuse();
    if (size_ + more > items_.size())
      items_.resize(std::max<std::size_t>(1024, (size_ + more) * 5 / 4));
  }
  std::uint32_t add(const T& item) {
    make_room(1);
    items_[size_] = item;
    return size_++;
  }

 private:
  MemoryBudget& budget_;
  Buffer<T> items_;
  std::uint32_t size_ = 0;
};

template <class Boards>
class LoopyProver final : public Prover {
 public:
  LoopyProver(const PackedRules<Boards>& rules, const Game& game, MemoryBudget& budget)
      : rules_(rules),
        symmetries_(game),
        vertices_(budget),
        edges_(budget),
        queue_(budget),
        slots_(budget, 1024) {}

  std::optional<bool> prove(const Question& question, std::uint64_t most_nodes, int /*threads*/,
                            const JobControl& control) override {
    const std::uint32_t root =
        vertex_of(symmetries_.least(rules_.pack(question.position)), question.mover);
    if (!vertices_[root].result && (queue_.size() == 0 || queue_[0] != root)) begin_at(root);
    for (const std::uint64_t before = nodes(); !vertices_[root].result; ++next_) {
      if (next_ == queue_.size()) {
        draw_the_rest();
        break;
      }
      if (nodes() - before >= most_nodes) return std::nullopt;
      control.check();
      visit(queue_[next_]);
    }
    return *vertices_[root].result >= question.least;
  }

  /// The winner takes the move that was decided soonest, and so never goes round a cycle.
  std::optional<Hint> hint(const Question& question) override {
    const Boards boards = rules_.pack(question.position);
    if (rules_.final_result(boards, question.mover)) return std::nullopt;
    std::vector<Move> moves;
    rules_.add_moves(boards, question.mover, moves);
    const auto option = [&](const Move& move) {
      return vertices_[option_of(boards, move, question.mover)];
    };
    const Move best = std::ranges::max(moves, {}, [&](const Move& move) {
      const Vertex next = option(move);
      return std::tuple(-next.result.value_or(Result::Draw), next.result.has_value(),
                        next.result == Result::Loss ? -next.depth : next.depth);
    });
    const std::optional<Result> theirs = option(best).result;
    return Hint{best, theirs && -*theirs >= question.least};
  }

  std::uint64_t nodes() const override { return vertices_.size(); }

  /// A draw rests on the whole graph, so it gives all of that.
  void save(const TakeRecord& take) const override {
    for (std::uint32_t i = 0; i < vertices_.size(); ++i) take(record_of(vertices_[i]));
    for (std::uint32_t i = 0; i < edges_.size(); ++i) take(record_of(edges_[i]));
  }

  void load(ByteView record) override {
    static_assert(sizeof(Edge) != sizeof(Vertex));
    if (record.size() == sizeof(Edge)) {
      edges_.add(from_record<Edge>(record));
      return;
    }
    auto vertex = from_record<Vertex>(record);
    vertex.queued_in = 0;
    vertices_[vertex_of(vertex.boards, vertex.mover)] = vertex;
  }

 private:
  static constexpr std::uint32_t kNone = UINT32_MAX;

  struct Vertex {
    Boards boards;
    Side mover;
    std::optional<Result> result;
    int depth = 0;                     ///< Of the proof that was found, if it is won or lost.
    std::uint32_t first_edge = kNone;  ///< Those of its moves, once it is expanded.
    std::uint32_t moves = 0;
    std::uint32_t hopes = 0;  ///< The moves that are not known to lose.
    std::uint32_t last_edge_in = kNone;
    std::uint32_t queued_in = 0;  ///< The last search whose queue had it.
  };
  struct Edge {
    std::uint32_t from;
    std::uint32_t to;
    std::uint32_t earlier_edge_in;
  };

  std::uint32_t& slot_of(const Boards& boards, Side mover) const {
    for (std::size_t i = boards.hash(index(mover)) >> (1 + std::countl_zero(slots_.size()));;
         i = (i + 1) % slots_.size()) {
      if (slots_[i] == 0 ||
          (vertices_[slots_[i] - 1].boards == boards && vertices_[slots_[i] - 1].mover == mover))
        return slots_[i];
    }
  }

  std::uint32_t vertex_of(const Boards& boards, Side mover) {
    if (2 * std::size_t{vertices_.size()} >= slots_.size()) {
      slots_.resize(2 * slots_.size());
      slots_.zero(in_turn);
      for (std::uint32_t i = 0; i < vertices_.size(); ++i)
        slot_of(vertices_[i].boards, vertices_[i].mover) = i + 1;
    }
    std::uint32_t& slot = slot_of(boards, mover);
    if (slot == 0) slot = 1 + vertices_.add({boards, mover, rules_.final_result(boards, mover)});
    return slot - 1;
  }

  std::uint32_t option_of(const Boards& boards, const Move& move, Side mover) {
    return vertex_of(symmetries_.least(rules_.after(boards, move)), opponent(mover));
  }

  void begin_at(std::uint32_t root) {
    ++searches_;
    queue_.clear();
    next_ = 0;
    enqueue(root);
  }

  void enqueue(std::uint32_t vertex) {
    if (vertices_[vertex].result || vertices_[vertex].queued_in == searches_) return;
    queue_.add(vertex);
    vertices_[vertex].queued_in = searches_;
  }

  void visit(std::uint32_t vertex) {
    if (vertices_[vertex].result) return;
    if (vertices_[vertex].first_edge == kNone) expand(vertex);
    const Vertex& own = vertices_[vertex];
    for (std::uint32_t i = 0; i < own.moves && !own.result; ++i)
      enqueue(edges_[own.first_edge + i].to);
  }

  /// All that may run out of memory comes first, so that the graph stays sound.
  void expand(std::uint32_t vertex) {
    const Vertex before = vertices_[vertex];
    moves_.clear();
    rules_.add_moves(before.boards, before.mover, moves_);
    options_.clear();
    for (const Move& move : moves_)
      options_.push_back(option_of(before.boards, move, before.mover));
    edges_.make_room(options_.size());

    Vertex& own = vertices_[vertex];
    own.first_edge = edges_.size();
    own.moves = own.hopes = static_cast<std::uint32_t>(options_.size());
    for (const std::uint32_t option : options_)
      vertices_[option].last_edge_in = edges_.add({vertex, option, vertices_[option].last_edge_in});
    for (const std::uint32_t option : options_) learn(own, vertices_[option]);
    if (!own.result) return;
    for (std::vector decided = {vertex}; !decided.empty();) {
      const Vertex& option = vertices_[decided.back()];
      decided.pop_back();
      for (std::uint32_t edge = option.last_edge_in; edge != kNone;
           edge = edges_[edge].earlier_edge_in) {
        if (learn(vertices_[edges_[edge].from], option)) decided.push_back(edges_[edge].from);
      }
    }
  }

  /// Whether what is known of an option now decides a vertex.
  static bool learn(Vertex& vertex, const Vertex& option) {
    if (vertex.result || option.result.value_or(Result::Draw) == Result::Draw) return false;
    vertex.depth = std::max(vertex.depth, option.depth + 1);
    if (option.result == Result::Loss || --vertex.hopes == 0) vertex.result = -*option.result;
    return vertex.result.has_value();
  }

  /// Every move from what is still undecided loses, draws, or leads to more of it.
  void draw_the_rest() {
    for (std::uint32_t i = 0; i < queue_.size(); ++i)
      vertices_[queue_[i]].result = vertices_[queue_[i]].result.value_or(Result::Draw);
  }

  const PackedRules<Boards>& rules_;
  BoardSymmetries<Boards> symmetries_;
  Pool<Vertex> vertices_;
  Pool<Edge> edges_;
  Pool<std::uint32_t> queue_;  ///< What follows the last root through undecided positions.
  std::uint32_t next_ = 0;
  std::uint32_t searches_ = 0;
  Buffer<std::uint32_t> slots_;  ///< A hash table of the vertices' numbers, plus 1.
  std::vector<Move> moves_;
  std::vector<std::uint32_t> options_;
};

}  // namespace

std::unique_ptr<Prover> make_loopy_prover(const Game& game, MemoryBudget& budget) {
  return with_packed(
      game.rules(),
      [&]<class Boards>(const PackedRules<Boards>& packed) -> std::unique_ptr<Prover> {
        return std::make_unique<LoopyProver<Boards>>(packed, game, budget);
      });
}

}  // namespace posdb::search
