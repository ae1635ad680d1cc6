#include "app/window/Desktop.h"

#include "app/language/Language.h"
#include "app/window/SettingsMenu.h"
#include "widgets/theme/Theme.h"

namespace trainscope {

Desktop::Desktop(const Workspace::Options &options, SecretStore &secrets, QString sshConfigFile,
                 const Watchman::Options &watching)
    : m_sshConfigFile(std::move(sshConfigFile))
    , m_language(language::apply(language::System))
    , m_dialogs(secrets)
    , m_workspace(completed(options, secrets), m_dialogs)
    , m_watchman(m_workspace, secrets, watching)
{
    SettingsMenu::applySavedTheme(m_workspace);
    openWindow();
}

Workspace::Options Desktop::completed(Workspace::Options options, SecretStore &secrets)
{
    options.secrets = &secrets;
    options.preview = [this](const WorkspaceFile &file) {
        m_language = language::apply(file.view.value(SettingsMenu::LanguageKey));
    };
    return options;
}

void Desktop::openWindow()
{
    if (m_language == language::Chinese)
        theme::preferChineseGlyphs();
    m_window = std::make_unique<MainWindow>(m_workspace, m_watchman, m_sshConfigFile);
    m_dialogs.attach(m_workspace, m_window.get());
    QObject::connect(&m_dialogs, &LoginDialogs::warned, m_window.get(), &MainWindow::showNotice);
    QObject::connect(
        m_window.get(), &MainWindow::languageChosen, &m_workspace, [this] { changeLanguage(); }, Qt::QueuedConnection);
    m_window->show();
}

void Desktop::changeLanguage()
{
    const QString chosen = language::apply(m_workspace.view().text(SettingsMenu::LanguageKey));
    if (std::exchange(m_language, chosen) == chosen)
        return;
    m_window->saveView();
    m_window.reset();
    m_workspace.localMachine().rename(Workspace::tr("This computer"));
    openWindow();
}

} // namespace trainscope
