#include "line_count/independent_counter.hpp"

#include <fmt/format.h>

#include "rowcall/error.hpp"

namespace rowcall {

void verify_line_count(const std::string& file, LineTally first, LineTally second) {
    const auto verify_figure = [&](std::uint64_t LineTally::* figure, std::string_view noun) {
        if (first.*figure != second.*figure) {
            throw Error(fmt::format(
                "{}: the two readers disagree: one accounts for {} {}, the second count finds {}. "
                "Do not import the file on this check",
                file, first.*figure, noun, second.*figure));
        }
    };
    verify_figure(&LineTally::line_count, "lines");
    verify_figure(&LineTally::empty_line_count, "blank lines");
}

} // namespace rowcall
