#include "tools/judge/games_report.h"

#include <fmt/format.h>

#include <map>

#include "formats/text/aligned.h"
#include "formats/text/strings.h"
#include "formats/text/units.h"

namespace posdb::judge {
namespace {

constexpr std::array<std::string_view, 4> kGameVerdicts = {"kept", "thrown_away", "failed",
                                                           "unchecked"};

/// The games from openings with one result, or from all; and how many had each verdict.
Json game_counts(const GamesCard& card, std::optional<Result> expected) {
  std::array<std::uint64_t, kGameVerdicts.size()> verdicts{};
  std::uint64_t games = 0;
  for (const PlayedGame& game : card.games) {
    if (game.expected != expected.value_or(game.expected)) continue;
    ++games;
    ++verdicts[static_cast<int>(game.verdict())];
  }
  Json out = {{"games", games}};
  for (std::size_t i = 0; i < verdicts.size(); ++i) out[kGameVerdicts[i]] = verdicts[i];
  return out;
}

struct MoveCounts {
  std::uint64_t moves = 0;
  std::uint64_t bad = 0;
};

std::pair<std::map<int, MoveCounts>, MoveCounts> moves_by_ply(const GamesCard& card) {
  std::map<int, MoveCounts> plies;
  MoveCounts total;
  for (const PlayedGame& game : card.games) {
    for (const PlayedGame::Decision& decision : game.decisions) {
      for (MoveCounts* counts : {&plies[decision.ply], &total}) {
        ++counts->moves;
        counts->bad += static_cast<std::uint64_t>(!decision.fault.empty());
      }
    }
  }
  return {plies, total};
}

Json record_of(const PlayedGame& game) {
  Json out = {{"opening", game.opening},
              {"to_move", to_lower(name(game.side))},
              {"expected", name(game.expected)},
              {"result", game.result ? Json(name(*game.result)) : Json()},
              {"verdict", kGameVerdicts[static_cast<int>(game.verdict())]},
              {"moves", game.moves},
              {"first_bad_move", Json()},
              {"failure", Json()}};
  if (const PlayedGame::Decision* const bad = game.first_bad_move())
    out["first_bad_move"] = {{"ply", bad->ply},
                             {"position", bad->position},
                             {"move", bad->move},
                             {"detail", bad->fault}};
  if (game.failure)
    out["failure"] = {{"fault", kFaultNames[static_cast<int>(game.failure->fault)]},
                      {"detail", game.failure->detail}};
  return out;
}

Json games_in_json(const GamesCard& card) {
  Json out = {{"ok", card.perfect()}, {"solver", card.solver}};
  out.update(game_counts(card, std::nullopt));
  const auto [plies, total] = moves_by_ply(card);
  out.update({{"wins", game_counts(card, Result::Win)},
              {"draws", game_counts(card, Result::Draw)},
              {"moves", total.moves},
              {"bad_moves", total.bad},
              {"by_ply", Json::array()},
              {"records", Json::array()}});
  for (const auto& [ply, counts] : plies)
    out["by_ply"].push_back({{"ply", ply}, {"moves", counts.moves}, {"bad_moves", counts.bad}});
  for (const PlayedGame& game : card.games) out["records"].push_back(record_of(game));
  return out;
}

/// What went amiss in a game that was not kept.
std::string trouble_in(const PlayedGame& game) {
  if (const PlayedGame::Decision* const bad = game.first_bad_move())
    return fmt::format("at ply {}, {} in {} {}", bad->ply, quote(bad->move), bad->position,
                       bad->fault);
  return fmt::format("at ply {}, {}", game.moves.size() + 1,
                     game.failure ? game.failure->detail
                                  : "the search had no proof in time; allow a longer check limit");
}

std::string games_in_text(const GamesCard& card) {
  std::vector<TextRow> kept = {{"openings", "games", "kept", "thrown away", "failed", "unchecked"}};
  for (const auto& [label, expected] : {std::pair("won", std::optional(Result::Win)),
                                        {"drawn", Result::Draw},
                                        {"all", std::nullopt}}) {
    kept.push_back({label});
    for (const Json& count : game_counts(card, expected))
      kept.back().push_back(format_count(count.get<std::uint64_t>()));
  }
  const auto [plies, total] = moves_by_ply(card);
  std::vector<TextRow> errors = {{"ply", "moves", "bad moves"}};
  for (const auto& [ply, counts] : plies)
    errors.push_back({std::to_string(ply), format_count(counts.moves), format_count(counts.bad)});
  errors.push_back({"all", format_count(total.moves), format_count(total.bad)});
  std::string text =
      aligned(kept) + '\n' + aligned(errors) +
      (card.perfect() ? "\nIt kept every result.\n" : "\nThe games that it did not keep:\n");
  for (std::size_t i = 0; i < card.games.size(); ++i) {
    const PlayedGame& game = card.games[i];
    if (game.verdict() == PlayedGame::Verdict::Kept) continue;
    text += fmt::format("  game {}, as {} from {}: {}\n", i + 1, name(game.side), game.opening,
                        trouble_in(game));
  }
  return text;
}

}  // namespace

bool GamesCard::perfect() const {
  return std::ranges::all_of(
      games, [](const PlayedGame& game) { return game.verdict() == PlayedGame::Verdict::Kept; });
}

std::string report_in_text(std::span<const GamesCard> cards) {
  if (cards.size() == 1) return games_in_text(cards[0]);
  std::string text;
  for (std::size_t i = 0; i < cards.size(); ++i)
    text += fmt::format("{}Solver {}: {}\n{}", i == 0 ? "" : "\n", i + 1,
                        printable(cards[i].solver), games_in_text(cards[i]));
  return text;
}

Json report_in_json(std::span<const GamesCard> cards) {
  if (cards.size() == 1) return games_in_json(cards[0]);
  Json out = {{"ok", std::ranges::all_of(cards, &GamesCard::perfect)}};
  for (const GamesCard& card : cards) out["solvers"].push_back(games_in_json(card));
  return out;
}

}  // namespace posdb::judge
