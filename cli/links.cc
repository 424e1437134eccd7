#include "cli/links.h"

#define ZLIB_CONST
#include <zlib.h>

#include <new>
#include <utility>

namespace schedlab::cli {
namespace {

std::string Deflate(std::string_view text) {
  uLongf size = compressBound(text.size());
  std::string bytes(size, '\0');
  if (compress2(reinterpret_cast<Bytef*>(bytes.data()), &size, reinterpret_cast<const Bytef*>(text.data()),
                text.size(), Z_DEFAULT_COMPRESSION) != Z_OK) {
    throw std::bad_alloc();
  }
  bytes.resize(size);
  return bytes;
}

// Stops as soon as the limit is passed.
std::optional<std::string> Inflate(std::string_view bytes, Diagnostics& diagnostics) {
  constexpr size_t kBlock = size_t{64} << 10;
  z_stream stream{};
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  std::string text;
  int status = inflateInit(&stream);
  while (status == Z_OK && text.size() <= kMaxInflatedBytes) {
    const size_t have = text.size();
    text.resize(have + kBlock);
    stream.next_out = reinterpret_cast<Bytef*>(text.data() + have);
    stream.avail_out = kBlock;
    status = inflate(&stream, Z_NO_FLUSH);
    text.resize(stream.total_out);
  }
  inflateEnd(&stream);
  if (text.size() <= kMaxInflatedBytes && status == Z_STREAM_END && stream.avail_in == 0) return text;
  diagnostics.push_back(text.size() > kMaxInflatedBytes ? OversizedLink() : CorruptLink());
  return std::nullopt;
}

std::optional<SharedScenario> Open(std::string text, Diagnostics& diagnostics) {
  if (!IsLink(text)) return ReadSharedFile(std::move(text), diagnostics);
  const std::optional<std::string> deflated = UnpackLink(text, diagnostics);
  std::optional<std::string> inflated = deflated ? Inflate(*deflated, diagnostics) : std::nullopt;
  return inflated ? ReadSharedFile(*std::move(inflated), diagnostics) : std::nullopt;
}

}  // namespace

std::optional<std::string> MakeLink(std::string_view page, std::string_view shared_file) {
  if (shared_file.size() > kMaxInflatedBytes) return std::nullopt;
  std::string link = std::string(page.substr(0, page.find('#'))) + "#" + ToFragment(Deflate(shared_file));
  if (link.size() > kMaxLink) return std::nullopt;
  return link;
}

std::optional<SharedScenario> OpenShared(File file, Diagnostics& diagnostics) {
  std::optional<SharedScenario> scenario = Open(std::move(file.text), diagnostics);
  if (!scenario) diagnostics.back().position = {file.name};
  return scenario;
}

}  // namespace schedlab::cli
