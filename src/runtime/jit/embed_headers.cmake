# Writes OUTPUT, which defines what headers.hpp declares for the files in HEADERS, relative to ROOT.
# The texts are arrays, as MSVC limits the length of a string literal.
set(arrays "")
set(entries "")
foreach(path IN LISTS HEADERS)
    file(READ "${ROOT}/${path}" bytes HEX)
    string(REGEX REPLACE "(................................)" "\\1\n" bytes "${bytes}")
    string(REGEX REPLACE "([0-9a-f][0-9a-f])" "'\\\\x\\1'," bytes "${bytes}")
    string(MAKE_C_IDENTIFIER "${path}" name)
    string(APPEND arrays "static const char ${name}[] = {\n${bytes}0};\n")
    string(APPEND entries "        {\"${path}\", ${name}},\n")
endforeach()
string(SHA256 digest "${arrays}")

file(WRITE "${OUTPUT}" "#include \"src/runtime/jit/headers.hpp\"

namespace cuimg::jit {

${arrays}
std::vector<Header> headers() {
    return {
${entries}    };
}

const char* headers_digest() {
    return \"${digest}\";
}

}  // namespace cuimg::jit
")
