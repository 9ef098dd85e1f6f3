# `cpack` makes a tarball and a .deb of what `cmake --install` gives: the steps and `unblock`.
set(CPACK_GENERATOR TGZ)
find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
if(DPKG_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()

set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "A news aggregator in six steps, from blocking to a reactor")
set(CPACK_PACKAGE_DESCRIPTION "The programs of the Unblock course. `unblock race` compares them.")
set(CPACK_PACKAGE_CONTACT "The Unblock project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS ca-certificates) # For https; no library's name implies it.
include(CPack)
