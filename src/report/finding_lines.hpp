#pragma once

#include <functional>

#include "rowcall/result.hpp"
#include "util/buffered_writer.hpp"
#include "util/byte_buffer.hpp"

namespace rowcall {

/// Visits the listed findings of `cause` in file order, until `visit` returns false.
void read_listed_findings(const Result& result, const FindingGroup& cause,
                          const std::function<bool(const Finding&)>& visit);

/// Visits the lines that `skip` matched: their location, such as "line 4" or "may.csv line 4", and
/// their text.
void for_each_skipped_line(const Result& result,
                           const std::function<void(const std::string&, std::string_view)>& visit);

/// Writes what `append_line` makes of each listed finding of a cause, in order. There may be
/// millions, so it is called on several threads at once.
void print_finding_lines(const Result& result, const FindingGroup& cause, unsigned thread_count,
                         BufferedWriter& out,
                         const std::function<void(ByteBuffer&, const Finding&)>& append_line);

} // namespace rowcall
