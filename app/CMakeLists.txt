# All of the program but main(), so that the tests can open the real window.
add_library(trainscope_app STATIC)
trainscope_add_folders(trainscope_app language window cli)
trainscope_add_translations(trainscope_app)
target_link_libraries(trainscope_app PUBLIC trainscope_widgets)
target_precompile_headers(trainscope_app PRIVATE ${TRAINSCOPE_WIDGETS_HEADERS})

add_executable(trainscope main.cpp)
target_compile_definitions(trainscope PRIVATE TRAINSCOPE_VERSION="${PROJECT_VERSION}")
target_link_libraries(trainscope PRIVATE trainscope_app)
