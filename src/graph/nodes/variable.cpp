#include <cuimg/variable.hpp>

#include "kernels/functors/records.hpp"
#include "src/base/fail.hpp"
#include "src/engines/record/engine.hpp"
#include "src/graph/nodes/records.hpp"

namespace cuimg::detail {
namespace {

constexpr int record_bytes = sizeof(Record::bytes);

Record checked(const char* caller, const Record& record) {
    if (has_nan(record))
        fail(ErrorCode::invalid_argument, caller, "the value has a NaN; it must have numbers");
    return record.type == RecordType::scalar && record.as<Scalar>().size() == 0 ? Record::of(Scalar(0))
                                                                                : record;
}

}  // namespace

AnyVariable::AnyVariable(Memory memory, const Record& initial) : last_set_(checked("Variable", initial)) {
    check_enum("Variable", "memory", memory, Memory::device);
    if (memory != Memory::host) gpu::current_index("Variable");  // Without a GPU, the error names this.
    storage_ = Image({record_bytes, 1}, {Type::u8, 1}, memory);
    if (memory != Memory::device) {
        set_record(last_set_, {});
        return;
    }
    // So that any stream can use it at once.
    const Stream stream(StreamKind::non_blocking);
    set_record(last_set_, stream);
    stream.synchronize();
}

void AnyVariable::set_record(const Record& record, StreamRef stream) {
    constexpr const char* caller = "Variable::set";
    if (address() == nullptr) fail(ErrorCode::invalid_argument, caller, "the variable has been moved from");
    last_set_ = checked(caller, record);
    if (memory() != Memory::device) {
        std::memcpy(address(), last_set_.bytes, record_bytes);
        return;
    }
    kernels::StoreRecord task{{}, static_cast<kernels::u32*>(address())};
    std::memcpy(task.words, last_set_.bytes, record_bytes);
    launch_task(caller, kernels::RecordTasks{}, task, stream);
}

Record AnyVariable::get_record(StreamRef stream) const {
    constexpr const char* caller = "Variable::get";
    if (address() == nullptr) fail(ErrorCode::invalid_argument, caller, "the variable has been moved from");
    Record record = Variables::value_on_host(*this);
    if (memory() == Memory::device) fetch_bytes(caller, address(), record.bytes, record_bytes, stream);
    return record;
}

Record Variables::value_on_host(const AnyVariable& variable) {
    Record record = variable.last_set_;
    if (variable.memory() != Memory::device) std::memcpy(record.bytes, variable.address(), record_bytes);
    return record;
}

}  // namespace cuimg::detail
