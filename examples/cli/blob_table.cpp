#include "examples/cli/blob_table.hpp"

#include <algorithm>
#include <iomanip>
#include <locale>
#include <sstream>
#include <stdexcept>

#include "examples/cli/picture.hpp"
#include "examples/common/image_file.hpp"
#include "examples/common/replace_file.hpp"

namespace examples {
namespace {

// A spreadsheet would take a name such as "=1+1.png" for a formula. With "./" it is text, and the same file.
std::string as_text_cell(const std::string& file_name) {
    return file_name.find_first_of("=+-@\t\r") == 0 ? "./" + file_name : file_name;
}

}  // namespace

BlobTable::BlobTable(std::filesystem::path path, FileColumn file_column)
    : path_(std::move(path)),
      file_column_(file_column),
      text_(file_column == FileColumn::with ? "file," : "") {
    // With an image's name, the table's own has most likely been left out.
    if (has_image_extension(path_))
        throw std::runtime_error("--blobs is '" + path_.string() +
                                 "', which is an image's name; it writes a CSV file");
    check_writable(path_);
    text_ += "label,area,left,top,width,height,centroid_x,centroid_y,orientation\n";
}

std::string BlobTable::lines_for(const std::filesystem::path& file, cuimg::ConstImageView image,
                                 cuimg::Processor processor) const {
    cuimg::Pipeline masking(image.format(), cuimg::Fusion::off);
    add_mask_of_set_pixels(masking);
    cuimg::Image mask(image.size(), masking.output_format(),
                      processor == cuimg::Processor::gpu ? cuimg::Memory::device : cuimg::Memory::host);
    masking.run(image, mask);

    std::ostringstream lines;
    lines.imbue(std::locale::classic());
    lines << std::fixed << std::setprecision(3);
    int label = 0;
    for (const cuimg::Blob& blob : cuimg::find_blobs(mask).list) {
        if (file_column_ == FileColumn::with)
            lines << std::quoted(as_text_cell(file.filename().string()), '"', '"') << ',';
        lines << ++label << ',' << blob.area << ',' << blob.box.x << ',' << blob.box.y << ','
              << blob.box.width << ',' << blob.box.height << ',' << blob.centroid.x << ',' << blob.centroid.y
              << ',' << cuimg::orientation(blob) << '\n';
    }
    return lines.str();
}

void BlobTable::write() const {
    if (const std::error_code error = replace_file(path_, text_))
        throw std::runtime_error("cannot write '" + path_.string() + "': " + error.message());
}

}  // namespace examples
