#pragma once

#include <string>
#include <vector>

#include "formats/io/bytes.h"
#include "posdb/error.h"
#include "solver/runtime/resources.h"

namespace posdb {

/// Thrown in every other rank when one ends the communicator. It has no text if nothing went wrong.
struct CommunicatorEnded : Error {
  using Error::Error;
};

/// Processes that share a job, perhaps on many machines. They are numbered by *rank*, and rank 0
/// leads: it alone has the files. Not thread-safe.
class Communicator {
 public:
  Communicator() = default;
  Communicator(const Communicator&) = delete;
  Communicator& operator=(const Communicator&) = delete;
  virtual ~Communicator() = default;

  virtual int rank() const = 0;
  virtual int size() const = 0;
  /// What this rank may use: the threads and memory that are `asked`, and in place of a zero, its
  /// share of what it is allowed on its own machine.
  virtual Resources share(Resources asked) const = 0;

  /// What the user asks for each rank. Only the leader knows, until it tells the others.
  const Resources& asked() const { return asked_; }
  void ask(const Resources& each) { asked_ = each; }

  /// Every rank calls it in step, with a message for each, and gets one from each. Throws
  /// CommunicatorEnded.
  virtual void exchange(const std::vector<Bytes>& sent, std::vector<Bytes>& received) = 0;
  /// In place of an exchange, so that no rank waits for one that has failed. Only the first call
  /// counts.
  virtual void end(const std::string& error) = 0;
  virtual bool has_ended() const = 0;

 private:
  Resources asked_;
};

}  // namespace posdb
