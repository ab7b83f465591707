// No result depends on the calling thread's floating-point state, and a small stack is enough.
#include <pthread.h>

#include <cfenv>
#include <functional>

#ifdef __x86_64__
#include <pmmintrin.h>
#endif

#include "tests/support/backend.hpp"
#include "tests/support/random_call.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(CallingThread);

using Work = std::function<void()>;

// On x86-64 it also flushes denormals, as a program does that was linked with -ffast-math.
void with_unusual_floats(const Work& work) {
    std::fenv_t usual;
    std::fegetenv(&usual);
    std::fesetround(FE_UPWARD);
#ifdef __x86_64__
    _mm_setcsr(_mm_getcsr() | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
    const unsigned before = _mm_getcsr() & ~_MM_EXCEPT_MASK;
    work();
    EXPECT_EQ(_mm_getcsr() & ~_MM_EXCEPT_MASK, before);
#else
    work();
#endif
    EXPECT_EQ(std::fegetround(), FE_UPWARD);
    std::fesetenv(&usual);
}

void on_a_small_stack(const Work& work) {
    // ASan's frames are several times as large.
    constexpr std::size_t stack_bytes = CUIMG_SANITIZE ? 512 << 10 : 64 << 10;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, std::max<std::size_t>(stack_bytes, PTHREAD_STACK_MIN));
    const auto start = [](void* erased) -> void* {
        (*static_cast<const Work*>(erased))();
        return nullptr;
    };
    pthread_t thread{};
    ASSERT_EQ(pthread_create(&thread, &attributes, start, const_cast<Work*>(&work)), 0);
    pthread_join(thread, nullptr);
    pthread_attr_destroy(&attributes);
}

// What the operations give that the catalogue has no row for, and a pipeline.
template <class Surroundings>
Values other_results(Memory memory, Surroundings run_in) {
    std::mt19937 random(1);
    const Image color = Picture::random({401, 303}, u8c3, random).in(memory);
    const Image floats = Picture::random({401, 303}, f32c1, random, Draw::colors).in(memory);
    const Image tiny = Picture::row(f32c1, {5e-5, 1e-40}).in(memory);
    Image halves(tiny.size(), {Type::f16, 1}, memory);
    Image widened(tiny.size(), f32c1, memory);
    Image resized({90, 50}, f32c1, memory);
    Image blurred(floats.size(), f32c1, memory);
    Image tensor({100, 100}, f32c3, memory);
    MeanDeviation spread;
    run_in([&] {
        convert(tiny, halves);
        convert(halves, widened);
        add(widened, tiny, widened);
        resize(floats, resized, Interpolation::area);
        Pipeline(f32c1, Fusion::off).gaussian_blur(31, Sigma{4.1}).multiply(0.1).run(floats, blurred);
        to_tensor({{color, rgb}}, {tensor.data(), 1, tensor.size(), f32c3, TensorLayout::nchw, memory}, rgb,
                  Letterbox{});
        spread = mean_and_deviation(color);
    });
    Values all{spread.mean[0], spread.mean[1], spread.deviation[0], spread.deviation[1]};
    for (const Image* image : {&widened, &resized, &blurred, &tensor}) {
        const Values values = values_of(*image);
        all.insert(all.end(), values.begin(), values.end());
    }
    return all;
}

void expect_usual_results(Memory memory, void (*run_in)(const Work&)) {
    std::mt19937 random(1);
    for (int trial = 0; trial < 4 * count_of_operations(); ++trial) {
        RandomCall call(operation_number(trial % count_of_operations()), {37, 9}, memory, random);
        std::string buffer;
        run_in([&] { buffer = call.run(call.arguments()).buffer; });
        EXPECT_TRUE(buffer == call.run(call.arguments()).buffer) << call.operation().name;
    }
    EXPECT_TRUE(other_results(memory, run_in) == other_results(memory, [](const Work& work) { work(); }));
}

TEST_P(CallingThread, ItsFloatingPointStateHasNoEffectAndIsKept) {
    expect_usual_results(memory(), with_unusual_floats);
}

TEST(CallingThreadOnTheCpu, NeedsOnly64KilobytesOfStack) {
    expect_usual_results(Memory::host, on_a_small_stack);
}

}  // namespace
}  // namespace cuimg::test
