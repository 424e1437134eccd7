# A program with a plugin of its own. It uses an installed schedlab, or else fetches and builds one:
#
#   cmake -B build -DCMAKE_PREFIX_PATH=PREFIX
#   cmake -B build -DSCHEDLAB_REPOSITORY=GIT_URL -DSCHEDLAB_TAG=TAG -DCMAKE_BUILD_TYPE=Release
cmake_minimum_required(VERSION 3.25)
project(spot LANGUAGES CXX)

if(SCHEDLAB_REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(schedlab GIT_REPOSITORY ${SCHEDLAB_REPOSITORY} GIT_TAG ${SCHEDLAB_TAG})
  FetchContent_MakeAvailable(schedlab)
else()
  find_package(schedlab 0.1 REQUIRED)
endif()

add_executable(spot spot.cc)
target_link_libraries(spot PRIVATE schedlab::schedlab)
