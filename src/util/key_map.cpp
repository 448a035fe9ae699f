#include "util/key_map.hpp"

#include <random>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace rowcall {

std::uint32_t compute_hash(std::string_view key) {
    static const std::uint64_t seed = std::random_device{}();
    return static_cast<std::uint32_t>(XXH3_64bits_withSeed(key.data(), key.size(), seed));
}

} // namespace rowcall
