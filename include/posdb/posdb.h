#pragma once

// The whole library. What these headers declare is kept working in every later release.

#include "posdb/error.h"
#include "posdb/generate.h"
#include "posdb/outcome.h"
#include "posdb/run_options.h"
#include "posdb/table.h"
#include "posdb/value.h"
