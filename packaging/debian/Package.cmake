set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME trainscope)
set(CPACK_PACKAGE_CONTACT "The Trainscope project <maintainers@trainscope.invalid>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "live dashboard for training runs on remote machines")
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_SOURCE_DIR}/build/package")
set(CPACK_STRIP_FILES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION [[
Trainscope shows loss, accuracy, throughput and GPU or NPU memory for jobs
that run over SSH, on Kubernetes or on Slurm. It compares runs, says why one
failed, and downloads checkpoints. Nothing is installed on the host, and the
training code does not change.]])

# The libraries are found by dpkg-shlibdeps. These are loaded at run time, so it cannot see them.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, qt6-translations-l10n")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-noto-cjk, openssh-client, qt6-wayland")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "gnome-keyring, kubernetes-client")

set(CPACK_TRAINSCOPE_DEPS "${TRAINSCOPE_DEPS}")
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/Policy.cmake")
set(CPACK_OUTPUT_CONFIG_FILE "${PROJECT_BINARY_DIR}/CPackConfig.cmake")
include(CPack)
