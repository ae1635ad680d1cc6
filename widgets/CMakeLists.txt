add_library(trainscope_widgets STATIC)
trainscope_add_folders(trainscope_widgets
    theme common connection charts log media devices transfers checkpoints jobs export compare runs away hosts help)
trainscope_add_resources(trainscope_widgets "icons/*.svg" "*.qss" "report/*")
file(GLOB manual CONFIGURE_DEPENDS ../docs/*.md ../docs/*.png ../docs/guide/*.png)
qt_add_resources(trainscope_widgets manual PREFIX / BASE "${PROJECT_SOURCE_DIR}" FILES ${manual})
target_link_libraries(trainscope_widgets
    PUBLIC trainscope_core Qt6::Widgets
    PRIVATE Qt6::Charts Qt6::Svg qt6keychain
)
target_precompile_headers(trainscope_widgets PRIVATE ${TRAINSCOPE_WIDGETS_HEADERS})
