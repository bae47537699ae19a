#pragma once

#include <string>

#include "formats/text/units.h"

namespace posdb {

/// A number of bytes, and a range that is meant to hold the true figure.
struct Estimate {
  double low = 0;
  double expected = 0;
  double high = 0;
};

/// Such as "about 12.0 GB (2.4 GB to 47.0 GB)".
inline std::string describe(const Estimate& bytes) {
  const std::string about = "about " + format_estimate(bytes.expected);
  if (bytes.low == bytes.high) return about;
  return about + " (" + format_estimate(bytes.low) + " to " + format_estimate(bytes.high) + ")";
}

/// What a job is expected to take. Only the time depends on the machine and its load.
struct Forecast {
  Estimate memory;        ///< At the peak.
  Estimate least_memory;  ///< With all that can spill to disk spilled.
  Estimate disk;          ///< At the peak, with checkpoints and spills.
  Estimate table;         ///< The part of the disk that stays.
  double seconds = 0;
};

}  // namespace posdb
