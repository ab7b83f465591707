/// @file
/// A value that lives where kernels can read and write it.
#pragma once

#include <cuimg/detail/export.hpp>
#include <cuimg/detail/record.hpp>
#include <cuimg/image.hpp>
#include <cuimg/stream.hpp>

namespace cuimg {
namespace detail {

// A Variable of any type.
class CUIMG_API AnyVariable {
public:
    Memory memory() const noexcept { return storage_.memory(); }

protected:
    AnyVariable(Memory memory, const Record& initial);

    void set_record(const Record& record, StreamRef stream);
    Record get_record(StreamRef stream) const;
    void* address() const noexcept { return const_cast<void*>(storage_.data()); }

private:
    friend struct Variables;

    Image storage_;  // One row of bytes.
    Record last_set_;
};

}  // namespace detail

/// Stands in for a parameter's value in Pipeline::run(), or takes a Value that is an output. `T` is one of
/// the types of Pipeline::add_parameter().
///
/// In Memory::device, a Variable is read when the kernel runs, and not when run() is called. So a captured
/// graph follows it, and a kernel of your own can write it:
///
///     Variable<Homography> pose(Memory::device);
///     pose.set(homography, stream);
///     p.run({frame, pose}, result, stream);
///
/// Nothing can check a value that is on the GPU. One that would have been an error, such as a NaN or a
/// singular matrix, gives unspecified pixels, but never an access outside a view.
///
/// In other memory it is read when run() is called, like a plain value. It is move-only, and must outlive the
/// work and the graphs that use it.
template <class T>
class Variable : public detail::AnyVariable {
public:
    /// For Memory::device, on the current GPU. It allocates and waits, so keep it out of loops. A Scalar
    /// without values counts as 0.
    explicit Variable(Memory memory, const T& initial = T())
        : AnyVariable(memory, detail::Record::of(initial)) {}

    /// On the GPU this is one launch, which takes its place in the stream and does not wait.
    /// @throws Error for a NaN.
    void set(const T& value, StreamRef stream = {}) { set_record(detail::Record::of(value), stream); }

    /// On the GPU this waits for the stream.
    T get(StreamRef stream = {}) const { return get_record(stream).template as<T>(); }

    /// The value, in the Variable's memory. A kernel may assign to it: `*gain = Scalar{1.1, 1.0, 0.9}`.
    T* data() noexcept { return static_cast<T*>(address()); }
    const T* data() const noexcept { return static_cast<const T*>(address()); }
};

}  // namespace cuimg
