set(id org.trainscope.Trainscope)
set(data "${CMAKE_INSTALL_DATADIR}")

install(TARGETS trainscope)
install(FILES linux/${id}.desktop DESTINATION "${data}/applications")
install(FILES linux/${id}.metainfo.xml DESTINATION "${data}/metainfo")
install(FILES "${PROJECT_SOURCE_DIR}/resources/icons/trainscope.svg"
    DESTINATION "${data}/icons/hicolor/scalable/apps" RENAME ${id}.svg)
install(FILES linux/trainscope.bash DESTINATION "${data}/bash-completion/completions" RENAME trainscope)
install(FILES linux/trainscope.fish DESTINATION "${data}/fish/vendor_completions.d")
install(FILES linux/trainscope.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")

# The unit names the program by its whole path, which is known only when it is installed.
install(CODE "
    set(program \"\${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_BINDIR}/trainscope\")
    configure_file(\"${CMAKE_CURRENT_LIST_DIR}/trainscope-watch.service.in\"
        \"${CMAKE_CURRENT_BINARY_DIR}/trainscope-watch.service\" @ONLY)")
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/trainscope-watch.service" DESTINATION "${data}/systemd/user")

# A Qt that is not the system's must be found by the installed program too.
get_target_property(library Qt6::Core LOCATION)
cmake_path(GET library PARENT_PATH folder)
if(NOT folder IN_LIST CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES)
    set_property(TARGET trainscope APPEND PROPERTY INSTALL_RPATH "${folder}")
endif()
