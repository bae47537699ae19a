#pragma once

namespace posdb {

/// What a job is expected to take.
struct Forecast {
  double memory = 0;  ///< Bytes at the peak.
  double disk = 0;    ///< Bytes.
  double seconds = 0;
  double least_memory = 0;  ///< With all that can spill to disk spilled.
};

}  // namespace posdb
