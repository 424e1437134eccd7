#include "cli/compression.h"

#define ZLIB_CONST
#include <zlib.h>

#include <cstdint>
#include <new>
#include <optional>
#include <vector>

namespace schedlab::cli {
namespace {

// A longer text is inflated twice: once to be measured, and once to be kept.
constexpr size_t kKeptUnmeasured = size_t{64} << 20;

// A gzip file ends in the size of its text, modulo 4 GiB. In one that is cut off, those bytes mean nothing,
// so the rate so far has to agree.
bool WillPass(size_t limit, std::string_view gzip, size_t read, size_t inflated) {
  uint32_t stated = 0;
  for (size_t i = 1; i <= 4; ++i) stated = (stated << 8) | static_cast<uint8_t>(gzip[gzip.size() - i]);
  return stated > limit && inflated / read * gzip.size() > limit;
}

int WindowBitsOf(Format format) {
  constexpr int kGzipHeader = 16;
  return MAX_WBITS + (format == Format::kGzip ? kGzipHeader : 0);
}

z_stream Reading(std::string_view bytes) {
  z_stream stream{};
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  return stream;
}

// Calls `take` with each piece of the text.
template <typename Take>
std::optional<Fault> InflateInPieces(std::string_view bytes, Format format, size_t limit, Take take) {
  z_stream stream = Reading(bytes);
  if (inflateInit2(&stream, WindowBitsOf(format)) != Z_OK) throw std::bad_alloc();
  std::vector<char> block(size_t{256} << 10);
  size_t size = 0;
  int status = Z_OK;
  while (status == Z_OK && size <= limit) {
    stream.next_out = reinterpret_cast<Bytef*>(block.data());
    stream.avail_out = static_cast<uInt>(block.size());
    status = inflate(&stream, Z_NO_FLUSH);
    const std::string_view piece(block.data(), block.size() - stream.avail_out);
    size += piece.size();
    take(piece);
    if (format == Format::kGzip && size > kKeptUnmeasured &&
        WillPass(limit, bytes, bytes.size() - stream.avail_in, size))
      size = SIZE_MAX;
    if (status == Z_STREAM_END && format == Format::kGzip && stream.avail_in > 0)
      status = inflateReset(&stream);
  }
  inflateEnd(&stream);
  if (size > limit) return Fault::kTooLarge;
  if (status == Z_STREAM_END && stream.avail_in == 0) return std::nullopt;
  return status == Z_BUF_ERROR ? Fault::kCutOff : Fault::kDamaged;
}

}  // namespace

std::string Deflate(std::string_view text, Format format) {
  constexpr int kUsualMemoryLevel = 8;
  z_stream stream = Reading(text);
  if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, WindowBitsOf(format), kUsualMemoryLevel,
                   Z_DEFAULT_STRATEGY) != Z_OK)
    throw std::bad_alloc();
  std::string bytes(deflateBound(&stream, text.size()), '\0');
  stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
  stream.avail_out = static_cast<uInt>(bytes.size());
  deflate(&stream, Z_FINISH);
  bytes.resize(stream.total_out);
  deflateEnd(&stream);
  return bytes;
}

std::variant<std::string, Fault> Inflate(std::string_view bytes, Format format, size_t limit) {
  std::string text;
  size_t size = 0;
  const std::optional<Fault> fault = InflateInPieces(bytes, format, limit, [&](std::string_view piece) {
    size += piece.size();
    if (size <= kKeptUnmeasured) text += piece;
  });
  if (fault) return *fault;
  if (text.size() < size) {
    text.clear();
    text.reserve(size);
    InflateInPieces(bytes, format, limit, [&](std::string_view piece) { text += piece; });
  }
  return text;
}

}  // namespace schedlab::cli
