#pragma once

#include <string>
#include <vector>

#include "rowcall/result.hpp"

namespace rowcall {

/// One change to make in the file, worded for its sender, who does not have the schema.
struct RequestedChange {
    std::string headline;
    std::string advice;
    std::vector<std::string> examples; ///< the first few findings, and the count of the others
};

/// One change for each cause of rejection, in rank order. All text is printable.
std::vector<RequestedChange> make_requested_changes(const Result& result);

} // namespace rowcall
