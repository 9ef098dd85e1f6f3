# The libraries that the steps need. The doctor's probe reads this file too.

# A compiler from a conda environment goes with that environment's libraries, and with no others:
# the system's were built for another C++ library, and a mixture links badly or not at all.
get_filename_component(compiler_prefix "${CMAKE_CXX_COMPILER}/../.." ABSOLUTE)
if(IS_DIRECTORY "${compiler_prefix}/conda-meta")
  list(PREPEND CMAKE_PREFIX_PATH "${compiler_prefix}")
  set(CMAKE_FIND_ROOT_PATH "${compiler_prefix}")
  set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
  set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
  set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
  file(GLOB addr2line "${compiler_prefix}/bin/*-addr2line") # CMake misses it, for its prefix.
  if(addr2line)
    list(GET addr2line 0 CMAKE_ADDR2LINE)
  endif()
endif()

# find_c_library(NAME HEADER) defines unblock::NAME, for a library that ships no CMake files.
function(find_c_library name header)
  find_path(${name}_INCLUDE_DIR ${header} REQUIRED)
  find_library(${name}_LIBRARY ${name} REQUIRED)
  add_library(unblock::${name} UNKNOWN IMPORTED)
  set_target_properties(unblock::${name} PROPERTIES
    IMPORTED_LOCATION "${${name}_LIBRARY}"
    INTERFACE_INCLUDE_DIRECTORIES "${${name}_INCLUDE_DIR}")
endfunction()

# leave_out(WHAT LIBRARY) reports a part whose library is missing. In CI, nothing may be.
set(UNBLOCK_MAY_LACK "*" CACHE STRING "The optional libraries that may be missing; * for all")
function(leave_out what library)
  if(NOT UNBLOCK_MAY_LACK STREQUAL "*" AND NOT library IN_LIST UNBLOCK_MAY_LACK)
    message(FATAL_ERROR "${library} is not installed, and ${what} needs it")
  endif()
  message(STATUS "Left out ${what}, since ${library} is not installed")
  get_filename_component(part "${CMAKE_CURRENT_SOURCE_DIR}" NAME)
  file(APPEND "${CMAKE_BINARY_DIR}/left_out.txt" "${part} ${what}, since ${library} is not installed\n")
endfunction()
file(WRITE "${CMAKE_BINARY_DIR}/left_out.txt" "") # ./workshop reads it.

find_package(Threads REQUIRED)
find_package(Boost 1.74 REQUIRED CONFIG)
find_package(fmt REQUIRED)
find_package(LibXml2 REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(uriparser REQUIRED CONFIG)
find_package(ZLIB REQUIRED)
find_c_library(jansson jansson.h)

if(APPLE)
  # Homebrew's headers share one folder, as Linux's do, but Apple's compiler does not look there.
  include_directories(SYSTEM "${jansson_INCLUDE_DIR}")
  # Homebrew keeps libpq and ICU out of that folder ("keg-only").
  list(APPEND CMAKE_PREFIX_PATH "${jansson_INCLUDE_DIR}/../opt/libpq"
    "${jansson_INCLUDE_DIR}/../opt/icu4c")
endif()
find_package(ICU QUIET REQUIRED COMPONENTS uc)

# Asio 1.74 would use std::result_of, which libc++ has dropped.
if(Boost_VERSION VERSION_LESS 1.81 AND CMAKE_CXX_COMPILER_ID MATCHES Clang)
  target_compile_definitions(Boost::headers INTERFACE BOOST_ASIO_HAS_STD_INVOKE_RESULT)
endif()

# CMake 4.3 gave the target this name, and warns about the old one.
if(NOT TARGET SQLite3::SQLite3)
  add_library(SQLite3::SQLite3 ALIAS SQLite::SQLite3)
endif()
