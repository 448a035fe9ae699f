#pragma once

// Highway's own dispatch lives in libhwy.so, whose loading would double the time of a small check.

// One target for each width is enough, and vectors of unknown width do not fit 64-bit masks.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)

namespace rowcall {

/// Which of Highway's x86 targets this processor can run.
struct InstructionSets {
    bool has_sse4 = false;
    bool has_avx2 = false;
    bool has_avx512 = false;
};

inline InstructionSets detect_instruction_sets() {
    InstructionSets sets;
#ifdef __x86_64__
    sets.has_sse4 = __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("pclmul") &&
                    __builtin_cpu_supports("aes");
    sets.has_avx2 = sets.has_sse4 && __builtin_cpu_supports("avx2") &&
                    __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
    sets.has_avx512 = sets.has_avx2 && __builtin_cpu_supports("avx512bw") &&
                      __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq");
#endif
    return sets;
}

} // namespace rowcall
