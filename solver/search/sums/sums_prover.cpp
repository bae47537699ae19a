// A search for games that the last move wins. A node is a sum: the large regions, which are still
// on the board, and one value for all the small ones. A move is on the board, or to an option of
// the value. Counts of moves put the board between two integers, which may settle the sum.

#include "solver/search/sums/sums_prover.h"

#include <climits>

#include "generator/game/packed_rules.h"
#include "solver/runtime/vectorised.h"
#include "solver/search/proof/dfpn.h"
#include "solver/search/proof/plain_domain.h"
#include "solver/search/sums/move_counts.h"
#include "solver/search/sums/region_values.h"
#include "solver/search/sums/value_records.h"

namespace posdb::search {
namespace {

bool is_local(const rule_file::Condition& ban, bool pieces_move) {
  using enum rule_file::Condition::Kind;
  if (ban.kind != Any) return ban.kind == Terms || (ban.kind == Surrounded && !pieces_move);
  return std::ranges::all_of(ban.parts,
                             [&](const auto& part) { return is_local(part, pieces_move); });
}

/// The most sites of a region whose value costs less than it saves.
int small_region(const rule_file::RuleFile& file) {
  if (file.letters.size() == 2) return 12;
  return file.letters.size() == 3 ? 7 : 5;
}

template <class Boards>
class SumsDomain : public PlainDomain<Boards> {
 public:
  using typename PlainDomain<Boards>::Notes;
  using Sites = typename Boards::Sites;
  using MoveShape = compiler::MoveShape<Boards>;

  static constexpr bool kWidensForThreads = true;

  struct Node {
    std::uint64_t hash() const {
      return board.hash(2 * static_cast<std::uint64_t>(small) + index(mover));
    }
    bool operator==(const Node&) const = default;

    Part<Boards> board;
    ValueId small = ValueId::Zero;
    Side mover = Side::Left;
  };
  struct Branch {
    Node state;
  };
  struct Choice {
    const MoveShape* shape;  ///< Null for a move in the value.
    int anchor;
    ValueId small;  ///< After it.
    int merit;
  };

  SumsDomain(const Game& game, MemoryBudget& budget, SumsRules use)
      : game_(game), use_(use), shared_(std::make_shared<Shared>(game, budget, use)) {}

  /// It stays as it is, so that its moves are the game's own.
  Node root(const Question& question) const {
    return {rules().whole(Boards::of(question.position)), ValueId::Zero, question.mover};
  }

  Move move_of(const Node& root, const Choice& choice) const {
    Position position(game_.sites());
    for (int site = 0; site < game_.sites(); ++site) position[site] = root.board.boards.at(site);
    const Boards next = after(root, choice).board.boards;
    const std::vector<Move> moves = game_.rules().moves(position, root.mover);
    return *std::ranges::find(moves, next,
                              [&](const Move& move) { return root.board.boards.after(move); });
  }

  std::optional<bool> examine(const Node& node, Notes& /*notes*/) {
    return verdict(estimate(node.board, Detail::Exposed), node);
  }

  /// A move that is seen to win is the only one, and those that are seen to lose are left out.
  void list(const Node& node, const Notes& /*notes*/, std::vector<Choice>& moves) {
    add_moves(node, moves);
    const Detail detail = rules().only_loses_moves() ? Detail::Safe : Detail::Moves;
    const Estimate unmoved =
        node.small == ValueId::Zero ? Estimate{} : estimate(node.board, detail);
    for (Choice& move : moves) {
      const Node next = after(node, move);
      const Estimate board = move.shape == nullptr ? unmoved : estimate(next.board, detail);
      const std::optional<bool> they_win = verdict(board, next);
      if (they_win == false) {
        moves = {move};
        return;
      }
      move.merit = they_win.has_value() ? kLosing : merit(board, node, move);
    }
    std::ranges::stable_sort(moves, std::greater{}, &Choice::merit);
    while (moves.size() > 1 && moves.back().merit == kLosing) moves.pop_back();
  }

