set(CMAKE_INSTALL_DOCDIR manual)
install(TARGETS trainscope trainscope-window DESTINATION .)
install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" DESTINATION licences RENAME trainscope.txt)
