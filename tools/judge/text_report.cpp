#include <fmt/format.h>

#include "formats/text/aligned.h"
#include "formats/text/strings.h"
#include "formats/text/units.h"
#include "tools/judge/report.h"

namespace posdb::judge {
namespace {

std::string in_milliseconds(double seconds) { return fmt::format("{:.2f}", 1000 * seconds); }
std::string rounded(double count) {
  return format_count(static_cast<std::uint64_t>(std::llround(count)));
}

std::string by_stones(const Scorecard& card) {
  std::vector<TextRow> rows = {{"stones", "positions", "wrong", "bad results", "moves", "bad moves",
                                "at random", "unknown", "hangs", "crashes", "nonsense", "mean ms",
                                "most ms"}};
  const auto add = [&](const std::string& label, const Tally& tally) {
    const auto count = [&](Fault fault) {
      return format_count(tally.faults[static_cast<int>(fault)]);
    };
    const bool moved = tally.moves > 0 || count(Fault::BadMove) != "0";
    const bool timed = !tally.seconds.empty();
    rows.push_back({label, format_count(tally.positions),
                    format_count(tally.verdicts[static_cast<int>(Verdict::Wrong)]),
                    count(Fault::WrongResult), format_count(tally.moves),
                    moved ? count(Fault::BadMove) : "-",
                    moved && card.total.random_bad_moves > 0
                        ? fmt::format("{:.1f}", tally.random_bad_moves_where_moved)
                        : "-",
                    count(Fault::Unknown), count(Fault::Hang), count(Fault::Crash),
                    count(Fault::Nonsense), timed ? in_milliseconds(tally.seconds.mean()) : "-",
                    timed ? in_milliseconds(tally.seconds.worst()) : "-"});
  };
  for (const auto& [stones, tally] : card.by_stones) add(std::to_string(stones), tally);
  add("all", card.total);
  return aligned(rows) + '\n';
}

/// A row for each solver, in each group of questions.
std::string side_by_side(std::span<const Scorecard> cards, TextRow header,
                         TextRow (*cells_of)(const Tally&)) {
  std::vector<TextRow> rows;
  const auto add = [&](std::string_view label, std::string solver, TextRow cells) {
    if (cards.size() > 1) cells.insert(cells.begin(), std::move(solver));
    cells.emplace(cells.begin(), label);
    rows.push_back(std::move(cells));
  };
  const auto add_group = [&](std::string_view label, const auto& tally_of) {
    for (std::size_t i = 0; i < cards.size(); ++i)
      add(i == 0 ? label : "", std::to_string(i + 1), cells_of(tally_of(cards[i])));
  };
  const auto add_groups = [&](const auto& names, auto groups) {
    for (const auto& group : cards[0].*groups)
      add_group(names[static_cast<int>(group.first)], [&](const Scorecard& card) -> const Tally& {
        return (card.*groups).at(group.first);
      });
  };
  add("", "solver", std::move(header));
  add_groups(suite::kStageNames, &Scorecard::by_stage);
  add_groups(suite::kDifficultyNames, &Scorecard::by_difficulty);
  add_group("all", std::mem_fn(&Scorecard::total));
  return aligned(rows) + '\n';
}

TextRow verdicts_of(const Tally& tally) {
  TextRow cells = {format_count(tally.positions), format_count(tally.best_constant().second)};
  for (const std::uint64_t count : tally.verdicts) cells.push_back(format_count(count));
  cells.push_back(format_count(tally.moves));
  return cells;
}

TextRow costs_of(const Tally& tally) {
  TextRow cells;
  for (const auto& [statistics, spell] :
       {std::pair(&tally.processor_seconds, &in_milliseconds), {&tally.nodes, &rounded}}) {
    for (const auto figure : {&Statistics::mean, &Statistics::median, &Statistics::worst})
      cells.push_back(statistics->empty() ? "-" : spell((statistics->*figure)()));
  }
  cells.push_back(tally.nodes_a_second() ? rounded(*tally.nodes_a_second()) : "-");
  cells.push_back(tally.peak_bytes.empty() ? "-" : format_estimate(tally.peak_bytes.worst()));
  return cells;
}

std::string remarks(const Scorecard& card) {
  const Tally& total = card.total;
  std::string text;
  if (card.start_up)
    text += fmt::format("It took {} ms to start, which is not counted above.\n",
                        in_milliseconds(*card.start_up));
  if (card.unreadable_lines > 0)
    text += counted(card.unreadable_lines, "line") + " could not be read.\n";
  if (total.depths > 0)
    text +=
        fmt::format("In {}, a depth or a score was checked.\n", counted(total.depths, "answer"));
  if (card.only_signs) text += "Only the signs of its scores were checked.\n";
  if (total.unchecked > total.unchecked_moves)
    text += fmt::format(
        "In {}, a result, class, depth or score could not be checked; allow a longer "
        "check limit, or give a table with depths.\n",
        counted(total.unchecked - total.unchecked_moves, "answer"));
  if (total.unchecked_moves > 0) {
    text += fmt::format(
        "In {}, the move could not be checked; list the best moves in the suite, allow a longer "
        "check limit, or give a table.\n",
        counted(total.unchecked_moves, "answer"));
  } else if (total.moves == 0) {
    text += "It gave no move, so its play was not tested.\n";
  }
  if (card.perfect()) {
    const bool is_trivial = total.moves == 0 && total.best_constant().second == total.positions;
    text += is_trivial ? "It does no better than the constant answer; try a balanced suite.\n"
                       : "Every answer is right.\n";
  }
  if (!card.failures.empty()) text += "The smallest positions that it fails:\n";
  for (const auto& [position, mover, what] : card.failures)
    text += fmt::format("  {}  {} to move: {}\n", position.second, name(mover), what.detail);
  return text;
}

}  // namespace

std::string report_in_text(std::span<const Scorecard> cards) {
  std::string text;
  if (cards.size() == 1)
    text +=
        "An answer is wrong if it has a bad result, depth or score, or a bad move.\n"
        "A bad move throws the result away; a random mover could expect those under 'at "
        "random'.\n" +
        by_stones(cards[0]);
  text += side_by_side(cards,
                       {"positions", "constant", "right", "wrong", "unknown", "timed out", "failed",
                        "unchecked", "moves"},
                       verdicts_of);
  if (std::ranges::any_of(cards, [](const Scorecard& card) {
        return !card.total.processor_seconds.empty() || !card.total.nodes.empty();
      }))
    text += side_by_side(cards,
                         {"cpu ms: mean", "median", "worst", "nodes: mean", "median", "worst",
                          "nodes/s", "peak memory"},
                         costs_of);
  const auto [constant, right] = cards[0].total.best_constant();
  text += fmt::format("The best constant answer, '{}', is right in {} of {}.\n", name(constant),
                      format_count(right), counted(cards[0].total.positions, "position"));
  for (std::size_t i = 0; i < cards.size(); ++i) {
    if (cards.size() > 1)
      text += fmt::format("\nSolver {}: {}\n", i + 1, printable(cards[i].solver));
    text += remarks(cards[i]);
  }
  return text;
}

}  // namespace posdb::judge
