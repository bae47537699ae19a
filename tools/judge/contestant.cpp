#include "tools/judge/contestant.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/text/fields.h"
#include "formats/text/strings.h"

namespace posdb::judge {

Contestant::Contestant(std::string command, double timeout, const Notation& notation,
                       GameSetting& game, const JobControl& control)
    : command_(std::move(command)),
      timeout_(timeout),
      notation_(notation),
      game_(game),
      control_(control) {}

Claim Contestant::ask(const Position& position, Side mover) {
  if (!process_) process_.emplace(command_, game_.environment(), timeout_, control_);
  usage_.reset();
  process_->begin_task();
  try {
    Claim claim = exchange_messages(position, mover);
    usage_ = process_->task_usage();
    if (!start_up_) start_up_ = process_->start_up();
    return claim;
  } catch (const NoAnswer& failure) {
    if (failure.fault == Fault::Hang) {
      const Usage spent = process_->task_usage();
      usage_ = {timeout_, std::max(timeout_, spent.processor_seconds), spent.peak_bytes};
    }
    throw;
  }
}

Claim Contestant::exchange_messages(const Position& position, Side mover) {
  process().send(notation_.spell(position) + " " + to_lower(name(mover)));
  std::string line;
  while (line.empty() || line.starts_with('#')) line = process().receive();
  try {
    return read_claim(notation_, split_fields(line, ' '));
  } catch (const InputError& error) {
    throw NoAnswer{Fault::Nonsense, fmt::format("{}: {}", quote(line), error.what())};
  }
}

}  // namespace posdb::judge
