#pragma once

/// Marks what the shared library offers. All else in it is hidden.
#define POSDB_EXPORT __attribute__((visibility("default")))
