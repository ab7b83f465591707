#include <cmath>

#include "kernels/core/base.hpp"
#include "tests/support/operation_check.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(Accumulate);

// The sum is the first input. The formula gets it, and a sample of each of the others, as floats.
template <class Call, class Formula>
void check_accumulation(Backend backend, Call call, Formula formula) {
    int turn = 0;
    const auto check_types = [&](Type type, Type sum_type) {
        const int channels = turn++ % max_channels + 1;
        const Format sum{sum_type, channels};
        const OperationCheck check{{sum, {type, channels}, {type, channels}},
                                   sum,
                                   call,
                                   [&](const std::vector<Picture>& in, int x, int y) {
                                       PixelValues pixel{};
                                       for (int c = 0; c < channels; ++c) {
                                           const auto sample = [&](int image) {
                                               return static_cast<float>(in[image].at(x, y, c));
                                           };
                                           pixel.at(c) = formula(sample(0), sample(1), sample(2));
                                       }
                                       return pixel;
                                   }};
        check.run(backend, Scenario{{113, 29}, {}, {}, Masking::none, {}, Target::first_input});
        check.run(backend,
                  Scenario{{811, 3}, {1, 2}, {3, 1}, Masking::random, Alpha::leave, Target::first_input});
    };
    for (const Type type : all_types) check_types(type, Type::f32);
    check_types(Type::f16, Type::f16);
}

TEST_P(Accumulate, Sums) {
    check_accumulation(
        backend(), [](const Operands& o) { accumulate(o.in[1], o.out[0], o.options); },
        [](float sum, float x, float) { return sum + x; });
}

TEST_P(Accumulate, Averages) {
    check_accumulation(
        backend(), [](const Operands& o) { accumulate_weighted(o.in[1], o.out[0], 0.1, o.options); },
        [](float sum, float x, float) { return kernels::multiply_add(sum, 1 - 0.1F, x * 0.1F); });
}

TEST_P(Accumulate, SumsSquares) {
    check_accumulation(
        backend(), [](const Operands& o) { accumulate_square(o.in[1], o.out[0], o.options); },
        [](float sum, float x, float) { return kernels::multiply_add(x, x, sum); });
}

TEST_P(Accumulate, SumsProducts) {
    check_accumulation(
        backend(), [](const Operands& o) { accumulate_product(o.in[1], o.in[2], o.out[0], o.options); },
        [](float sum, float a, float b) { return kernels::multiply_add(a, b, sum); });
}

TEST_P(Accumulate, RefusesAnIntegerSumAndAWeightThatIsNoNumber) {
    Image bytes({1, 1}, u8c1, memory());
    Image floats({1, 1}, f32c1, memory());
    EXPECT_TRUE(
        fails(ErrorCode::unsupported_format, "accumulate: sum is u8c1", [&] { accumulate(floats, bytes); }));
    EXPECT_TRUE(fails(ErrorCode::invalid_argument, "weight is NaN",
                      [&] { accumulate_weighted(bytes, floats, not_a_number); }));
}

}  // namespace
}  // namespace cuimg::test
