# All of the program but main(), so that the tests can open the real window.
add_library(trainscope_app STATIC)
trainscope_add_folders(trainscope_app language window cli)
trainscope_add_translations(trainscope_app)
target_link_libraries(trainscope_app PUBLIC trainscope_widgets)
if(LINUX)
    find_package(Qt6 6.4 REQUIRED COMPONENTS DBus)
    target_link_libraries(trainscope_app PRIVATE Qt6::DBus)
endif()
target_precompile_headers(trainscope_app PRIVATE ${TRAINSCOPE_WIDGETS_HEADERS})

add_library(trainscope_main OBJECT main.cpp)
target_compile_definitions(trainscope_main PRIVATE TRAINSCOPE_VERSION="${PROJECT_VERSION}")
target_link_libraries(trainscope_main PUBLIC trainscope_app)

function(add_program name)
    add_executable(${name} ${ARGN} $<TARGET_OBJECTS:trainscope_main>)
    target_link_libraries(${name} PRIVATE trainscope_app)
    trainscope_describe_program(${name})
endfunction()

add_program(trainscope MACOSX_BUNDLE)
if(WIN32)
    # A Windows program either has a console or has none, so the same code is linked twice.
    add_program(trainscope-window WIN32)
elseif(LINUX)
    add_program(trainscope-portable EXCLUDE_FROM_ALL portable/Arc4Random.cpp)
    set_target_properties(trainscope-portable PROPERTIES PORTABLE ON)
endif()
