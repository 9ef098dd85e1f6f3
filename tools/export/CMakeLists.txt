# A small Redis, on an event loop and a coroutine runtime. It needs only a C++20 compiler:
#   cmake -S . -B out && cmake --build out && out/tiny_redis 7000
cmake_minimum_required(VERSION 3.22)
project(tiny_redis LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 20)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo)
endif()
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp loop/*.cpp common/net/*.cpp)
add_executable(tiny_redis ${sources})
target_include_directories(tiny_redis PRIVATE . runtime my_loop common)
target_link_libraries(tiny_redis PRIVATE Threads::Threads)

# Stage 9's fetch calls the course's HTTP code, of which only the headers are here. So the linker
# must leave out what nothing calls.
target_compile_options(tiny_redis PRIVATE -ffunction-sections -fdata-sections)
target_link_options(tiny_redis PRIVATE "LINKER:$<IF:$<PLATFORM_ID:Darwin>,-dead_strip,--gc-sections>")
