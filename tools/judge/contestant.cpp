#include "tools/judge/contestant.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/text/fields.h"
#include "formats/text/strings.h"

namespace posdb::judge {

Send parse_send(std::string_view text) {
  if (!is_among(text, {"board", "moves"})) throw InputError(quote(text) + " is not board or moves");
  return text == "board" ? Send::Board : Send::Moves;
}

Contestant::Contestant(std::string command, Terms terms, const Notation& notation,
                       GameSetting& game, const JobControl& control)
    : command_(std::move(command)),
      terms_(terms),
      notation_(notation),
      game_(game),
      control_(control) {}

Claim Contestant::ask(const Question& question) {
  if (!process_) {
    std::vector<std::string> settings = game_.environment();
    settings.emplace_back(terms_.send == Send::Moves ? "POSDB_SEND=moves" : "POSDB_SEND=board");
    process_.emplace(command_, std::move(settings), terms_.limits, control_);
  }
  usage_.reset();
  process_->begin_task();
  try {
    Claim claim = exchange_messages(question);
    usage_ = process_->task_usage();
    if (!start_up_) start_up_ = process_->start_up();
    process_->check_within_limit(*usage_);
    return claim;
  } catch (const NoAnswer& failure) {
    if (failure.fault == Fault::Hang) {
      const Usage spent = process_->task_usage();
      const auto [timeout, processor] = terms_.limits;
      usage_ = {std::min(timeout, spent.seconds),
                std::max(processor.value_or(timeout), spent.processor_seconds), spent.peak_bytes};
    }
    throw;
  }
}

Claim Contestant::exchange_messages(const Question& question) {
  const bool sends_moves = terms_.send == Send::Moves;
  process().send(sends_moves
                     ? question.history
                     : notation_.spell(question.position) + " " + to_lower(name(question.mover)));
  std::string line;
  while (line.empty() || line.starts_with('#')) line = process().receive();
  try {
    if (!sends_moves) return read_claim(notation_, split_fields(line, ' '));
    std::ranges::replace(line, '\t', ' ');
    const bool echoes = line.starts_with(question.history + " ");
    const auto fields = split_fields(line.substr(echoes ? question.history.size() : 0), ' ');
    const std::optional<Claim> scores = read_scores(notation_, fields);
    return scores ? *scores : read_claim(notation_, fields);
  } catch (const InputError& error) {
    throw NoAnswer{Fault::Nonsense, fmt::format("{}: {}", quote(line), error.what())};
  }
}

}  // namespace posdb::judge
