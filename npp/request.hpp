// One call of an NPP function. The generated functions collect their parameters here, in NPP's order.
#pragma once

#include <npp.h>
#include <cuimg/arithmetic.hpp>

#include <array>
#include <optional>
#include <type_traits>

namespace cuimg::npp {

// As they are spelled in the functions' names.
enum class Operation {
    Add,
    Sub,
    Mul,
    Div,
    Div_Round,
    MulScale,
    AbsDiff,
    AddC,
    SubC,
    MulC,
    DivC,
    MulCScale,
    AbsDiffC,
    Abs,
    Sqr,
    Sqrt,
    Ln,
    Exp,
    AddWeighted,
    AddSquare,
    AddProduct,
};
enum class Layout { C1, C3, C4, AC4 };

template <class T>
constexpr Type type_of() {
    if (std::is_same_v<T, Npp8u>) return Type::u8;
    if (std::is_same_v<T, Npp16u>) return Type::u16;
    if (std::is_same_v<T, Npp16s>) return Type::s16;
    if (std::is_same_v<T, Npp32s>) return Type::s32;
    return std::is_same_v<T, Npp16f> ? Type::f16 : Type::f32;
}

class Request {
public:
    Request(Operation operation, Layout layout, NppiSize roi) noexcept;

    template <class T>
    Request& source(const T* data, int step) noexcept {
        return add_source({data, step, type_of<T>()});
    }
    template <class T>
    Request& destination(T* data, int step) noexcept {
        output_ = data;
        destination_ = {data, step, type_of<T>()};
        return *this;
    }
    // NPP's in-place image takes the place of the last source.
    template <class T>
    Request& in_place(T* data, int step) noexcept {
        return source(data, step).destination(data, step);
    }
    template <class T>
    Request& constants(const T* values) noexcept {
        lacks_constants_ = values == nullptr;
        for (int i = 0; !lacks_constants_ && i < (layout_ == Layout::C4 ? 4 : 3); ++i) {
            constants_[i] = values[i];
        }
        return *this;
    }
    Request& constant(double value) noexcept;
    Request& mask(const Npp8u* data, int step) noexcept;
    Request& rounding(NppRoundMode mode) noexcept;
    Request& scale(int exponent) noexcept;

    NppStatus run(cudaStream_t stream) const noexcept;

private:
    struct Plane {
        const void* data = nullptr;
        int step = 0;
        Type type = Type::u8;
    };

    Request& add_source(const Plane& plane) noexcept;
    NppStatus check() const noexcept;
    NppStatus check(const Plane& plane) const noexcept;
    Format format_of(const Plane& plane) const noexcept;
    ConstImageView view_of(const Plane& plane) const;
    WriteOptions write_options() const;
    Rounding quotient_rounding() const;
    void launch(cudaStream_t stream) const;

    Operation operation_;
    Layout layout_;
    Size size_;
    std::array<Plane, 3> sources_;
    int source_count_ = 0;
    Plane destination_;
    void* output_ = nullptr;
    std::optional<Plane> mask_;
    std::array<double, max_channels> constants_{};
    bool lacks_constants_ = false;
    int mode_ = NPP_RND_NEAR;
    int scale_ = 0;
};

}  // namespace cuimg::npp