  /// The order is good enough that one move at a time is quickest.
  static std::size_t focus(std::size_t /*moves*/) { return 1; }

  Branch play(const Node& node, const Choice& move) {
    Node next = after(node, move);
    if (use_.sums && move.shape != nullptr)
      next.board = shared_->regions.take_small(next.board, next.small, survey_);
    const bool is_mirrored = next.mover == Side::Right && shared_->images.has_mirror();
    next.board = shared_->images.least(next.board, is_mirrored, /*slides=*/false);
    return {is_mirrored ? Node{next.board, values().negative(next.small), Side::Left} : next};
  }

  RegionValues<Boards>& regions() const { return shared_->regions; }

 private:
  static constexpr int kLosing = INT_MIN;

  struct Shared {
    Shared(const Game& game, MemoryBudget& budget, SumsRules use)
        : rules(*game.file()),
          counts(rules, *game.file()),
          images(use.symmetry ? PartImages<Boards>(rules, game) : PartImages<Boards>()),
          regions(rules, images, small_region(*game.file()), budget) {}

    LocalRules<Boards> rules;
    MoveCounts<Boards> counts;
    PartImages<Boards> images;
    RegionValues<Boards> regions;
  };

  /// How far an Estimate goes. Moves are ordered better without the last.
  enum class Detail : std::uint8_t { Moves, Safe, Exposed };
  /// What shows of the board without a search, for each side.
  struct Estimate {
    std::array<int, 2> moves{};
    std::array<int, 2> safe_halves{};
    std::array<int, 2> most{MoveCounts<Boards>::kUnlimited, MoveCounts<Boards>::kUnlimited};
  };
  /// The same of a value.
  struct Worth {
    std::array<int, 2> least;  ///< The most free moves that it is as good as, for each side.
    double middle;             ///< Between its stops.
    bool is_number;
  };

  const LocalRules<Boards>& rules() const { return shared_->rules; }
  Values& values() const { return shared_->regions.values(); }

  static Node after(const Node& node, const Choice& move) {
    return {move.shape == nullptr ? node.board
                                  : LocalRules<Boards>::after(node.board, *move.shape, move.anchor),
            move.small, opponent(node.mover)};
  }

  void add_moves(const Node& node, std::vector<Choice>& moves) {
    rules().find_moves(node.board, survey_);
    for (const Sites* anchors = survey_.legal[index(node.mover)].data();
         const MoveShape& shape : rules().moves(node.mover)) {
      for (const int anchor : *anchors++) moves.push_back({&shape, anchor, node.small, 0});
    }
    for (const ValueId option : values().options(node.small)[node.mover])
      moves.push_back({nullptr, 0, option, 0});
  }

  Estimate estimate(const Part<Boards>& board, Detail detail) {
    Estimate found;
    if (board.open.empty()) return {.most = {}};
    vectorised([&] {
      rules().find_moves(board, survey_);
      for (std::size_t side = 0; side < 2; ++side) {
        for (const Sites& anchors : survey_.legal[side]) found.moves[side] += anchors.size();
      }
      if (detail == Detail::Moves || !use_.safe_moves) return;
      rules().foresee(board, survey_);
      for (const Side side : kSides) {
        found.safe_halves[index(side)] =
            shared_->counts.safe_halves(survey_, side, detail == Detail::Exposed);
        found.most[index(side)] = shared_->counts.most(survey_, side);
      }
    });
    return found;
  }

  Worth worth(ValueId value) {
    const auto at = static_cast<std::size_t>(value);
    if (at >= worths_.size()) worths_.resize(2 * at + 1);
    if (worths_[at]) return *worths_[at];
    const Dyadic high = values().stop(value, Side::Left);
    const Dyadic low = values().stop(value, Side::Right);
    const auto least = [&](ValueId own, Dyadic stop) {
      const ValueId integer = values().make(Simple{Dyadic(stop.floor())});
      return static_cast<int>(stop.floor()) - (values().at_most(integer, own) ? 0 : 1);
    };
    return worths_[at].emplace(Worth{{least(value, low), least(values().negative(value), -high)},
                                     (high.approximately() + low.approximately()) / 2,
                                     values().is_number(value)});
  }

