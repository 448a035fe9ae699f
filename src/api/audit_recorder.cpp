#include "api/audit_recorder.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>

#include <fmt/chrono.h>
#include <fmt/ranges.h>
#include <sha2.h>

namespace rowcall {

class DigestingInput : public InputSource {
public:
    explicit DigestingInput(InputPtr input) : input_(std::move(input)) { SHA256Init(&context_); }

    const std::string& get_name() const override { return input_->get_name(); }
    std::optional<std::uint64_t> get_size() const override { return std::nullopt; }
    void verify_unchanged() const override { input_->verify_unchanged(); }

    std::size_t read_at(std::uint64_t /*offset*/, std::span<char> buffer) const override {
        const std::size_t size = input_->read_at(byte_count_, buffer);
        SHA256Update(&context_, reinterpret_cast<const std::uint8_t*>(buffer.data()), size);
        byte_count_ += size;
        return size;
    }

    AuditFile finish(const std::string& role) {
        std::string block(64 << 10, '\0');
        while (read_at(byte_count_, block) == block.size()) {
        }
        verify_unchanged();
        std::array<std::uint8_t, SHA256_DIGEST_LENGTH> digest{};
        SHA256Final(digest.data(), &context_);
        return {role, get_name(), byte_count_, fmt::format("{:02x}", fmt::join(digest, ""))};
    }

private:
    InputPtr input_;
    mutable SHA2_CTX context_{};
    mutable std::uint64_t byte_count_ = 0;
};

AuditRecorder::AuditRecorder(Audit audit) : audit_(std::move(audit)) {
    if (audit_.time.empty()) {
        const std::time_t now =
            std::chrono::system_clock::to_time_t(std::chrono::system_clock::now());
        audit_.time = fmt::format("{:%Y-%m-%dT%H:%M:%S}Z", fmt::gmtime(now));
    }
}

InputPtr AuditRecorder::record(std::string role, InputPtr input) {
    return inputs_.emplace_back(std::move(role), std::make_shared<DigestingInput>(std::move(input)))
        .second;
}

Audit AuditRecorder::finish() && {
    for (const auto& [role, input] : inputs_) {
        AuditFile file = input->finish(role);
        if (!std::ranges::contains(audit_.files, file)) { // several columns may share a master list
            audit_.files.push_back(std::move(file));
        }
    }
    std::ranges::stable_partition(audit_.files,
                                  [](const AuditFile& file) { return file.role == "input"; });
    return std::move(audit_);
}

} // namespace rowcall
