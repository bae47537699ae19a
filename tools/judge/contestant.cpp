#include "tools/judge/contestant.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/text/fields.h"
#include "formats/text/strings.h"

namespace posdb::judge {

Contestant::Contestant(std::string command, double timeout, const Notation& notation,
                       const JobControl& control)
    : command_(std::move(command)),

      timeout_(std::min(timeout, 1e9)),
      notation_(notation),
      control_(control) {}

Claim Contestant::ask(const Position& position, Side mover) {
  const GameSpec& spec = notation_.game().spec();
  if (!process_)
    process_.emplace(
        command_,
        std::vector{"POSDB_GAME=" + spec.name, fmt::format("POSDB_MISERE={:d}", spec.misere)},
        control_);
  deadline_ = Clock::now() + std::chrono::duration_cast<Clock::duration>(timeout_);
  return converse(position, mover);
}

Claim Contestant::converse(const Position& position, Side mover) {
  const Clock::time_point began = Clock::now();
  send(notation_.spell(position) + " " + to_lower(name(mover)));
  std::string line;
  while (line.empty() || line.starts_with('#')) line = receive();
  const double seconds = seconds_since(began);
  try {
    Claim claim = read_claim(notation_, split_fields(line, ' '));
    claim.seconds = seconds;
    return claim;
  } catch (const InputError& error) {
    throw NoAnswer{Fault::Nonsense, fmt::format("{}: {}", quote(line), error.what())};
  }
}

}  // namespace posdb::judge
