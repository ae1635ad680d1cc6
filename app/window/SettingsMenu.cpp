#include "app/window/SettingsMenu.h"

#include "app/language/Language.h"
#include "core/workspace/Workspace.h"
#include "widgets/theme/Theme.h"

#include <QActionGroup>
#include <QApplication>
#include <QStyleHints>

namespace trainscope {

SettingsMenu::SettingsMenu(Workspace &workspace, QWidget *parent)
    : QMenu(tr("&Settings"), parent)
    , m_workspace(workspace)
{
    // Each language goes by its own name, for someone who cannot read the one in use.
    addChoices(tr("&Language (语言)"), LanguageKey,
               {{language::System, tr("Follow the &System")},
                {language::English, QStringLiteral("&English")},
                {language::Chinese, QStringLiteral("简体中文(&C)")}},
               [this] { emit languageChosen(); });

    const auto applyTheme = [&workspace] { applySavedTheme(workspace); };
    addChoices(tr("&Theme"), "theme",
               {{"system", tr("Follow the &System")}, {"light", tr("&Light")}, {"dark", tr("&Dark")}}, applyTheme);
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
    connect(QApplication::styleHints(), &QStyleHints::colorSchemeChanged, this, applyTheme);
#endif
}

void SettingsMenu::addChoices(const QString &title, const QString &key, const QList<Choice> &choices,
                              const std::function<void()> &apply)
{
    QMenu *menu = addMenu(title);
    auto *group = new QActionGroup(menu);
    for (const Choice &choice : choices) {
        QAction *action = menu->addAction(choice.name, this, [this, key, apply, id = choice.id] {
            m_workspace.view().setText(key, id);
            apply();
        });
        action->setCheckable(true);
        group->addAction(action);
        if (&choice == &choices.front() || choice.id == m_workspace.view().text(key))
            action->setChecked(true);
    }
}

void SettingsMenu::applySavedTheme(const Workspace &workspace)
{
    const QString id = workspace.view().text("theme");
    theme::apply(id == "light" ? theme::Mode::Light : id == "dark" ? theme::Mode::Dark : theme::Mode::System);
}

} // namespace trainscope
