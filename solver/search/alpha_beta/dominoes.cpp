// Domineering by alpha-beta, where a score is 1 or -1. A position is its empty cells.
//
// A side's safe moves are those on cells that the other can never cover. If it has more of them
// than the other could make in all, it wins without a search. The same counts order the moves.

#include "solver/search/alpha_beta/dominoes.h"

#include "formats/table/block_space.h"
#include "solver/runtime/vectorised.h"
#include "solver/search/alpha_beta/alpha_beta.h"

namespace posdb::search {
namespace {

/// A side's piece: a cell, and the one so many further on.
struct Piece {
  std::uint64_t places(std::uint64_t empty) const { return empty & empty >> step & anchors; }
  std::uint64_t cover(std::uint64_t places) const { return places | places << step; }

  /// How many moves fit if the other side never moves. The first place of each run is never a bad
  /// one.
  int most_moves(std::uint64_t empty) const {
    int moves = 0;
    for (std::uint64_t rest = places(empty); rest != 0;) {
      const std::uint64_t first = rest & ~(rest << step);
      moves += std::popcount(first);
      rest &= ~cover(first);
    }
    return moves;
  }

  int step = 0;
  std::uint64_t anchors = 0;
};

std::optional<Piece> piece_of(const Rules& rules, Side side) {
  Piece piece;
  for (const Move& move : rules.placements(side)) {
    const int step = move.size() == 2 ? move.begin()[1].site - move.site() : 0;
    if (step == 0 || (piece.anchors != 0 && step != piece.step)) return std::nullopt;
    piece = {step, piece.anchors | std::uint64_t{1} << move.site()};
  }
  return piece.anchors != 0 ? std::optional(piece) : std::nullopt;
}

/// For each side to move, the permutations that give a position's key. With a mirror they all give
/// one with Left to move.
std::vector<KeyPermutations> views_of(const Game& game, bool with_symmetry) {
  std::vector<std::vector<int>> own = {compiler::identity(game.sites())};
  if (with_symmetry)
    std::ranges::move(compiler::symmetries_of(*game.file()), std::back_inserter(own));
  std::vector<std::vector<int>> mirrored;
  for (compiler::Mirror& mirror : compiler::mirrors_of(*game.file()))
    mirrored.push_back(std::move(mirror.images));
  for (auto* list : {&own, &mirrored})
    list->resize(std::min<std::size_t>(list->size(), with_symmetry ? 8 : 1));
  return std::vector{KeyPermutations(own, 1),
                     KeyPermutations(mirrored.empty() ? own : mirrored, 1)};
}

class Dominoes {
 public:
  static constexpr int kMostMoves = 63;
  static constexpr bool kLooksAhead = false;

  struct Node {
    std::uint64_t empty;
    Side mover;
    std::int8_t lead;     ///< The mover's safe moves, less all that the other could make.
    std::int8_t deficit;  ///< The other's safe moves, less all that the mover could make.
  };

  Dominoes(const Game& game, DominoRules rules)
      : rules_(rules),
        sites_(game.sites()),
        pieces_{*piece_of(game.rules(), Side::Left), *piece_of(game.rules(), Side::Right)},
        has_mirror_(!compiler::mirrors_of(*game.file()).empty()),
        views_(views_of(game, rules.symmetry)) {}

  Node node_of(const Position& position, Side mover) const {
    int merit = 0;
    return counted((Cells<1>::first(sites_) - SmallBoards::of(position).occupied()).word(0), mover,
                   merit);
  }

  int key_bits() const { return sites_ + (has_mirror_ ? 0 : 1); }
  std::uint64_t key(const Node& node) const {
    const std::uint64_t least = views_[index(node.mover)].least(node.empty).key;
    return has_mirror_ ? least : 2 * least + index(node.mover);
  }
  static bool is_large(const Node& node) { return std::popcount(node.empty) > 24; }

  Bounds bounds(const Node& node) const {
    if (pieces_[index(node.mover)].places(node.empty) == 0 ||
        (rules_.safe_moves && node.deficit >= 0))
      return {-1, -1};
    return {rules_.safe_moves && node.lead > 0 ? 1 : -1, 1};
  }

