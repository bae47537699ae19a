#pragma once

#include "formats/picture/tree_drawing.h"
#include "solver/value/calculator.h"

namespace posdb::value {

/// The tree of an expression as it was written, with each node's class and value. A term with no
/// braces has the options of its canonical form. Throws InputError past kMaxTreeNodes.
TreeDrawing expression_tree(Calculator& calculator, const Expression& expression,
                            const TreeOptions& options);

}  // namespace posdb::value
