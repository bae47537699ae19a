#pragma once

#include <string>
#include <vector>

#include "formats/io/bytes.h"
#include "posdb/error.h"

namespace posdb {

/// Thrown in every other rank when one ends the team. It has no text if nothing went wrong.
struct TeamEnded : Error {
  using Error::Error;
};

/// Processes that share a job, perhaps on many machines. They are numbered by *rank*, and rank 0
/// leads: it alone has the files. Not thread-safe.
class Team {
 public:
  Team() = default;
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;
  virtual ~Team() = default;

  virtual int rank() const = 0;
  virtual int size() const = 0;
  /// How many of them are on this machine.
  virtual int ranks_here() const = 0;

  /// Every rank calls it in step, with a message for each, and gets one from each. Throws
  /// TeamEnded.
  virtual void exchange(const std::vector<Bytes>& sent, std::vector<Bytes>& received) = 0;
  /// In place of an exchange, so that no rank waits for one that has failed. Only the first call
  /// counts.
  virtual void end(const std::string& error) = 0;
  virtual bool has_ended() const = 0;
};

}  // namespace posdb
