#include "tools/judge/scorecard.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/text/strings.h"

namespace posdb::judge {
namespace {

constexpr std::array<std::string_view, 5> kFaultNames = {"wrong_result", "bad_move", "hang",
                                                         "crash", "nonsense"};
constexpr std::array<std::string_view, 5> kCountNames = {"wrong_results", "bad_moves", "hangs",
                                                         "crashes", "nonsense"};
constexpr std::string_view kColumns =
    "{:>6} {:>10} {:>7} {:>9} {:>9} {:>6} {:>7} {:>8} {:>9} {:>9}\n";

std::size_t index(Fault fault) { return static_cast<std::size_t>(fault); }

}  // namespace

void Scorecard::mark(const Example& example, const Claim& claim) {
  if (claim.empty()) throw NoAnswer{Fault::Nonsense, "it gave neither a result nor a move"};
  const bool legal = example.outcome != Outcome::Illegal;
  std::vector<NoAnswer> faults;
  if (claim.outcome && claim.outcome != example.outcome) {
    faults.push_back(
        {Fault::WrongResult, fmt::format("it said {}, and the class is {}", name(*claim.outcome),
                                         name(example.outcome))});
  } else if (claim.result && (!legal || claim.result != example.result())) {
    faults.push_back(
        {Fault::WrongResult, fmt::format("it said {}, and the result is {}", name(*claim.result),
                                         legal ? name(example.result()) : "illegal")});
  }
  for (const std::string& text : claim.moves) {
    if (!legal) throw NoAnswer{Fault::Nonsense, "it moved in an illegal position"};
    Move move;
    try {
      move = notation_.parse_move(example.position, example.mover, text);
    } catch (const InputError& error) {
      throw NoAnswer{Fault::Nonsense, fmt::format("{}: {}", quote(text), error.what())};
    }
    const Result kept = std::ranges::find(example.options, move, &Option::move)->result;
    if (kept == example.result()) continue;
    faults.push_back({Fault::BadMove, fmt::format("{} turns a {} into a {}", quote(text),
                                                  name(example.result()), name(kept))});
    break;
  }
  record(example, faults, claim.seconds);
}

void Scorecard::mark(const Example& example, const NoAnswer& failure) {
  record(example, {failure}, std::nullopt);
}

void Scorecard::record(const Example& example, const std::vector<NoAnswer>& faults,
                       std::optional<double> seconds) {
  const int stones = notation_.game().encoder().stones(example.position);
  const auto bad = std::ranges::count_if(
      example.options, [&](const Option& option) { return option.result != example.result(); });
  for (Marks* marks : {&total_, &by_stones_[stones]}) {
    ++marks->positions;
    for (const NoAnswer& fault : faults) ++marks->faults[index(fault.fault)];
    if (bad > 0)
      marks->random_bad_moves +=
          static_cast<double>(bad) / static_cast<double>(example.options.size());
    if (!seconds) continue;
    ++marks->timed;
    marks->seconds += *seconds;
    marks->longest = std::max(marks->longest, *seconds);
  }
  if (faults.empty()) return;
  constexpr std::size_t kShown = 5;
  Failure failure{{stones, notation_.spell(example.position)}, example.mover, faults[0]};
  const auto place = std::ranges::upper_bound(failures_, failure.position, {}, &Failure::position);
  failures_.insert(place, std::move(failure));
  if (failures_.size() > kShown) failures_.pop_back();
}

std::string Scorecard::Marks::row(std::string_view label) const {
  const auto milliseconds = [&](double time) {
    return timed == 0 ? "-" : fmt::format("{:.2f}", 1000 * time);
  };
  return fmt::format(kColumns, label, positions, faults[0], faults[1],
                     fmt::format("{:.1f}", random_bad_moves), faults[2], faults[3], faults[4],
                     milliseconds(seconds / static_cast<double>(std::max<std::uint64_t>(timed, 1))),
                     milliseconds(longest));
}

Json Scorecard::Marks::added_to(Json out) const {
  out["positions"] = positions;
  for (std::size_t fault = 0; fault < kFaults; ++fault) out[kCountNames[fault]] = faults[fault];
  out["random_bad_moves"] = random_bad_moves;
  if (timed > 0)
    out.update(
        {{"mean_seconds", seconds / static_cast<double>(timed)}, {"longest_seconds", longest}});
  return out;
}

std::string Scorecard::text() const {
  std::string text = fmt::format(kColumns, "stones", "positions", "wrong", "bad moves", "at random",
                                 "hangs", "crashes", "nonsense", "mean ms", "most ms");
  for (const auto& [stones, marks] : by_stones_) text += marks.row(std::to_string(stones));
  text += total_.row("all");
  text +=
      "\nA bad move throws the result away; a random mover could expect those under 'at random'.\n";
  if (unreadable_ > 0) text += counted(unreadable_, "line") + " could not be read.\n";
  if (perfect()) text += "Every answer is right.\n";
  if (!failures_.empty()) text += "The smallest positions that it fails:\n";
  for (const auto& [position, mover, what] : failures_)
    text += fmt::format("  {}  {} to move: {}\n", position.second, name(mover), what.detail);
  return text;
}

Json Scorecard::json() const {
  Json out = total_.added_to({{"ok", perfect()}});
  out.update({{"unreadable_lines", unreadable_},
              {"by_stones", Json::array()},
              {"failures", Json::array()}});
  for (const auto& [stones, marks] : by_stones_)
    out["by_stones"].push_back(marks.added_to({{"stones", stones}}));
  for (const auto& [position, mover, what] : failures_) {
    out["failures"].push_back({{"position", position.second},
                               {"to_move", to_lower(name(mover))},
                               {"fault", kFaultNames[index(what.fault)]},
                               {"detail", what.detail}});
  }
  return out;
}

}  // namespace posdb::judge
