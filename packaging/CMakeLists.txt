# What `cmake --install` puts in place, and the Debian package that CPack makes of it.
install(TARGETS trainscope)
install(FILES "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/README.zh-CN.md" TYPE DOC)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs" TYPE DOC)

if(UNIX AND NOT APPLE)
    include(linux/Install.cmake)
    include(debian/Package.cmake)
endif()
