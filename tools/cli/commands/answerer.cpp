#include "tools/cli/commands/answerer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include "formats/notation/position_list.h"
#include "formats/text/strings.h"
#include "tools/cli/console/supervisor.h"
#include "tools/play/player.h"

namespace posdb::cli {

void Answerer::answer(ParsedPosition asked) {
  const Position& position = asked.position;
  // If the mover is needed and cannot be told, say so before any work.
  if (style_.to_move || arguments_.has(kLine))
    asked.mover = mover(style_.to_move.value_or(ToMove::Auto), solver_.game(), asked);
  Answer found;
  try {
    supervise_solver(arguments_, &solver_, position, [&] { found = find(asked); });
  } catch (const Stopped& stop) {
    was_stopped_ = true;
    if (solver_.nodes()) throw Stopped(stop.what() + so_far(position));
    throw;
  }
  print_line(spell(found, style_));
  if (found.outcome == Outcome::Illegal) notes_(position);
}

bool Answerer::answer_or_refuse(std::string_view input,
                                const std::function<std::optional<ParsedPosition>()>& read,
                                const std::function<std::string()>& where) {
  try {
    if (const std::optional<ParsedPosition> asked = read()) answer(*asked);
    return true;
  } catch (const Error& error) {
    if (was_interrupted()) throw;
    print_line(refusal(input, error.what(), style_));
    tell(fmt::format("{}: {}", where(), arguments_.with_flags(error.what())));
    return false;
  }
}

int Answerer::answer_each(LineReader in) {
  bool is_done = true;
  PositionList list(notation_, in);
  // To start a job takes longer than an easy search, so lines that have come share one. A time
  // limit needs a job for each, and so does a progress bar among the answers.
  const bool shares_jobs = !arguments_.has(kTimeLimit) && isatty(STDOUT_FILENO) == 0;
  std::optional<std::string_view> line = list.next();
  const auto answer_line = [&] {
    is_done &= answer_or_refuse(
        *line, [&] { return list.read(); }, [&] { return list.where(); });
    flush();
  };
  const auto answer_ready_lines = [&] {
    for (; line; line = list.next()) {
      answer_line();
      if (!list.ready(0)) return;
    }
  };
  while (line) {
    shares_jobs ? supervise_solver(arguments_, solver_, answer_ready_lines) : answer_line();
    if (line) line = list.next();
  }
  return is_done ? kDone : kFailed;
}

int Answerer::answer_each(const std::vector<std::string>& words) {
  bool is_done = true;
  for (const std::string& word : words) {
    is_done &= answer_or_refuse(
        word, [&] { return notation_.read(word); }, [&] { return "position " + quote(word); });
  }
  return is_done ? kDone : kFailed;
}

Answer Answerer::find(const ParsedPosition& asked) {
  const Position& position = asked.position;
  const bool is_for_mover = style_.to_move && solver_.game().rules().legal(position);
  Answer found =
      is_for_mover ? find_for_mover(asked)
                   : look_up(solver_.oracle(), notation_, asked, solver_.outcome(position), style_);
  if (arguments_.has(kLine) && found.outcome != Outcome::Illegal) {
    found.line.emplace();
    Position next = position;
    const play::Line line = play::best_line(solver_.oracle(), position, asked.mover.value());
    if (line.may_stall) tell(std::string(play::kMayStall));
    for (const Move& move : line.moves) {
      found.line->push_back(notation_.spell(next, move));
      next = after(next, move);
    }
  }
  if (is_for_mover) add_other_side(position, found);
  found.nodes = solver_.nodes();
  return found;
}

Answer Answerer::find_for_mover(const ParsedPosition& asked) {
  const Result own = solver_.result(asked.position, asked.mover.value());
  return look_up_mover(solver_.oracle(), notation_, asked, outcome_of(own, own), style_);
}

/// The side that was not asked about may be far harder, and must not hold up the answer.
void Answerer::add_other_side(const Position& position, Answer& found) {
  constexpr std::uint64_t kLeastNodes = 10'000;
  const Side other = opponent(found.mover);
  const Result own = result_for(found.outcome, found.mover);
  std::optional<Result> theirs = search::Searcher::implied_for_other(solver_.game(), own);
  found.lacks_other_moves =
      !solver_.within_nodes(std::max(kLeastNodes, solver_.nodes().value_or(0) / 10), [&] {
        if (!theirs) theirs = solver_.result(position, other);
        if (found.turns)
          (*found.turns)[index(other)] = look_up_turn(solver_.oracle(), notation_, position, other);
      });
  found.lacks_other_side = !theirs;
  if (theirs)
    found.outcome = other == Side::Right ? outcome_of(own, *theirs) : outcome_of(*theirs, own);
}

std::string Answerer::so_far(const Position& position) {
  std::vector<std::string> facts;
  for (const Side side : kSides) {
    const std::optional<Result> result = solver_.proved(position, side);
    facts.push_back(
        fmt::format("{} moving first: {}", name(side), result ? name(*result) : "unknown"));
  }
  return fmt::format(" and {}; proved so far: {}", counted(*solver_.nodes(), "node"),
                     fmt::join(facts, "; "));
}

}  // namespace posdb::cli
