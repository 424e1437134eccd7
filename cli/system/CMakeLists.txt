# What the command asks of its system. wasm/command/ has the same for Node.
find_path(CURL_INCLUDE_DIR curl/curl.h REQUIRED) # See libcurl.h.
set(ZLIB_USE_STATIC_LIBS ${SCHEDLAB_STANDALONE})
find_package(ZLIB REQUIRED)
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_library(schedlab_system STATIC ${sources})
compile_as_one(schedlab_system)
target_include_directories(schedlab_system PRIVATE ${PROJECT_SOURCE_DIR})
target_include_directories(schedlab_system SYSTEM PRIVATE ${CURL_INCLUDE_DIR})
target_link_libraries(schedlab_system PUBLIC schedlab::schedlab PRIVATE ZLIB::ZLIB Threads::Threads ${CMAKE_DL_LIBS})
