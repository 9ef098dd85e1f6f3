# The smallest program that needs all that the steps do. `./workshop doctor` builds and runs it.
cmake_minimum_required(VERSION 3.22)
project(probe LANGUAGES CXX)
include(../../../common/cmake/Libraries.cmake)
find_package(GTest REQUIRED)

add_executable(probe probe.cpp)
target_compile_features(probe PRIVATE cxx_std_20)
target_link_libraries(probe PRIVATE Boost::headers fmt::fmt GTest::gmock LibXml2::LibXml2
  OpenSSL::SSL SQLite3::SQLite3 unblock::jansson ICU::uc uriparser::uriparser ZLIB::ZLIB)
