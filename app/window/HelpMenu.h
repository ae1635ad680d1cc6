#pragma once

#include <QMenu>

class QMainWindow;

namespace trainscope {

class Workspace;

class HelpMenu : public QMenu
{
    Q_OBJECT

public:
    HelpMenu(const Workspace &workspace, QMainWindow *window);

signals:
    void noticed(const QString &text);

private:
    void showManual();
    void copyDiagnostics();
    void showAbout();

    const Workspace &m_workspace;
};

} // namespace trainscope
