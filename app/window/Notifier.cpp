#include "app/window/Notifier.h"

#include "core/workspace/Workspace.h"

#include <QApplication>
#include <QMenu>

namespace trainscope {

Notifier::Notifier(Workspace &workspace, QWidget *window)
    : QObject(window)
    , m_window(window)
    , m_toggle(new QAction(tr("Desktop N&otifications"), this))
    , m_tray(window->windowIcon())
{
    m_toggle->setCheckable(true);
    m_toggle->setChecked(workspace.view().flag("notifications", true));
    auto *menu = new QMenu(window);
    menu->addAction(tr("Show Trainscope"), this, &Notifier::raiseWindow);
    menu->addAction(m_toggle);
    menu->addAction(tr("Quit Trainscope"), window, &QWidget::close);
    m_tray.setContextMenu(menu);
    m_tray.setToolTip(tr("Trainscope"));
    m_tray.setVisible(QSystemTrayIcon::isSystemTrayAvailable());

    connect(m_toggle, &QAction::toggled, this,
            [&workspace](bool on) { workspace.view().setFlag("notifications", on); });
    connect(&m_tray, &QSystemTrayIcon::activated, this, [this](QSystemTrayIcon::ActivationReason reason) {
        if (reason != QSystemTrayIcon::Context)
            raiseWindow();
    });
    connect(&m_tray, &QSystemTrayIcon::messageClicked, this, [this] {
        if (m_subject)
            emit runRequested(m_subject);
        raiseWindow();
    });
}

void Notifier::tell(const QString &title, const QString &text, Run *run)
{
    if (!m_toggle->isChecked())
        return;
    m_subject = run;
    QApplication::alert(m_window);
    // Some desktops render a notification's text as markup.
    if (m_tray.isVisible() && QSystemTrayIcon::supportsMessages())
        m_tray.showMessage(title, QString(text).replace(u'<', u'‹'), m_tray.icon());
    else
        emit undelivered(title, text);
}

void Notifier::raiseWindow()
{
    m_window->setWindowState(m_window->windowState() & ~Qt::WindowMinimized);
    m_window->raise();
    m_window->activateWindow();
}

} // namespace trainscope
