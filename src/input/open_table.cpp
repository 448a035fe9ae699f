#include "input/open_table.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "input/archive/decompression.hpp"
#include "input/file_kind.hpp"
#include "input/input_format.hpp"
#include "platform/process.hpp"
#include "util/input_sources.hpp"

namespace rowcall {
namespace {

/// The first that detects an input reads it. CSV detects every input.
constexpr std::array input_formats = {&workbook_format, &csv_format};

/// A container is read from its end, so a stream that holds one is copied to a file.
DetectedInput read_prefix(InputPtr source) {
    constexpr std::size_t prefix_size = 4096;
    std::string prefix(prefix_size, '\0');
    prefix.resize(source->read_at(0, prefix));
    if (is_container(prefix)) {
        source = make_seekable(source, prefix);
    }
    return {std::move(source), std::move(prefix)};
}

/// Removes at most one level of compression.
DetectedInput decompress(DetectedInput input) {
    if (input.prefix.starts_with(gzip_signature)) {
        return read_prefix(open_gzip(std::move(input.source), std::move(input.prefix)));
    }
    InputPtr entry =
        input.prefix.starts_with(zip_signature) ? open_only_zip_entry(input.source) : nullptr;
    return entry ? read_prefix(std::move(entry)) : std::move(input);
}

std::pair<const InputFormat*, DetectedInput> detect_format(InputPtr source,
                                                           const FileOptions& options) {
    DetectedInput input = open_decompressed(std::move(source));
    reject_unsupported_file(*input.source, input.prefix, options.encoding);
    const InputFormat* format = *std::ranges::find_if(
        input_formats,
        [&](const InputFormat* candidate) { return candidate->detect(input.prefix); });
    return {format, std::move(input)};
}

/// A batch should have enough rows for SIMD code, and few enough for the processor's cache.
std::size_t choose_block_size(std::size_t default_size, const Schema& schema,
                              std::string_view prefix) {
    constexpr std::ptrdiff_t short_line_size = 16;
    const bool has_short_lines =
        std::ranges::count(prefix, '\n') * short_line_size > std::ssize(prefix);
    return has_short_lines
               ? (default_size + 3) / 4
               : default_size * std::clamp<std::size_t>(schema.columns.size() / 200, 1, 3);
}

} // namespace

DetectedInput open_decompressed(InputPtr source) {
    return decompress(read_prefix(std::move(source)));
}

ExecutionOptions make_execution_options(const RunOptions& run) {
    return {.threads = run.thread_count > 0 ? run.thread_count : platform::get_cpu_count(),
            .on_progress = run.on_progress};
}

TableReader open_table(InputPtr input, const Schema& schema, ExecutionOptions execution,
                       SecondCount second_count) {
    auto [format, detected] = detect_format(input, schema.file);
    execution.block_size = choose_block_size(execution.block_size, schema, detected.prefix);
    std::shared_ptr<IndependentCounter> counter;
    BlockCallback on_block;
    if (second_count == SecondCount::enabled) {
        counter = format->make_counter();
        on_block = std::bind_front(&IndependentCounter::add, counter);
    }
    TableReader table = format->open(std::move(detected), schema, execution, on_block);
    table.input = std::move(input);
    table.format = format->properties;
    table.counter = std::move(counter);
    table.simd = execution.simd;
    return table;
}

void Preview::add(const Row& row) {
    rows.push_back({row.number, row.texts()});
}

std::vector<Preview> preview_table(InputPtr input, const FileOptions& options) {
    auto [format, detected] = detect_format(std::move(input), options);
    return format->preview(std::move(detected), options);
}

} // namespace rowcall
