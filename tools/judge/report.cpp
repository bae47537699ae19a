#include "tools/judge/report.h"

#include "formats/notation/game_name.h"
#include "formats/picture/cactus_plot.h"
#include "formats/text/strings.h"

namespace posdb::judge {
namespace {

constexpr std::array<std::string_view, kFaultCount> kCountNames = {
    "wrong_results", "bad_moves", "hangs", "crashes", "nonsense", "unknown"};

Json with_tally(Json out, const Tally& tally) {
  out["positions"] = tally.positions;
  for (std::size_t i = 0; i < kCountNames.size(); ++i) out[kCountNames[i]] = tally.faults[i];
  for (std::size_t i = 0; i < kVerdictNames.size(); ++i) out[kVerdictNames[i]] = tally.verdicts[i];
  const auto [constant, right] = tally.best_constant();
  out.update({{"constant", {{"result", name(constant)}, {"right", right}}},
              {"moves", tally.moves},
              {"depths", tally.depths},
              {"unchecked", tally.unchecked},
              {"random_bad_moves", tally.random_bad_moves},
              {"random_bad_moves_where_moved", tally.random_bad_moves_where_moved}});
  for (const auto& [key, statistics] : {std::pair("seconds", &tally.seconds),
                                        {"cpu_seconds", &tally.processor_seconds},
                                        {"peak_memory_bytes", &tally.peak_bytes},
                                        {"nodes", &tally.nodes}}) {
    if (!statistics->empty())
      out[key] = {{"mean", statistics->mean()},
                  {"median", statistics->median()},
                  {"worst", statistics->worst()}};
  }
  if (const auto rate = tally.nodes_a_second()) out["nodes_per_second"] = *rate;
  return out;
}

Json in_json(const Scorecard& card) {
  Json out = with_tally({{"ok", card.perfect()}, {"solver", card.solver}}, card.total);
  if (card.start_up) out["startup_seconds"] = *card.start_up;
  out["only_signs"] = card.only_signs;
  out["unreadable_lines"] = card.unreadable_lines;
  for (const char* list : {"by_stones", "by_stage", "by_difficulty", "failures"})
    out[list] = Json::array();
  for (const auto& [stones, tally] : card.by_stones)
    out["by_stones"].push_back(with_tally({{"stones", stones}}, tally));
  for (const auto& [stage, tally] : card.by_stage)
    out["by_stage"].push_back(
        with_tally({{"stage", suite::kStageNames[static_cast<int>(stage)]}}, tally));
  for (const auto& [grade, tally] : card.by_difficulty)
    out["by_difficulty"].push_back(
        with_tally({{"difficulty", suite::kDifficultyNames[static_cast<int>(grade)]}}, tally));
  for (const auto& [position, mover, what] : card.failures) {
    out["failures"].push_back({{"position", position.second},
                               {"to_move", to_lower(name(mover))},
                               {"fault", kFaultNames[static_cast<int>(what.fault)]},
                               {"detail", what.detail}});
  }
  return out;
}

}  // namespace

Json report_in_json(std::span<const Scorecard> cards) {
  if (cards.size() == 1) return in_json(cards[0]);
  Json out = {{"ok", std::ranges::all_of(cards, &Scorecard::perfect)}};
  for (const Scorecard& card : cards) out["solvers"].push_back(in_json(card));
  return out;
}

std::string report_as_plot(std::span<const Scorecard> cards, const Game& game) {
  std::vector<SolvingTimes> curves;
  for (const Scorecard& card : cards) curves.push_back({card.solver, card.seconds_when_right});
  return cactus_plot(title(game.spec()), cards[0].total.positions, std::move(curves));
}

Json row_of(const Notation& notation, std::string_view solver, const Question& question,
            const Assessment& assessment) {
  const Game& game = notation.game();
  const int stones = game.encoder().stones(question.position);
  const std::optional<suite::Stage> stage = suite::stage_of(game, stones);
  const auto named = [](const std::optional<Result>& result) {
    return result ? Json(name(*result)) : Json();
  };
  return {
      {"solver", solver},
      {"position", notation.spell(question.position)},
      {"to_move", to_lower(name(question.mover))},
      {"stones", stones},
      {"stage", stage ? Json(suite::kStageNames[static_cast<int>(*stage)]) : Json()},
      {"difficulty", question.difficulty
                         ? Json(suite::kDifficultyNames[static_cast<int>(*question.difficulty)])
                         : Json()},
      {"expected", named(question.result)},
      {"result", named(assessment.claim.own.result)},
      {"move", assessment.claim.own.moves.empty() ? Json() : Json(assessment.claim.own.moves[0])},
      {"verdict", kVerdictNames[static_cast<int>(assessment.verdict())]},
      {"seconds", assessment.seconds() ? Json(*assessment.seconds()) : Json()},
      {"cpu_seconds", assessment.usage ? Json(assessment.usage->processor_seconds) : Json()},
      {"peak_memory_bytes", assessment.usage ? Json(assessment.usage->peak_bytes) : Json()},
      {"nodes", assessment.claim.nodes ? Json(*assessment.claim.nodes) : Json()},
      {"detail", assessment.faults.empty() ? Json() : Json(assessment.faults[0].detail)},
      {"depth", assessment.claim.own.depth ? Json(*assessment.claim.own.depth) : Json()},
      {"score", assessment.claim.own.score ? Json(*assessment.claim.own.score) : Json()}};
}

}  // namespace posdb::judge
