/// @file
/// Formulas of your own, for Pipeline::compute().
#pragma once

#include <cuimg/detail/export.hpp>

#include <memory>
#include <type_traits>

namespace cuimg {

namespace detail {
struct ExprNode;
}

/// How far a formula may read from its own pixel, along each axis.
inline constexpr int max_formula_reach = 7;
/// The most terms in the formulas of one step. Each operation, sample and constant is a term, and one that is
/// used several times counts once.
inline constexpr int max_formula_terms = 4096;
/// The most constants among them. Each number of a Value that they read counts as 16.
inline constexpr int max_formula_constants = 768;
/// The most images that they read.
inline constexpr int max_formula_images = 16;

/// A formula for one sample. It is a tree that ordinary C++ builds from an image's samples, such as `in[0]`,
/// from numbers, from a pipeline's parameters and measurements (see Value), and from the operators and
/// functions here.
///
///     Pipeline p({Type::u16, 2});
///     const auto in = p.source();
///     const Expr sum = in[0] + in[1];
///     p.compute(Type::f32, {select(sum > 0, (in[0] - in[1]) / sum, 0)});
///
/// Every value is a float, and every operation is IEEE's, rounded on its own. So the GPU and the CPU give the
/// same bits, except from pow(), exp(), log() and atan2(), which are within 4 ulp of the exact value on both.
/// A comparison gives 1 or 0, and a condition holds if it is not 0.
///
/// An Expr never changes, and copies share their tree. One that is used twice is computed once. Numbers are
/// the kernel's arguments, so a formula that differs from an earlier one only in those compiles nothing.
class CUIMG_API Expr {
public:
    /// The constant 0.
    Expr();
    /// A constant: the float that is nearest to `value`.
    template <class Number, std::enable_if_t<std::is_convertible_v<const Number&, double>, int> = 0>
    Expr(const Number& value) : Expr(constant(static_cast<double>(value))) {}

    // Without a move constructor, no Expr is ever empty.
    Expr(const Expr& other);
    Expr& operator=(const Expr& other);
    ~Expr();

    /// The pixel's column, from 0 at the image's left edge.
    static Expr x();
    /// The pixel's row, from 0 at the image's top edge.
    static Expr y();

    /// @name Operators
    /// `&&` and `||` compute both sides.
    /// @{
    friend CUIMG_API Expr operator+(const Expr& a, const Expr& b);
    friend CUIMG_API Expr operator-(const Expr& a, const Expr& b);
    friend CUIMG_API Expr operator*(const Expr& a, const Expr& b);
    friend CUIMG_API Expr operator/(const Expr& a, const Expr& b);
    friend CUIMG_API Expr operator-(const Expr& a);
    friend CUIMG_API Expr operator<(const Expr& a, const Expr& b);
    friend CUIMG_API Expr operator<=(const Expr& a, const Expr& b);
    friend CUIMG_API Expr operator==(const Expr& a, const Expr& b);
    friend CUIMG_API Expr operator!=(const Expr& a, const Expr& b);
    friend CUIMG_API Expr operator&&(const Expr& a, const Expr& b);
    friend CUIMG_API Expr operator||(const Expr& a, const Expr& b);
    friend CUIMG_API Expr operator!(const Expr& a);
    friend Expr operator>(const Expr& a, const Expr& b) { return b < a; }
    friend Expr operator>=(const Expr& a, const Expr& b) { return b <= a; }

    Expr& operator+=(const Expr& b) { return *this = *this + b; }
    Expr& operator-=(const Expr& b) { return *this = *this - b; }
    Expr& operator*=(const Expr& b) { return *this = *this * b; }
    Expr& operator/=(const Expr& b) { return *this = *this / b; }
    /// @}

private:
    friend struct detail::ExprNode;
    explicit Expr(std::shared_ptr<detail::ExprNode> root) noexcept;
    static Expr constant(double value);

    std::shared_ptr<detail::ExprNode> root_;
};

/// `if_true` where the condition is not 0, and otherwise `if_false`. It computes both.
CUIMG_API Expr select(const Expr& condition, const Expr& if_true, const Expr& if_false);

// The parentheses around min and max keep the macros of windows.h away.

/// `b < a ? b : a`, as std::min is. So if either is NaN, it gives `a`.
CUIMG_API Expr(min)(const Expr& a, const Expr& b);
/// `a < b ? b : a`, as std::max is.
CUIMG_API Expr(max)(const Expr& a, const Expr& b);
/// `min(max(x, low), high)`.
CUIMG_API Expr clamp(const Expr& x, const Expr& low, const Expr& high);

/// The absolute value.
CUIMG_API Expr abs(const Expr& x);
/// The greatest whole number that is not above `x`.
CUIMG_API Expr floor(const Expr& x);
/// The nearest whole number. Ties go to the even one, unlike with std::round: 2.5 gives 2.
CUIMG_API Expr round(const Expr& x);
/// The square root, correctly rounded.
CUIMG_API Expr sqrt(const Expr& x);
/// `base` to the power of `exponent`.
CUIMG_API Expr pow(const Expr& base, const Expr& exponent);
/// e to the power of `x`.
CUIMG_API Expr exp(const Expr& x);
/// The natural logarithm.
CUIMG_API Expr log(const Expr& x);
/// The angle of the point (x, y), in radians from -pi to pi.
CUIMG_API Expr atan2(const Expr& y, const Expr& x);

}  // namespace cuimg
