# What ./setup package adds to an installation, and the description of the Debian package.
include(GNUInstallDirs)

install(FILES ../README.md ../CHANGELOG.md TYPE DOC)
install(DIRECTORY ../docs ../examples TYPE DOC PATTERN __pycache__ EXCLUDE)
install(FILES ../LICENSE TYPE DOC RENAME copyright)

# Both packages hold other projects' code, so they carry the notices that ./setup collects.
set(notices ${PROJECT_BINARY_DIR}/third-party-notices.txt)
install(FILES ${notices} TYPE DOC)
install(FILES ${notices} DESTINATION posdb COMPONENT python EXCLUDE_FROM_ALL)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The posdb authors")
set(CPACK_PACKAGE_DESCRIPTION "posdb solves every position of a game and keeps the results in a small file.
This package has the program, the C++ library with its headers, and the manual.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
include(CPack)
