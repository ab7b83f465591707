// libjpeg and libpng report an error to a handler that must not return, and an exception cannot safely pass
// through their C code. So the handler jumps out of the library, and the exception starts there.
#pragma once

#include <array>
#include <csetjmp>
#include <cstdio>

namespace examples {

class ErrorTrap {
public:
    // False if the library's handler has called escape(). `calls` must hold nothing with a destructor.
    template <class Calls>
    bool completes(const Calls& calls) {
        if (setjmp(way_out_) != 0) return false;  // NOLINT(modernize-avoid-setjmp-longjmp)
        calls();
        return true;
    }

    [[noreturn]] void escape(const char* message) {
        std::snprintf(message_.data(), message_.size(), "%s", message);
        std::longjmp(way_out_, 1);  // NOLINT(modernize-avoid-setjmp-longjmp)
    }

    const char* message() const { return message_.data(); }

private:
    std::jmp_buf way_out_{};
    std::array<char, 256> message_{};
};

}  // namespace examples
