#include "util/spill_storage.hpp"

#include "support/catch.hpp"

namespace rowcall {

TEST_CASE("logs that share a spill read back whole, far past its memory", "[util]") {
    constexpr std::uint64_t records = 4000; // about 16 MiB in all
    const auto get_text = [](std::uint64_t i) { return std::string(i, static_cast<char>(i)); };
    SpillStorage spill;
    RecordLog logs[] = {RecordLog(spill), RecordLog(spill)};
    for (std::uint64_t i = 0; i < records; ++i) {
        for (RecordLog& log : logs) {
            log.put(UINT64_MAX >> i % 64);
            log.put(get_text(i));
            log.end_record();
        }
    }
    for (const RecordLog& log : logs) {
        std::uint64_t i = 0;
        RecordLog::Reader reader(log);
        while (reader.next_record() && reader.number() == UINT64_MAX >> i % 64 &&
               reader.text() == get_text(i)) {
            ++i;
        }
        CHECK(i == records);
    }
}

} // namespace rowcall
