#include "tests/npp/npp_call.hpp"

#include <map>

namespace cuimg::test {
namespace {

bool has(const std::string& text, const char* part) {
    return text.find(part) != std::string::npos;
}

}  // namespace

NppName::NppName(const std::string& name) : full(name) {
    const std::size_t last = name.rfind('_');
    const std::size_t middle = name.rfind('_', last - 1);
    const std::string types = name.substr(middle + 1, last - middle - 1);
    const std::string form = name.substr(last + 1);
    const std::map<std::string, Type> type_names{{"8u", Type::u8},   {"16u", Type::u16}, {"16s", Type::s16},
                                                 {"32s", Type::s32}, {"16f", Type::f16}, {"32f", Type::f32}};

    operation = name.substr(4, middle - 4);
    source = {type_names.at(types.substr(0, types.find_first_of("usf") + 1)), form[form.find('C') + 1] - '0'};
    output = {has(types, "32f") ? Type::f32 : source.type, source.channels};
    skips_alpha = has(form, "A");
    in_place = has(form, "I");
    masked = has(form, "M");
    scaled = has(form, "Sfs");
}

bool NppName::takes_constant() const {
    return has(operation, "C");
}

int NppName::sources() const {
    if (operation == "AddProduct") return 2;
    if (operation == "AddWeighted" || operation == "AddSquare") return 1;
    const bool unary = takes_constant() || has(" Abs Sqr Sqrt Ln Exp ", (" " + operation + " ").c_str());
    return (unary ? 1 : 2) - (in_place ? 1 : 0);
}

const void* ArgumentFeed::next_source_or_constants() {
    if (sources_given_ < arguments_.sources.size()) {
        step_ = arguments_.sources[sources_given_].pitch();
        return arguments_.sources[sources_given_++].data();
    }
    const Type type = arguments_.output.format().type;
    constants_ = Picture::row({type == Type::f16 ? Type::f32 : type, 1},
                              Values(arguments_.constants.begin(), arguments_.constants.end()))
                     .in(Memory::host);
    return constants_.data();
}

const std::vector<NppFunction>& npp_functions() {
    static const std::vector<NppFunction> functions{
#include "npp_function_list.inc"
    };
    return functions;
}

}  // namespace cuimg::test
