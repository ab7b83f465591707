#include "tests/support/operation_check.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(Logic);

struct Bitwise {
    void (*on_images)(ConstImageView, ConstImageView, ImageView, const WriteOptions&, StreamRef);
    void (*with_constant)(ConstImageView, const Scalar&, ImageView, const WriteOptions&, StreamRef);
    std::function<int(int, int)> on_ints;

    double operator()(double a, double b) const { return on_ints(static_cast<int>(a), static_cast<int>(b)); }
};

TEST_P(Logic, CombinesBits) {
    constexpr PixelValues constant{0x0F, 0xA5, 0, 0xFF};
    const std::array<Bitwise, 3> operations{{{bitwise_and, bitwise_and, std::bit_and()},
                                             {bitwise_or, bitwise_or, std::bit_or()},
                                             {bitwise_xor, bitwise_xor, std::bit_xor()}}};
    int turn = 0;
    for (const Type type : {Type::u8, Type::u16, Type::s16, Type::s32}) {
        for (const Bitwise& operation : operations) {
            const Format format{type, (turn++ + 2) % max_channels + 1};
            OperationCheck{
                {format, format},
                format,
                [&](const Operands& o) { operation.on_images(o.in[0], o.in[1], o.out[0], o.options, {}); },
                from_samples(operation)}
                .run(backend());
            OperationCheck{{format},
                           format,
                           [&](const Operands& o) {
                               operation.with_constant(o.in[0], first(format.channels, constant), o.out[0],
                                                       o.options, {});
                           },
                           from_sample([&](double x, int c) { return operation(x, constant.at(c)); })}
                .run(backend());
        }
        OperationCheck{{{type, 4}},
                       {type, 4},
                       [](const Operands& o) { bitwise_not(o.in[0], o.out[0], o.options); },
                       from_sample([&](double x, int) { return type_max(type) + type_min(type) - x; })}
            .run(backend());
    }
}

TEST_P(Logic, ABitwiseConstantIsAPattern) {
    Image image = Picture::row(s16c1, {-1}).in(memory());
    bitwise_and(image, 0xFF00, image);
    EXPECT_EQ(values_of(image), Values{-256});
    for (const double constant : {65536.0, -32769.0, 0.5, not_a_number}) {
        EXPECT_TRUE(fails(ErrorCode::invalid_argument, "a whole number from -32768 to 65535",
                          [&] { bitwise_or(image, constant, image); }));
    }
    Image floats({1, 1}, f32c1, memory());
    EXPECT_TRUE(fails(ErrorCode::unsupported_format, "bitwise_not: src is f32c1",
                      [&] { bitwise_not(floats, floats); }));
}

TEST_P(Logic, Compares) {
    const std::array<std::pair<Comparison, std::function<bool(double, double)>>, 6> comparisons{
        {{Comparison::less, std::less()},
         {Comparison::less_equal, std::less_equal()},
         {Comparison::equal, std::equal_to()},
         {Comparison::not_equal, std::not_equal_to()},
         {Comparison::greater_equal, std::greater_equal()},
         {Comparison::greater, std::greater()}}};
    constexpr PixelValues constant{1, 100.5, -1, 0};
    int turn = 0;
    for (const Type type : all_types) {
        for (const auto& comparison : comparisons) {
            const Format format{type, turn++ % max_channels + 1};
            const Format result{Type::u8, format.channels};
            const auto reference = [&](double a, double b) { return comparison.second(a, b) ? 255.0 : 0.0; };
            const Scenario scenario{{2000, 2}, {1, 2}, {3, 1}, Masking::random};
            OperationCheck{
                {format, format},
                result,
                [&](const Operands& o) { compare(o.in[0], o.in[1], o.out[0], comparison.first, o.options); },
                from_samples(reference)}
                .run(backend(), scenario);
            OperationCheck{{format},
                           result,
                           [&](const Operands& o) {
                               compare(o.in[0], first(format.channels, constant), o.out[0], comparison.first,
                                       o.options);
                           },
                           from_sample([&](double x, int c) { return reference(x, constant.at(c)); })}
                .run(backend(), scenario);
        }
    }
}

}  // namespace
}  // namespace cuimg::test
