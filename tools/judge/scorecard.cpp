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

JsonObject& Scorecard::Marks::add_to(JsonObject& out) const {
  out.integer("positions", static_cast<long long>(positions));
  for (std::size_t fault = 0; fault < kFaults; ++fault)
    out.integer(kCountNames[fault], static_cast<long long>(faults[fault]));
  out.real("random_bad_moves", random_bad_moves);
  return timed == 0 ? out
                    : out.real("mean_seconds", seconds / static_cast<double>(timed))
                          .real("longest_seconds", longest);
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

JsonObject Scorecard::json() const {
  std::vector<std::string> tiers;
  tiers.reserve(by_stones_.size());
  for (const auto& [stones, marks] : by_stones_)
    tiers.push_back(marks.add_to(JsonObject().integer("stones", stones)).str());
  std::vector<std::string> failures;
  failures.reserve(failures_.size());
  for (const auto& [position, mover, what] : failures_) {
    failures.push_back(JsonObject()
                           .text("position", position.second)
                           .text("to_move", to_lower(name(mover)))
                           .text("fault", kFaultNames[index(what.fault)])
                           .text("detail", what.detail)
                           .str());
  }
  JsonObject out;
  return total_.add_to(out.boolean("ok", perfect()))
      .integer("unreadable_lines", static_cast<long long>(unreadable_))
      .json("by_stones", json_array(tiers))
      .json("failures", json_array(failures));
}

}  // namespace posdb::judge
