#pragma once

#include "tools/judge/contestant.h"

namespace posdb::judge {

/// A Hex engine that speaks the Go Text Protocol.
class GtpContestant final : public Contestant {
 public:
  /// Throws InputError for any other game.
  GtpContestant(std::string command, Terms terms, const Notation& notation, GameSetting& game,
                const JobControl& control);

 private:
  Claim exchange_messages(const Question& question) override;
  /// The text of a success, or nothing for a failure.
  std::optional<std::string> try_gtp(const std::string& command);
  std::string gtp(const std::string& command);
};

}  // namespace posdb::judge
