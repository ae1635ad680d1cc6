#pragma once

#include <QMenu>

namespace trainscope {

class Workspace;

/// Chooses the language and the theme. Both are kept in the workspace.
class SettingsMenu : public QMenu
{
    Q_OBJECT

public:
    static inline const QString LanguageKey = QStringLiteral("language");

    SettingsMenu(Workspace &workspace, QWidget *parent);

    static void applySavedTheme(const Workspace &workspace);

signals:
    void languageChosen();

private:
    struct Choice
    {
        QString id;
        QString name;
    };

    /// The first choice is the usual one.
    void addChoices(const QString &title, const QString &key, const QList<Choice> &choices,
                    const std::function<void()> &apply);

    Workspace &m_workspace;
};

} // namespace trainscope
