#pragma once

#include <stdexcept>
#include <string>

namespace rowcall {

/// The operation could not be done: an invalid schema, a failed read or write, a second count that
/// disagrees. A fault in the data is never an Error; it is a finding.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The message to show to a user for `exception`, which may also be std::bad_alloc.
inline std::string describe_exception(const std::exception& exception) {
    const bool is_memory = dynamic_cast<const std::bad_alloc*>(&exception) != nullptr;
    return is_memory ? "there is not enough memory" : exception.what();
}

} // namespace rowcall
