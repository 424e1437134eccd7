#pragma once

#include <emscripten/val.h>

#include <cstdint>
#include <exception>
#include <new>
#include <string>

// How text and errors cross between C++ and JavaScript.
namespace schedlab {

// A C++ exception would reach JavaScript without its message, so it becomes an Error here.
template <typename Body>
auto Guarded(const Body& body) {
  emscripten::val message;
  try {
    return body();
  } catch (const std::bad_alloc&) {
    message = emscripten::val("schedlab ran out of memory");
  } catch (const std::exception& error) {
    message = emscripten::val(error.what());
  }
  emscripten::val::global("Error").new_(message).throw_();
}

inline std::string CopyBytes(const emscripten::val& bytes) {
  std::string text(bytes["length"].as<size_t>(), '\0');
  emscripten::val(emscripten::typed_memory_view(text.size(), reinterpret_cast<uint8_t*>(text.data())))
      .call<void>("set", bytes);
  return text;
}

// Good only until `bytes` changes, or the module's memory grows.
inline emscripten::val ViewOf(const std::string& bytes) {
  return emscripten::val(
      emscripten::typed_memory_view(bytes.size(), reinterpret_cast<const uint8_t*>(bytes.data())));
}

// Returning a std::string would copy it twice more.
inline emscripten::val Decode(const std::string& utf8) {
  const emscripten::val decoder = emscripten::val::global("TextDecoder").new_();
  return decoder.call<emscripten::val>("decode", ViewOf(utf8));
}

}  // namespace schedlab
