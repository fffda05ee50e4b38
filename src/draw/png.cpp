#include "draw/png.hpp"

#include <png.h>

#include <stdexcept>

namespace carom::draw {

std::string encode_png(const Image& image) {
  png_image header{};
  header.version = PNG_IMAGE_VERSION;
  header.width = static_cast<png_uint_32>(image.width);
  header.height = static_cast<png_uint_32>(image.height);
  header.format = PNG_FORMAT_RGBA;
  header.flags = PNG_IMAGE_FLAG_FAST;  // Flat colours gain nothing from filtering.

  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(header);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&header, bytes.data(), &size, /*convert_to_8_bit=*/0,
                                image.pixels.data(), /*row_stride=*/0, /*colormap=*/nullptr) == 0) {
    throw std::runtime_error(std::string("cannot encode the PNG: ") + header.message);
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace carom::draw
