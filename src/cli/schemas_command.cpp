#include <algorithm>

#include <fmt/format.h>

#include "cli/commands.hpp"
#include "rowcall/builtin.hpp"
#include "rowcall/text.hpp"

namespace rowcall {

ExitStatus run_schemas(const Options& options, platform::AtomicWriter& out) {
    if (options.schema) {
        const BuiltinSchema* builtin = find_builtin_schema(*options.schema);
        if (builtin == nullptr) {
            throw Error(
                fmt::format("there is no built-in schema {}.{}", quote_text(*options.schema),
                            format_suggestion(*options.schema, get_builtin_schema_names())));
        }
        out.write(builtin->text);
        return exit_accepted;
    }
    const std::size_t name_width =
        std::ranges::max(get_builtin_schema_names(), {}, &std::string::size).size();
    for (const BuiltinSchema& builtin : get_builtin_schemas()) {
        out.write(fmt::format("{:<{}}  {}\n", builtin.name, name_width, builtin.title));
    }
    return exit_accepted;
}

} // namespace rowcall
