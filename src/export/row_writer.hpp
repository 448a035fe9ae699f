#pragma once

#include <cstddef>
#include <memory>

#include "engine/plan.hpp"
#include "rowcall/output.hpp"

namespace rowcall {

/// Returns the consumer that writes the rows of `file_count` files to `output`: in the form of the
/// schema's `[output]`, or else as clean CSV. Returns nullptr if it would have nothing to do.
std::unique_ptr<BatchConsumer> make_row_writer(const Plan& plan, Output* output,
                                               std::size_t file_count = 1);

} // namespace rowcall
