// The steps that name an image, and that go back to it.
#include <stdexcept>

#include "examples/cli/step.hpp"

namespace examples {
namespace {

std::string checked_name(const StepArguments& arguments) {
    const std::string& name = arguments.text();
    if (name.empty() || name.front() == '@') throw std::invalid_argument("it takes a name, without the @");
    return name;
}

Step keep(const StepArguments& arguments) {
    return [name = checked_name(arguments)](Picture& picture) {
        picture.by_name.insert_or_assign(name, picture.keep());
    };
}

Step from(const StepArguments& arguments) {
    return [name = checked_name(arguments)](Picture& picture) {
        const KeptPicture& kept = picture.named(name);
        if (picture.scope.is_partial() && kept.size != picture.size)
            throw std::invalid_argument("that image has another size than the region or the mask is for");
        picture.go_on_from(kept);
    };
}

}  // namespace

std::vector<StepKind> branch_steps() {
    return {
        {"keep:NAME", "name the image so far; @NAME then stands for it wherever a file can", keep,
         StepRole::serves_later_steps},
        {"from:NAME", "go on from that image", from, StepRole::chooses_image},
    };
}

}  // namespace examples
