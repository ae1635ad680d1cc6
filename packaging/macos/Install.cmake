# This has never been run. `macdeployqt trainscope.app` then copies Qt and the other libraries into the bundle.
set_target_properties(trainscope PROPERTIES
    MACOSX_BUNDLE_BUNDLE_NAME Trainscope
    MACOSX_BUNDLE_GUI_IDENTIFIER org.trainscope.Trainscope
    MACOSX_BUNDLE_BUNDLE_VERSION "${PROJECT_VERSION}"
    MACOSX_BUNDLE_SHORT_VERSION_STRING "${PROJECT_VERSION}")
install(TARGETS trainscope BUNDLE DESTINATION .)
