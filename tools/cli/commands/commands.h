#pragma once

#include "tools/cli/console/command.h"

namespace posdb::cli {

Command generate_command();
Command query_command();
Command info_command();
Command verify_command();
Command solve_command();
Command show_command();
Command tree_command();
Command value_command();
Command compare_command();
Command sweep_command();
Command graph_command();
Command export_command();
Command judge_command();
Command play_command();
Command gtp_command();
Command serve_command();

}  // namespace posdb::cli
