#pragma once

#include <cfenv>

namespace cuimg {

// While one exists, the thread rounds to nearest, keeps denormals and traps nothing, as the GPU does. Then it
// gets its own state back, with the exception flags as they were. A caller may have set another rounding
// mode, and linking anything with -ffast-math makes the whole process flush denormals to zero.
//
// A direct call, a pipeline's step and each thread of a CPU loop have one. Host code that computes with
// floats outside those needs its own.
class StandardFloatState {
public:
    StandardFloatState() noexcept;
    ~StandardFloatState();
    StandardFloatState(const StandardFloatState&) = delete;
    StandardFloatState& operator=(const StandardFloatState&) = delete;

private:
#if defined(__x86_64__) && !defined(_WIN32)
#define CUIMG_FLOAT_STATE_IS_MXCSR
    // Nothing here uses the x87 unit, whose state is slow to save.
    unsigned callers_;
#else
    std::fenv_t callers_{};
#endif
};

}  // namespace cuimg
