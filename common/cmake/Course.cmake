# What every build of the course starts with, whether of all of it or of one step.
include_guard(GLOBAL)

get_filename_component(UNBLOCK_ROOT "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)

option(UNBLOCK_WERROR "Treat warnings as errors" OFF)
option(UNBLOCK_LINT "Configure for clang-tidy, and not for building" OFF)
option(BUILD_TESTING "Build the tests" ON)
set(UNBLOCK_SANITIZE "" CACHE STRING "Sanitizers for everything: address,undefined or thread")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# A unity build compiles a target's files as one, and so reads the headers that they share only once.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/bin")

# Optimised, so that times mean something, but with assertions, which Release would drop.
if(NOT CMAKE_BUILD_TYPE)
  add_compile_options(-O2)
endif()
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12\\.")
  add_compile_options(-Wno-restrict) # g++ 12 sees overlaps in plain std::string code (bug 105329).
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  add_compile_options(-Wno-subobject-linkage) # It takes a unity build's sources for headers.
endif()
if(UNBLOCK_WERROR)
  add_compile_options(-Werror)
endif()
set(UNBLOCK_IS_SANITIZED 0)
if(UNBLOCK_SANITIZE)
  set(UNBLOCK_IS_SANITIZED 1)
  add_compile_options(-fsanitize=${UNBLOCK_SANITIZE} -fno-sanitize-recover=all)
  # That check needs a pipe, and so cries wolf in the tests that use up every descriptor.
  add_compile_options(-fno-sanitize=vptr)
  # Testing each pointer for null and for alignment is a third of the time to compile. ASan still
  # reports an access through null, and the exercises' checks turn both tests on again.
  add_compile_options(-fno-sanitize=null,alignment)
  add_link_options(-fsanitize=${UNBLOCK_SANITIZE})
endif()

# optimise_lightly(TARGET) is for code that would take longer to optimise than it ever takes to run.
function(optimise_lightly target)
  if(NOT CMAKE_BUILD_TYPE)
    target_compile_options(${target} PRIVATE -Og)
  endif()
endfunction()

# keep_lines(TARGET...) gives them line tables, from which a trace learns who called a loop.
function(keep_lines)
  string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
  foreach(target ${ARGN})
    if(NOT " ${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${type}}" MATCHES " -g")
      target_compile_options(${target} PRIVATE -g1)
    endif()
    # A tail call leaves no frame. The labs keep theirs: g++ needs them to go from task to task.
    if(PROJECT_NAME MATCHES "^step" OR target MATCHES "^(step|loop)")
      target_compile_options(${target} PRIVATE -fno-optimize-sibling-calls)
    endif()
  endforeach()
endfunction()

include("${CMAKE_CURRENT_LIST_DIR}/Libraries.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Tests.cmake")

add_subdirectory("${UNBLOCK_ROOT}/common" "${CMAKE_BINARY_DIR}/common")
include("${CMAKE_CURRENT_LIST_DIR}/Lessons.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Exercises.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Steps.cmake")
# Last of all, when every target is known.
cmake_language(DEFER CALL include "${UNBLOCK_ROOT}/common/cmake/Precompiled.cmake")
