// Highway compiles the vector code once for each SIMD target, by including this file again.
#include "simd/target.hpp"

#include <bit>
#include <memory>
#include <vector>

#include "text/garbled_text.hpp"
#include "text/text.hpp"
#include "util/instruction_sets.hpp"
#include "value/total_words.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/targets.cpp"
#include <hwy/foreach_target.h> // must come before highway.h
#include <hwy/highway.h>

#include "simd/column_kernels-inl.hpp"
#include "simd/csv_scan-inl.hpp"
#include "simd/text_scan-inl.hpp"

#if HWY_ONCE
#define ROWCALL_KERNELS(OF) \
    OF(scan), OF(is_clean_utf8), OF(validate_text_column), OF(parse_number_column)

namespace rowcall {

std::span<const SimdTarget> get_simd_targets() {
    static const std::vector<SimdTarget> targets = [] {
        std::vector<SimdTarget> runnable;
        const auto add = [&](bool supported, const SimdTarget& target) {
            if (supported && target.scan != nullptr) {
                runnable.push_back(target);
            }
        };
#if HWY_ARCH_X86
        const InstructionSets sets = detect_instruction_sets();
        add(sets.has_avx512, {"AVX-512", ROWCALL_KERNELS(HWY_CHOOSE_AVX3)});
        add(sets.has_avx2, {"AVX2", ROWCALL_KERNELS(HWY_CHOOSE_AVX2)});
        add(sets.has_sse4, {"SSE4", ROWCALL_KERNELS(HWY_CHOOSE_SSE4)});
#endif
        add(true, {"baseline", ROWCALL_KERNELS(HWY_STATIC_DISPATCH)});
        return runnable;
    }();
    return targets;
}

} // namespace rowcall
#endif
