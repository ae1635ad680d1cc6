#include "app/window/Notifier.h"

#include "app/window/NotificationService.h"
#include "core/away/Watchman.h"
#include "core/workspace/Workspace.h"
#include "widgets/devices/FreeDevicesBar.h"

#include <QApplication>
#include <QMenu>

namespace trainscope {

Notifier::Notifier(Workspace &workspace, Watchman &watchman, QWidget *window)
    : QObject(window)
    , m_window(window)
    , m_toggle(new QAction(tr("Desktop N&otifications"), this))
    , m_service(new NotificationService(this))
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
    connect(&m_tray, &QSystemTrayIcon::messageClicked, this, &Notifier::openSubject);
    connect(m_service, &NotificationService::clicked, this, &Notifier::openSubject);
    connect(m_service, &NotificationService::unavailable, this, &Notifier::tellWithoutService);

    connect(&watchman, &Watchman::raised, this, [this, &workspace](const QList<Event> &events) {
        const Message message(events);
        const QList<Run *> runs = events.size() == 1 ? workspace.runs() : QList<Run *>();
        const auto run = std::ranges::find(runs, events.front().runId, [](const Run *each) { return each->spec().id; });
        tell(message.title, message.summary, run == runs.end() ? nullptr : *run);
    });
    connect(&workspace, &Workspace::deviceFreed, this,
            [this, &workspace](const Machine *machine, const QString &label) {
                const QString time = QTime::currentTime().toString("hh:mm:ss");
                if (workspace.view().flag(FreeDevicesBar::NotifyKey))
                    tell(tr("%1 on %2 became free at %3.").arg(label, machine->spec().name, time), {});
            });
}

void Notifier::tell(const QString &title, const QString &text, Run *run)
{
    if (!m_toggle->isChecked())
        return;
    m_subject = run;
    QApplication::alert(m_window);
    m_service->show(title, text);
}

void Notifier::tellWithoutService(const QString &title, const QString &text)
{
    if (m_tray.isVisible() && QSystemTrayIcon::supportsMessages())
        m_tray.showMessage(title, NotificationService::withoutMarkup(text), m_tray.icon());
    else
        emit undelivered(title, text);
}

void Notifier::openSubject()
{
    if (m_subject)
        emit runRequested(m_subject);
    raiseWindow();
}

void Notifier::raiseWindow()
{
    m_window->setWindowState(m_window->windowState() & ~Qt::WindowMinimized);
    m_window->raise();
    m_window->activateWindow();
}

} // namespace trainscope
