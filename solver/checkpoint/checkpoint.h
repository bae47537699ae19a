#pragma once

#include <string>
#include <vector>

#include "formats/table/container.h"

// A checkpoint is a small file that says how far a job has come. The bulk of the work so far stays
// where it is: in the partial table, and in work files beside the checkpoint.
//
//     | magic | version | length | job, progress, table, files | checksum |

namespace posdb {

struct Checkpoint {
  Bytes job;       ///< All that decides the job's result. The workspace fills it in.
  Bytes progress;  ///< Only the code that wrote these bytes knows what they mean.
  ContainerWriter::Written table;  ///< The chunks of the partial table that it counts on.
  std::vector<std::string> files;  ///< The names of the work files that it counts on.
};

/// Thrown for a checkpoint that another release wrote.
struct OtherRelease {};

Bytes encode(Checkpoint checkpoint);
/// Throws Malformed or OtherRelease.
Checkpoint decode_checkpoint(ByteView bytes);

}  // namespace posdb
