# What `cmake --install` puts in place, and the Debian package that CPack makes of it.
if(WIN32)
    include(windows/Install.cmake)
elseif(APPLE)
    include(macos/Install.cmake)
else()
    include(linux/Install.cmake)
    include(debian/Package.cmake)
endif()

install(FILES "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/README.zh-CN.md" TYPE DOC)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs" TYPE DOC)
