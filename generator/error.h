#pragma once

#include <stdexcept>

namespace posdb {

/// The base of everything posdb throws. The message says what, where, and what to do.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A game, position or request that cannot be understood, or that is past a limit.
struct InputError : Error {
  using Error::Error;
};

/// The system refused to open, read or write a file.
struct FileError : Error {
  using Error::Error;
};

/// A file that is damaged, cut short, or not ours.
struct DamagedFile : Error {
  using Error::Error;
};

/// A job needs more memory than it may have.
struct OutOfMemory : Error {
  using Error::Error;
};

/// A job was cancelled, or ran out of time.
struct Stopped : Error {
  using Error::Error;
};

}  // namespace posdb
