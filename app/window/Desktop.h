#pragma once

#include "app/window/MainWindow.h"
#include "core/away/Watchman.h"
#include "core/workspace/Workspace.h"
#include "widgets/hosts/LoginDialogs.h"

namespace trainscope {

/// The window and the services behind it, built and destroyed in the right order. A change of language replaces the
/// window, while connections and transfers go on.
class Desktop
{
public:
    Desktop(const Workspace::Options &options, SecretStore &secrets, QString sshConfigFile = {},
            const Watchman::Options &watching = {});

    Workspace &workspace() { return m_workspace; }
    Watchman &watchman() { return m_watchman; }
    MainWindow &window() { return *m_window; }

private:
    Workspace::Options completed(Workspace::Options options, SecretStore &secrets);
    void openWindow();
    void changeLanguage();

    QString m_sshConfigFile;
    QString m_language; ///< Applied first, so that the workspace's own errors are in it.
    LoginDialogs m_dialogs;
    Workspace m_workspace;
    Watchman m_watchman;
    std::unique_ptr<MainWindow> m_window;
};

} // namespace trainscope
