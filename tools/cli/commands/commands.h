#pragma once

#include "tools/cli/console/command.h"

namespace posdb::cli {

// clang-format off
namespace generate_command { Command describe(); }
namespace query_command { Command describe(); }
namespace info_command { Command describe(); }
namespace verify_command { Command describe(); }
namespace solve_command { Command describe(); }
namespace show_command { Command describe(); }
namespace tree_command { Command describe(); }
namespace value_command { Command describe(); }
namespace compare_command { Command describe(); }
namespace sweep_command { Command describe(); }
namespace graph_command { Command describe(); }
namespace export_command { Command describe(); }
namespace judge_command { Command describe(); }
namespace baseline_command { Command describe(); }
namespace play_command { Command describe(); }
namespace gtp_command { Command describe(); }
namespace serve_command { Command describe(); }
// clang-format on

}  // namespace posdb::cli
