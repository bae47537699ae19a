#include "tools/judge/contestant.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/text/fields.h"
#include "formats/text/strings.h"

namespace posdb::judge {
namespace {

using Clock = std::chrono::steady_clock;

std::string colour(Side side) { return side == Side::Left ? "black" : "white"; }

double seconds_since(Clock::time_point began) {
  return std::chrono::duration<double>(Clock::now() - began).count();
}

}  // namespace

Contestant::Contestant(std::string command, Protocol protocol, double timeout,
                       const Notation& notation, const JobControl& control)
    : command_(std::move(command)),
      protocol_(protocol),
      timeout_(std::min(timeout, 1e9)),
      notation_(notation),
      control_(control) {
  if (protocol == Protocol::Gtp && notation.game().spec().rules != "hex")
    throw InputError("a GTP engine plays Hex, and this table is of " + notation.game().spec().name);
}

Claim Contestant::ask(const Position& position, Side mover) {
  const GameSpec& spec = notation_.game().spec();
  if (!process_)
    process_.emplace(
        command_,
        std::vector{"POSDB_GAME=" + spec.name, fmt::format("POSDB_MISERE={:d}", spec.misere)},
        control_);
  deadline_ = Clock::now() + std::chrono::duration_cast<Clock::duration>(timeout_);
  return protocol_ == Protocol::Gtp ? ask_in_gtp(position, mover) : ask_in_lines(position, mover);
}

Claim Contestant::ask_in_lines(const Position& position, Side mover) {
  const Clock::time_point began = Clock::now();
  process_->send(notation_.spell(position) + " " + to_lower(name(mover)), deadline_);
  std::string line;
  while (line.empty() || line.starts_with('#')) line = process_->receive(deadline_);
  const double seconds = seconds_since(began);
  try {
    Claim claim = read_claim(notation_, split_fields(line, ' '));
    claim.seconds = seconds;
    return claim;
  } catch (const InputError& error) {
    throw NoAnswer{Fault::Nonsense, fmt::format("{}: {}", quote(line), error.what())};
  }
}

std::optional<std::string> Contestant::try_gtp(const std::string& command) {
  process_->send(command, deadline_);
  std::string reply;
  while (reply.empty()) reply = process_->receive(deadline_);
  if (reply[0] != '=' && reply[0] != '?')
    throw NoAnswer{Fault::Nonsense, fmt::format("{} is no reply to {}", quote(reply), command)};
  while (!process_->receive(deadline_).empty()) {
  }
  return reply[0] == '=' ? std::optional(to_lower(trim(reply.substr(1)))) : std::nullopt;
}

std::string Contestant::gtp(const std::string& command) {
  if (const auto reply = try_gtp(command)) return *reply;
  throw NoAnswer{Fault::Nonsense, "it refused " + command};
}

Claim Contestant::ask_in_gtp(const Position& position, Side mover) {
  const GameSpec& spec = notation_.game().spec();
  gtp(fmt::format("boardsize {} {}", spec.board.columns, spec.board.rows));
  gtp("clear_board");
  for (std::size_t cell = 0; cell < position.size(); ++cell) {
    if (position[cell] != kEmpty)
      gtp(fmt::format("play {} {}", colour(position[cell] == kLeft ? Side::Left : Side::Right),
                      spec.names[cell]));
  }
  const Clock::time_point began = Clock::now();
  const std::optional<std::string> winner = try_gtp("dfpn-solve-state " + colour(mover));
  const std::string move = gtp("genmove " + colour(mover));
  Claim claim{.seconds = seconds_since(began)};
  if (winner && !is_among(*winner, {"black", "white"}))
    throw NoAnswer{Fault::Nonsense, quote(*winner) + " is not black or white"};
  if (winner) claim.result = *winner == colour(mover) ? Result::Win : Result::Loss;
  if (move == "resign") {
    if (claim.result == Result::Win)
      throw NoAnswer{Fault::BadMove, "it resigned a game that it called won"};
    claim.result = Result::Loss;
  } else {
    claim.moves = {move};
  }
  return claim;
}

}  // namespace posdb::judge
