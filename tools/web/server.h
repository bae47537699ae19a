#pragma once

#include <functional>

#include "tools/web/site.h"

namespace posdb::web {

/// Serves a site over HTTP until Ctrl-C or SIGTERM. Port 0 means any that is free; `listening` is
/// told the address. On loopback it answers only to addresses, to localhost and to `names`. Throws
/// Error if it cannot listen.
void serve(const Site& site, const std::string& host, int port, std::vector<std::string> names,
           int threads, const std::function<void(const std::string& url)>& listening);

}  // namespace posdb::web
