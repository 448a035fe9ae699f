#include <ranges>

#include "cli/commands.hpp"
#include "cli/output_paths.hpp"
#include "cli/progress_bar.hpp"
#include "rowcall/draft.hpp"

namespace rowcall {

ExitStatus run_init(const Options& options, platform::AtomicWriter& out) {
    validate_output_paths(options, {});
    const auto inputs =
        options.files | std::views::transform(open_file) | std::ranges::to<std::vector>();
    ProgressBar bar;
    const Draft draft =
        Draft::infer(inputs, options.read, {options.thread_count, bar.make_callback()});
    bar.clear();
    for (const std::string& warning : draft.get_content().warnings) {
        print_error(warning);
    }
    if (options.output && options.output != "-") {
        auto file = platform::AtomicWriter::open_atomic(*options.output);
        file.write(draft.to_toml());
        file.commit();
    } else {
        out.write(draft.to_toml());
    }
    return exit_accepted;
}

} // namespace rowcall
