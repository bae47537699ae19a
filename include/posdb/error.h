#pragma once

#include <stdexcept>
#include <string>

#include "posdb/export.h"

namespace posdb {

/// The base of everything posdb throws. The message says what, where, and what to do. It
/// names a setting in backquotes, as in `skip_existing`.
struct POSDB_EXPORT Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A game, position or request that cannot be understood, or that is past a limit.
struct POSDB_EXPORT InputError : Error {
  using Error::Error;
};

/// The system refused to open, read or write a file.
struct POSDB_EXPORT FileError : Error {
  explicit FileError(const std::string& message, int number = 0) : Error(message), code(number) {}

  int code;  ///< As errno has it, or 0.
};

/// A file that is damaged, cut short, or not ours.
struct POSDB_EXPORT DamagedFile : Error {
  using Error::Error;
};

/// A job needs more memory than it may have.
struct POSDB_EXPORT OutOfMemory : Error {
  using Error::Error;
};

/// A job was cancelled, or ran out of time.
struct POSDB_EXPORT Stopped : Error {
  using Error::Error;
};

}  // namespace posdb
