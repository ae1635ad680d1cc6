#include "app/window/HelpMenu.h"

#include "core/workspace/Diagnostics.h"
#include "core/workspace/Locations.h"
#include "widgets/help/ManualWindow.h"
#include "widgets/help/ShortcutsDialog.h"

#include <QApplication>
#include <QClipboard>
#include <QMainWindow>
#include <QMessageBox>

namespace trainscope {

HelpMenu::HelpMenu(const Workspace &workspace, QMainWindow *window)
    : QMenu(tr("&Help"), window)
    , m_workspace(workspace)
{
    addAction(tr("&Manual"), Qt::Key_F1, this, &HelpMenu::showManual);
    addAction(tr("&Shortcuts"), Qt::CTRL | Qt::Key_Slash, this,
              [window] { (new ShortcutsDialog(*window->menuBar(), window))->open(); });
    addSeparator();
    addAction(tr("Copy &Diagnostics"), this, &HelpMenu::copyDiagnostics);
    addAction(tr("&About Trainscope"), this, &HelpMenu::showAbout);
}

void HelpMenu::showManual()
{
    auto *manual = parentWidget()->findChild<ManualWindow *>();
    if (!manual)
        manual = new ManualWindow(parentWidget());
    manual->show();
    manual->raise();
    manual->activateWindow();
}

void HelpMenu::copyDiagnostics()
{
    QApplication::clipboard()->setText(diagnosticsOf(m_workspace, locations::logFile()));
    emit noticed(tr("The diagnostics were copied. They name your hosts and paths, so read them before you send them."));
}

void HelpMenu::showAbout()
{
    const QString text = tr("Trainscope %1\n\nA live dashboard for training runs on remote machines.\n"
                            "Free software under the GNU GPL, version 3 or later.");
    auto *box = new QMessageBox(QMessageBox::NoIcon, tr("About Trainscope"),
                                text.arg(QCoreApplication::applicationVersion()), QMessageBox::Close, parentWidget());
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

} // namespace trainscope
