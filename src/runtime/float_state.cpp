#include "src/runtime/float_state.hpp"

#ifdef CUIMG_FLOAT_STATE_IS_MXCSR
#include <xmmintrin.h>
#endif

namespace cuimg {

#ifdef CUIMG_FLOAT_STATE_IS_MXCSR

StandardFloatState::StandardFloatState() noexcept : callers_(_mm_getcsr()) {
    const unsigned standard = _MM_MASK_MASK | (callers_ & _MM_EXCEPT_MASK);
    if (callers_ != standard) _mm_setcsr(standard);
}

StandardFloatState::~StandardFloatState() {
    if (_mm_getcsr() != callers_) _mm_setcsr(callers_);
}

#else

StandardFloatState::StandardFloatState() noexcept {
    std::fegetenv(&callers_);
    std::fesetenv(FE_DFL_ENV);
}

StandardFloatState::~StandardFloatState() {
    std::fesetenv(&callers_);
}

#endif

}  // namespace cuimg