  int expand(const Node& node, Node* options, auto /*fetch*/) const {
    int count = 0;
    vectorised([&] {
      const Piece& own = pieces_[index(node.mover)];
      std::array<int, kMostMoves> merits;
      for (std::uint64_t rest = own.places(node.empty); rest != 0; rest &= rest - 1) {
        int merit = 0;
        const Node option =
            counted(node.empty & ~own.cover(rest & -rest), opponent(node.mover), merit);
        if (rules_.safe_moves && option.lead > 0 && count > 0) continue;
        int place = count++;
        for (; place > 0 && merits[place - 1] > merit; --place) {
          merits[place] = merits[place - 1];
          options[place] = options[place - 1];
        }
        merits[place] = merit;
        options[place] = option;
      }
    });
    return count;
  }

 private:
  /// `merit` becomes how good the position looks to the mover. Cells that nobody can cover are left
  /// out.
  Node counted(std::uint64_t empty, Side mover, int& merit) const {
    const Piece& own = pieces_[index(mover)];
    const Piece& other = pieces_[index(opponent(mover))];
    const std::uint64_t own_cells = own.cover(own.places(empty));
    const std::uint64_t other_cells = other.cover(other.places(empty));
    const int lead = own.most_moves(empty & ~other_cells) - other.most_moves(empty);
    const int deficit = other.most_moves(empty & ~own_cells) - own.most_moves(empty);
    merit = 8 * (lead - deficit) + std::popcount(own.places(empty)) -
            std::popcount(other.places(empty));
    return {own_cells | other_cells, mover, static_cast<std::int8_t>(lead),
            static_cast<std::int8_t>(deficit)};
  }

  DominoRules rules_;
  int sites_;
  std::array<Piece, 2> pieces_;
  bool has_mirror_;
  std::vector<KeyPermutations> views_;
};

class DominoProver final : public Prover {
 public:
  DominoProver(const Game& game, MemoryBudget& budget, DominoRules rules)
      : rules_(game.rules()), search_({game, rules}, budget) {}

  std::optional<bool> prove(const Question& question, std::uint64_t most_nodes, int threads,
                            const JobControl& control) override {
    const std::optional<Bounds> bounds =
        search_.test(search_.domain().node_of(question.position, question.mover), 0,
                     nodes() + std::min(most_nodes, UINT64_MAX - nodes()), threads, control);
    return bounds ? std::optional(bounds->lower > 0) : std::nullopt;
  }

  std::optional<Hint> hint(const Question& question) override {
    const std::vector<Move> moves = rules_.moves(question.position, question.mover);
    if (moves.empty()) return std::nullopt;
    const auto promise = [&](const Move& move) {
      const Dominoes::Node option =
          search_.domain().node_of(after(question.position, move), opponent(question.mover));
      const Bounds theirs = search_.known(option);
      return std::tuple(theirs.upper < 0, theirs.lower < 0, option.deficit - option.lead);
    };
    const Move best = std::ranges::max(moves, {}, promise);
    return Hint{best, std::get<0>(promise(best))};
  }

  std::uint64_t nodes() const override { return search_.nodes(); }
  void save(const TakeRecord& take) const override { search_.save(take); }
  void load(ByteView record) override { search_.load(record); }

 private:
  const Rules& rules_;
  AlphaBeta<Dominoes> search_;
};

}  // namespace

bool is_domineering(const Game& game) {
  if (!game.structure().only_overlaps_bar || game.spec().misere || game.sites() > 64) return false;
  const std::optional<Piece> left = piece_of(game.rules(), Side::Left);
  const std::optional<Piece> right = piece_of(game.rules(), Side::Right);
  return left && right && left->step != right->step &&
         (game.sites() < 64 || !compiler::mirrors_of(*game.file()).empty());
}

std::unique_ptr<Prover> make_domino_prover(const Game& game, MemoryBudget& budget,
                                           DominoRules rules) {
  return std::make_unique<DominoProver>(game, budget, rules);
}

}  // namespace posdb::search
