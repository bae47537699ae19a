#include "tools/judge/gtp_contestant.h"

#include <fmt/format.h>

#include "formats/text/strings.h"

namespace posdb::judge {
namespace {

std::string colour(Side side) { return side == Side::Left ? "black" : "white"; }

}  // namespace

GtpContestant::GtpContestant(std::string command, Terms terms, const Notation& notation,
                             GameSetting& game, const JobControl& control)
    : Contestant(std::move(command), terms, notation, game, control) {
  if (notation.game().spec().rules != "hex")
    throw InputError("a GTP engine plays Hex, and this is " + notation.game().spec().name);
}

std::optional<std::string> GtpContestant::try_gtp(const std::string& command) {
  process().send(command);
  std::string reply;
  while (reply.empty()) reply = process().receive();
  if (reply[0] != '=' && reply[0] != '?')
    throw NoAnswer{Fault::Nonsense, fmt::format("{} is no reply to {}", quote(reply), command)};
  while (!process().receive().empty()) {
  }
  return reply[0] == '=' ? std::optional(to_lower(trim(reply.substr(1)))) : std::nullopt;
}

std::string GtpContestant::gtp(const std::string& command) {
  if (const auto reply = try_gtp(command)) return *reply;
  throw NoAnswer{Fault::Nonsense, "it refused " + command};
}

Claim GtpContestant::exchange_messages(const Question& question) {
  const Position& position = question.position;
  const Side mover = question.mover;
  const GameSpec& spec = notation().game().spec();
  gtp(fmt::format("boardsize {} {}", spec.board.columns, spec.board.rows));
  gtp("clear_board");
  for (std::size_t cell = 0; cell < position.size(); ++cell) {
    if (position[cell] != kEmpty)
      gtp(fmt::format("play {} {}", colour(position[cell] == kLeft ? Side::Left : Side::Right),
                      spec.names[cell]));
  }
  process().begin_task();
  const std::optional<std::string> winner = try_gtp("dfpn-solve-state " + colour(mover));
  const std::string move = gtp("genmove " + colour(mover));
  Claim claim;
  if (winner && !is_among(*winner, {"black", "white"}))
    throw NoAnswer{Fault::Nonsense, quote(*winner) + " is not black or white"};
  if (winner) claim.own.result = *winner == colour(mover) ? Result::Win : Result::Loss;
  if (move == "resign") {
    if (claim.own.result == Result::Win)
      throw NoAnswer{Fault::BadMove, "it resigned a game that it called won"};
    claim.own.result = Result::Loss;
  } else {
    claim.own.moves = {move};
  }
  return claim;
}

}  // namespace posdb::judge
