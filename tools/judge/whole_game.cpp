#include "tools/judge/whole_game.h"

#include <fmt/format.h>

#include <set>

#include "formats/text/strings.h"
#include "generator/compiler/orbits.h"
#include "tools/judge/history.h"

namespace posdb::judge {
namespace {

/// The move of an answer: the first that it names, or the one that it scores highest. Nothing if it
/// resigns.
std::optional<std::string> move_in(const Claim& claim) {
  if (claim.unknown) throw NoAnswer{Fault::Unknown, "it did not know"};
  const TurnClaim& own = claim.own;
  if (!own.moves.empty()) return own.moves[0];
  if (!own.scores.empty())
    return std::ranges::max(own.scores, {}, [](const auto& move) { return move.second; }).first;
  if (own.result == Result::Loss) return std::nullopt;
  throw NoAnswer{Fault::Nonsense, "it gave no move"};
}

class GameInPlay {
 public:
  GameInPlay(const Notation& notation, const Truth& truth, const Question& opening,
             bool sends_moves)
      : notation_(notation),
        rules_(notation.game().rules()),
        truth_(truth),
        sends_moves_(sends_moves),
        now_{opening.mover, opening.position},
        seen_{now_},
        standing_(opening.result.value()),
        game_{notation.spell(opening.position), opening.mover, standing_} {
    if (!opening.history.empty()) turns_ = notation.read(opening.history).turns;
  }

  PlayedGame play(const Ask& ask) && {
    try {
      while (!game_.result && (now_.mover == game_.side ? solver_moves(ask) : defence_moves())) {
      }
    } catch (const NoAnswer& failure) {
      game_.failure = failure;
    }
    return std::move(game_);
  }

 private:
  // These two return whether all that they needed was proved.

  bool solver_moves(const Ask& ask) {
    Question question{now_.position, now_.mover};
    if (sends_moves_) question.history = history_of(notation_, now_.position, now_.mover, turns_);
    const std::optional<std::string> text = move_in(ask(question));
    if (!text) {
      decide("resign", Result::Loss);
      game_.result = Result::Loss;
      return true;
    }
    const Move move = parse(*text);
    const std::optional<Result> theirs =
        standing_ == Result::Loss ? Result::Win
                                  : truth_.result(after(now_.position, move), opponent(now_.mover));
    if (theirs) decide(notation_.spell(now_.position, move), -*theirs);
    if (theirs) make(move);
    return theirs.has_value();
  }

  /// In a lost game, nothing is tougher than a draw by repetition.
  bool defence_moves() {
    std::optional<Move> choice;
    for (const Move& move : rules_.moves(now_.position, now_.mover)) {
      if (standing_ == Result::Win && seen_.contains({game_.side, after(now_.position, move)}))
        choice = move;
    }
    if (!choice) choice = truth_.toughest_move(now_.position, now_.mover, -standing_);
    if (choice) make(*choice);
    return choice.has_value();
  }

  Move parse(const std::string& text) const {
    try {
      return notation_.parse_move(now_.position, now_.mover, text);
    } catch (const InputError& error) {
      throw NoAnswer{Fault::Nonsense, fmt::format("{} in {}: {}", quote(text),
                                                  notation_.spell(now_.position), error.what())};
    }
  }

  void decide(std::string move, Result left) {
    if (standing_ == Result::Loss) return;
    game_.decisions.push_back(
        {static_cast<int>(game_.moves.size()) + 1, notation_.spell(now_.position), std::move(move),
         left < standing_ ? fmt::format("turns a {} into a {}", name(standing_), name(left)) : ""});
    standing_ = left;
  }

  void make(const Move& move) {
    turns_.push_back(game_.moves.emplace_back(notation_.spell(now_.position, move)));
    now_ = {opponent(now_.mover), after(now_.position, move)};
    if (const std::optional<Result> over = rules_.final_result(now_.position, now_.mover)) {
      game_.result = now_.mover == game_.side ? *over : -*over;
    } else if (!seen_.insert(now_).second) {
      game_.result = Result::Draw;
      if (standing_ == Result::Win)
        game_.decisions.back().fault = "lets a position recur, which turns a win into a draw";
    }
  }

  const Notation& notation_;
  const Rules& rules_;
  const Truth& truth_;
  bool sends_moves_;
  Situation now_;
  std::set<Situation> seen_;
  Result standing_;                 ///< What the solver can still get.
  std::vector<std::string> turns_;  ///< From the start, if those before the opening are known.
  PlayedGame game_;
};

}  // namespace

const PlayedGame::Decision* PlayedGame::first_bad_move() const {
  const auto found =
      std::ranges::find_if(decisions, [](const Decision& one) { return !one.fault.empty(); });
  return found == decisions.end() ? nullptr : &*found;
}

PlayedGame::Verdict PlayedGame::verdict() const {
  if (first_bad_move() != nullptr) return Verdict::ThrownAway;
  return result ? Verdict::Kept : failure ? Verdict::Failed : Verdict::Unchecked;
}

PlayedGame play_game(const Notation& notation, const Truth& truth, const Question& opening,
                     bool sends_moves, const Ask& ask) {
  return GameInPlay(notation, truth, opening, sends_moves).play(ask);
}

std::vector<Example> draw_openings(const suite::Source& source, suite::Selection selection,
                                   std::uint64_t games, MemoryBudget& budget, JobControl& control) {
  if (games == 0) throw InputError("`games` must be at least 1");
  selection.results.reset(suite::bit_of(Result::Loss));
  if (selection.results.none())
    throw InputError("games start from won and drawn positions, so `result` cannot be just loss");
  selection.sample = games;
  selection.playouts = selection.playable = true;
  std::vector<Example> openings;
  const auto draw = [&](const suite::Selection& wanted) {
    return select(source, wanted, budget, control,
                  [&](const Example& example) { openings.push_back(example); });
  };
  if (source.table() != nullptr && !selection.stage && !selection.depth &&
      selection.stones == suite::Selection().stones && suite::stage_of(source.game(), 0)) {
    suite::Selection early = selection;
    early.stage = suite::Stage::Opening;
    draw(early);
  }
  const std::string reason = openings.empty() ? draw(selection).reason : "";
  if (openings.empty())
    throw InputError("there is no won or drawn position to play from: " + reason);
  return openings;
}

}  // namespace posdb::judge