  /// Whether the mover wins, if the counts tell.
  std::optional<bool> verdict(const Estimate& board, const Node& node) {
    const std::size_t own = index(node.mover);
    const std::size_t other = 1 - own;
    const int theirs = worth(node.small).least[other];
    if (board.safe_halves[other] / 2 - board.most[own] + theirs >= 0) return false;
    if (board.safe_halves[own] / 2 - board.most[other] > theirs) return true;
    if (board.moves[own] == 0 && node.small == ValueId::Zero) return false;
    return std::nullopt;
  }

  /// By the moves that each side keeps. A move in a number comes last.
  int merit(const Estimate& board, const Node& node, const Choice& move) {
    if (!use_.order) return 0;
    if (move.shape == nullptr && worth(node.small).is_number) return kLosing + 1;
    const std::size_t own = index(node.mover);
    const std::size_t other = 1 - own;
    const double value = worth(move.small).middle * (node.mover == Side::Left ? 1 : -1);
    // Both bounds count, so a whole move is worth 16. A reply counts double: it makes more to
    // prove.
    const int by_most = rules().only_loses_moves() ? board.most[own] - board.most[other] : 0;
    return static_cast<int>(16 * value) + 4 * (board.safe_halves[own] - board.safe_halves[other]) +
           8 * by_most + board.moves[own] - 2 * board.moves[other];
  }

  const Game& game_;
  SumsRules use_;
  std::shared_ptr<Shared> shared_;
  typename LocalRules<Boards>::Survey survey_;
  std::vector<std::optional<Worth>> worths_;  ///< By value.
};

/// A value's number holds only within one run, so a checkpoint spells out each before its first
/// use.
template <class Boards>
class SumsProver final : public Dfpn<SumsDomain<Boards>> {
 public:
  using Search = Dfpn<SumsDomain<Boards>>;
  using Node = typename SumsDomain<Boards>::Node;

  SumsProver(const SumsDomain<Boards>& domain, MemoryBudget& budget)
      : Search(domain, budget), regions_(domain.regions()) {}

  void save(const TakeRecord& take) const override {
    ValueWriter writer(regions_.values(), take);
    Search::save([&](ByteView entry) { writer.write(node_of(entry).small, entry); });
  }

  void load(ByteView record) override {
    const auto found = reader_.read(record, regions_.has_room());
    if (!found) return;
    Bytes entry(found->second.begin(), found->second.end());
    Node node = node_of(entry);
    node.small = found->first;
    std::ranges::copy(record_of(node), entry.begin());
    Search::load(entry);
  }

 private:
  static Node node_of(ByteView entry) {
    return from_record<Node>(entry.first(std::min(entry.size(), sizeof(Node))));
  }

  RegionValues<Boards>& regions_;
  ValueReader reader_{regions_.values()};
};

}  // namespace

bool has_local_rules(const Game& game) {
  const rule_file::RuleFile* const file = game.file();
  return game.structure().last_move_wins && !game.spec().misere && file != nullptr &&
         !file->has_gravity && file->guards.empty() && is_local(file->illegal, file->pieces_move);
}

std::unique_ptr<Prover> make_sums_prover(const Game& game, MemoryBudget& budget, SumsRules rules) {
  return with_packed(
      game.rules(),
      [&]<class Boards>(const PackedRules<Boards>& /*packed*/) -> std::unique_ptr<Prover> {
        return std::make_unique<SumsProver<Boards>>(SumsDomain<Boards>(game, budget, rules),
                                                    budget);
      });
}

}  // namespace posdb::search
