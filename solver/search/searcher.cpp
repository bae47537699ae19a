#include "solver/search/searcher.h"

#include <fmt/format.h>

#include <algorithm>

#include "solver/search/alpha_beta/connect_four.h"
#include "solver/search/hex/hex_prover.h"
#include "solver/search/lines_prover.h"
#include "solver/search/loopy_prover.h"
#include "solver/search/rules_prover.h"
#include "solver/search/sums/sums_prover.h"

namespace posdb::search {
namespace {

/// A bitboard shifts by less than a word.
bool falls(const Game& game) {
  return game.structure().falling_lines() != nullptr && game.spec().board.columns < 64;
}

std::unique_ptr<Prover> make_prover(const Game& game, MemoryBudget& budget) {
  if (!Searcher::can_search(game))
    throw InputError(fmt::format("a search takes games of up to {} moves, and {} has more",
                                 kMaxSites, game.spec().name));
  if (game.structure().can_repeat) return make_loopy_prover(game, budget);
  if (game.spec().misere) return make_rules_prover(game, budget);
  if (const auto& crossing = game.structure().crossing) return make_hex_prover(*crossing, budget);
  if (is_connect_four(game)) return make_connect_four_prover(game.spec().board, budget);
  if (game.structure().winning_lines() != nullptr || falls(game))
    return make_lines_prover(game, budget);
  if (has_local_rules(game)) return make_sums_prover(game, budget);
  return make_rules_prover(game, budget);
}

}  // namespace

Searcher::Searcher(const Game& game, MemoryBudget& budget)
    : Searcher(game, budget, make_prover(game, budget)) {}

bool Searcher::excels_at(const Game& game) {
  const Structure& structure = game.structure();
  // There the counts of moves settle most positions, as in Domineering.
  const bool packs_pieces = structure.only_overlaps_bar && !structure.impartial &&
                            !structure.conflicts && game.sites() <= 64;
  return !game.spec().misere && (structure.crossing || falls(game) || packs_pieces);
}

bool Searcher::always_excels_at(const Game& game) { return is_connect_four(game); }

std::optional<Result> Searcher::implied_for_other(const Game& game, Result own) {
  const Structure& structure = game.structure();
  if (structure.impartial) return own;
  // There, moving first is never worse than moving second.
  const bool tempo_helps =
      !game.spec().misere && (structure.crossing || structure.winning_lines() != nullptr);
  return tempo_helps && own == Result::Loss ? std::optional(Result::Win) : std::nullopt;
}

std::optional<Result> Searcher::result(const Position& position, Side mover, const Effort& effort) {
  if (const auto over = game_.rules().final_result(position, mover)) return over;
  const std::uint64_t before = nodes();
  for (const Result least : {Result::Win, Result::Draw}) {
    if (least == Result::Draw && !game_.structure().can_be_drawn) break;
    const std::uint64_t left = effort.nodes - std::min(effort.nodes, nodes() - before);
    const std::optional<bool> succeeds =
        prover_->prove({position, mover, least}, left, effort.threads, effort.control);
    if (!succeeds) return std::nullopt;
    if (*succeeds) return least;
  }
  return Result::Loss;
}

std::optional<Solution> Searcher::solution(const Position& position, Side mover,
                                           const Effort& effort) {
  if (const auto over = game_.rules().final_result(position, mover))
    return Solution{*over, over == Result::Draw ? std::nullopt : std::optional(0)};
  if (prover_->finds_depths())
    return prover_->solve({position, mover}, effort.nodes, effort.threads, effort.control);
  const std::uint64_t before = nodes();
  const std::optional<Result> found = result(position, mover, effort);
  if (!found) return std::nullopt;
  if (found == Result::Draw) return Solution{};
  const std::optional<int> depth =
      depths().depth(position, mover, found == Result::Win ? mover : opponent(mover),
                     effort.nodes - std::min(effort.nodes, nodes() - before), effort.control);
  return depth ? std::optional(Solution{*found, depth}) : std::nullopt;
}

DepthSearch& Searcher::depths() {
  if (!depths_) depths_ = make_depth_search(game_.rules(), !game_.spec().misere, budget_);
  return *depths_;
}

void Searcher::save(int part, const TakeRecord& take) const {
  if (part == 0) return prover_->save(take);
  if (depths_) depths_->save(take);
}

void Searcher::load(int part, ByteView record) {
  part == 0 ? prover_->load(record) : depths().load(record);
}

std::optional<Outcome> Searcher::outcome(const Position& position, const Effort& effort) {
  const std::uint64_t before = nodes();
  const Side first = game_.rules().likely_turn(position);
  std::array<std::optional<Result>, 2> results;
  // The first round only looks at the position, which may settle a side.
  for (std::uint64_t share = 1; !results[0] || !results[1];
       share = std::max<std::uint64_t>(256, share + share / 2)) {
    for (const Side side : {first, opponent(first)}) {
      std::optional<Result>& own = results[index(side)];
      if (own) continue;
      // The side whose turn it is gets most of the time.
      const std::uint64_t left = effort.nodes - std::min(effort.nodes, nodes() - before);
      own = result(
          position, side,
          {effort.control, std::min(left, side == first ? share : share / 16 + 1), effort.threads});
      if (!own && left == 0) return std::nullopt;
      if (own && !results[index(opponent(side))])
        results[index(opponent(side))] = implied_for_other(game_, *own);
    }
  }
  return outcome_of(*results[0], *results[1]);
}

/// A win on the spot comes first.
std::vector<Move> Searcher::moves_by_progress(const Position& position, Side mover) const {
  const Side seeker = game_.spec().misere ? opponent(mover) : mover;
  std::vector<std::pair<std::pair<int, int>, Move>> ranked;
  for (const Move& move : game_.rules().moves(position, mover)) {
    const Position next = after(position, move);
    ranked.push_back(
        {{static_cast<int>(
              game_.rules().final_result(next, opponent(mover)).value_or(Result::Draw)),
          game_.rules().stones_to_goal(next, seeker) -
              game_.rules().stones_to_goal(next, opponent(seeker))},
         move});
  }
  std::ranges::stable_sort(ranked, {}, [](const auto& pair) { return pair.first; });
  std::vector<Move> moves(ranked.size());
  std::ranges::transform(ranked, moves.begin(), [](const auto& pair) { return pair.second; });
  return moves;
}

Move Searcher::best_move(const Position& position, Side mover, Result result,
                         const Effort& effort) {
  if (result == Result::Loss) return guess(position, mover);
  if (const auto hint = prover_->hint({position, mover, result}); hint && hint->succeeds)
    return hint->move;
  // It was proved with no search, and so some move is quick to prove too.
  const std::vector<Move> moves = moves_by_progress(position, mover);
  for (std::uint64_t share = 1;; share *= 4) {
    for (const Move& move : moves) {
      if (this->result(after(position, move), opponent(mover),
                       {effort.control, share, effort.threads}) == -result)
        return move;
    }
  }
}

Move Searcher::guess(const Position& position, Side mover) {
  const bool cannot_win =
      game_.structure().can_be_drawn &&
      prover_->prove({position, mover, Result::Win}, 0, 1, JobControl{}) == false;
  const auto hint = prover_->hint({position, mover, cannot_win ? Result::Draw : Result::Win});
  return hint ? hint->move : moves_by_progress(position, mover).front();
}

}  // namespace posdb::search
