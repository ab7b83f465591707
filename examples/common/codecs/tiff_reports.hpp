#pragma once

#include <tiffio.h>

#include <algorithm>
#include <array>
#include <cstdarg>
#include <cstdio>
#include <stdexcept>
#include <string>
#include <vector>

namespace examples {

// What libtiff says while one of these exists. Its handlers belong to the whole process.
class TiffReports {
public:
    TiffReports() { latest = this; }
    ~TiffReports() {
        TIFFSetErrorHandler(old_error_handler_);
        TIFFSetWarningHandler(old_warning_handler_);
    }
    TiffReports(const TiffReports&) = delete;
    TiffReports& operator=(const TiffReports&) = delete;

    bool has_warned_of(const char* text) const {
        return std::any_of(warnings_.begin(), warnings_.end(),
                           [&](const std::string& warning) { return mentions(warning, text); });
    }

    std::string first_error() const { return errors_.empty() ? "its pixels end early" : errors_.front(); }

    [[noreturn]] void fail() const {
        const std::string cause = first_error();
        const bool is_unsupported = mentions(cause, "not configured") || mentions(cause, "not implemented");
        throw std::runtime_error(is_unsupported ? cause : "it is damaged: " + cause);
    }

    // libtiff's JPEG, fax and PackBits decoders go on past damage, and only warn of it.
    void check_decoding(bool succeeded) const {
        if (!succeeded || !errors_.empty()) fail();
        constexpr std::array harmless{"Old-style LZW", "old-style JPEG", "JPEG strip size exceeds",
                                      "progressive mode", "Subsampling"};
        for (const std::string& warning : warnings_) {
            if (std::none_of(harmless.begin(), harmless.end(),
                             [&](const char* text) { return mentions(warning, text); }))
                throw std::runtime_error("it is damaged: " + warning);
        }
    }

private:
    static bool mentions(const std::string& report, const char* text) {
        return report.find(text) != std::string::npos;
    }

    template <std::vector<std::string> TiffReports::*List>
    static void add_to(const char* /*module*/, const char* format, std::va_list arguments) {
        constexpr std::size_t most_reports = 100;
        std::array<char, 300> text{};
        std::vsnprintf(text.data(), text.size(), format, arguments);
        std::replace(text.begin(), text.end(), '\n', ' ');
        if ((latest->*List).size() < most_reports) (latest->*List).emplace_back(text.data());
    }

    static inline TiffReports* latest = nullptr;
    std::vector<std::string> errors_;
    std::vector<std::string> warnings_;
    TIFFErrorHandler old_error_handler_ = TIFFSetErrorHandler(add_to<&TiffReports::errors_>);
    TIFFErrorHandler old_warning_handler_ = TIFFSetWarningHandler(add_to<&TiffReports::warnings_>);
};

}  // namespace examples
