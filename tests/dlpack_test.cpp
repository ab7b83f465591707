#include <dlpack/dlpack.h>
#include <cuimg/dlpack.hpp>

#include <memory>

#include "tests/support/backend.hpp"
#include "tests/support/picture.hpp"

namespace cuimg::test {
namespace {

CUIMG_BACKEND_SUITE(Dlpack);

using Lengths = std::vector<std::int64_t>;

template <class Managed>
auto owned(Managed* managed) {
    return std::unique_ptr<Managed, void (*)(Managed*)>(managed, managed->deleter);
}

struct Described {
    Lengths shape;
    Lengths strides{};
    DLDataType type{kDLUInt, 16, 1};
    DLDeviceType device = kDLCPU;

    DLTensor tensor() {
        static std::array<std::uint16_t, 1000> samples;
        return {samples.data(),
                {device, 0},
                static_cast<int>(shape.size()),
                type,
                shape.data(),
                strides.empty() ? nullptr : strides.data(),
                6};
    }
};

TEST(FromDlpack, ViewsEachShapeOfAnImage) {
    const auto expect = [](Described described, int channels, std::size_t pitch) {
        const ImageView view = from_dlpack(described.tensor());
        EXPECT_EQ(view.data(), static_cast<char*>(described.tensor().data) + 6);
        EXPECT_EQ(view.size(), (Size{5, 4}));
        EXPECT_EQ(view.format(), (Format{Type::u16, channels}));
        EXPECT_EQ(view.pitch(), pitch);
    };
    expect({{4, 5}}, 1, 10);
    expect({{4, 5, 3}}, 3, 30);
    expect({{4, 5, 3}, {60, 3, 1}}, 3, 120);
    expect({{1, 4, 5, 1}, {7, 8, 1, 99}}, 1, 16);  // A stride that is never taken can be anything.
    EXPECT_TRUE(from_dlpack(Described{{0, 5}, {1, 1}}.tensor()).empty());
    EXPECT_EQ(from_dlpack(Described{{4, 5}, {}, {6, 8, 1}}.tensor()).format(), u8c1);
    EXPECT_EQ(from_dlpack(Described{{4, 5}, {}, {kDLUInt, 8, 1}, kDLCUDAManaged}.tensor()).memory(),
              Memory::device);
}

TEST(FromDlpack, SaysWhyALayoutCannotBeViewed) {
    const auto refuses = [](Described described, const char* text,
                            ErrorCode code = ErrorCode::invalid_argument) {
        return fails(code, text, [&] { from_dlpack(described.tensor()); });
    };
    EXPECT_TRUE(refuses({{20}}, "ndim is 1"));
    EXPECT_TRUE(refuses({{3, 4, 5}}, "the shape is (3, 4, 5); an image has its 1 to 4 channels last"));
    EXPECT_TRUE(refuses({{4, 5, 3}, {5, 1, 20}}, "with strides (5, 1, 20); a row must be interleaved"));
    EXPECT_TRUE(refuses({{4, 5}, {10, 2}}, "without gaps"));
    EXPECT_TRUE(refuses({{4, 5}, {-5, 1}}, "each row must come after"));
    EXPECT_TRUE(refuses({{4, 5}, {0, 1}}, "each row must come after"));
    EXPECT_TRUE(refuses({{2, 4, 5, 3}}, "that is a batch"));
    EXPECT_TRUE(refuses({{1LL << 32, 5}}, "a length must be"));
    EXPECT_TRUE(refuses({{4, 5}, {}, {kDLFloat, 64, 1}}, "64 bits", ErrorCode::unsupported_format));
    EXPECT_TRUE(refuses({{4, 5}, {}, {kDLUInt, 8, 1}, kDLVulkan}, "device_type is 7"));
    EXPECT_TRUE(fails(ErrorCode::invalid_argument, "a batch must be contiguous", [] {
        from_dlpack(Described{{2, 3, 4, 5}, {60, 1, 15, 3}, {kDLFloat, 16, 1}}.tensor(), TensorLayout::nchw);
    }));
}

TEST_P(Dlpack, ARegionGoesThereAndBackInEveryFormat) {
    for (const Format format : all_formats()) {
        Image image({9, 7}, format, memory());
        const ImageView region = image.roi({1, 2, 5, 4});
        const auto managed = owned(to_dlpack<DLManagedTensor>(region));
        const DLTensor& tensor = managed->dl_tensor;
        EXPECT_EQ(Lengths(tensor.shape, tensor.shape + tensor.ndim), (Lengths{4, 5, format.channels}));
        EXPECT_EQ(Lengths(tensor.strides, tensor.strides + tensor.ndim),
                  (Lengths{9 * format.channels, format.channels, 1}));
        EXPECT_EQ(tensor.device.device_type, memory() == Memory::device ? kDLCUDA : kDLCPU);
        EXPECT_EQ(tensor.dtype.code == kDLFloat, is_float(format.type));
        const ImageView back = from_dlpack(tensor);
        EXPECT_TRUE(back.data() == region.data() && back.format() == format &&
                    back.pitch() == region.pitch() && back.memory() == memory());
    }
}

// DLPack 1.0's, for a header that is older.
struct Versioned {
    struct {
        std::uint32_t major;
        std::uint32_t minor;
    } version;
    void* manager_ctx;
    void (*deleter)(Versioned*);
    std::uint64_t flags;
    DLTensor dl_tensor;
};

TEST(ToDlpack, CallsPinnedMemoryTheCpus) {
    std::uint8_t pixel = 0;
    EXPECT_EQ(owned(to_dlpack<DLManagedTensor>(ImageView(&pixel, {1, 1}, 1, u8c1, Memory::pinned)))
                  ->dl_tensor.device.device_type,
              kDLCPU);
}

TEST_P(Dlpack, ATensorCanOwnItsImage) {
    const auto managed = owned(to_dlpack<Versioned>(Picture::row(s16c1, {1, -2}).in(memory())));
    EXPECT_EQ(managed->version.major, 1U);
    EXPECT_EQ(values_of(from_dlpack(managed->dl_tensor)), (Values{1, -2}));
}

TEST(FromDlpack, GivesNoWritableViewOfAReadOnlyTensor) {
    Described batch{{1, 4, 5, 3}};
    Versioned managed{{1, 0}, nullptr, nullptr, 0, batch.tensor()};
    EXPECT_EQ(from_dlpack(managed).size(), (Size{5, 4}));
    managed.flags = 1;
    EXPECT_TRUE(fails(invalid, "the tensor is read-only", [&] { from_dlpack(managed); }));
    EXPECT_TRUE(fails(invalid, "the tensor is read-only", [&] { from_dlpack(managed, TensorLayout::nhwc); }));
    static_assert(std::is_same_v<decltype(const_from_dlpack(managed)), ConstImageView>);
    EXPECT_EQ(const_from_dlpack(managed).size(), (Size{5, 4}));
}

TEST_P(Dlpack, ABatchGoesThereAndBack) {
    Image buffer({5, 8}, f32c3, memory());
    for (const auto& [layout, shape] :
         {std::pair{TensorLayout::nchw, Lengths{2, 3, 4, 5}}, {TensorLayout::nhwc, {2, 4, 5, 3}}}) {
        const auto managed =
            owned(to_dlpack<DLManagedTensor>(TensorView{buffer.data(), 2, {5, 4}, f32c3, layout, memory()}));
        EXPECT_EQ(Lengths(managed->dl_tensor.shape, managed->dl_tensor.shape + 4), shape);
        EXPECT_EQ(managed->dl_tensor.strides[1], shape[2] * shape[3]);
        const TensorView back = from_dlpack(managed->dl_tensor, layout);
        EXPECT_TRUE(back.data == buffer.data() && back.batch == 2 && back.size == (Size{5, 4}) &&
                    back.format == f32c3);
    }
}

}  // namespace
}  // namespace cuimg::test
