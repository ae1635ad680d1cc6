#pragma once

#include <QPointer>
#include <QString>
#include <QStringList>
#include <QWidget>

class QLabel;
class QTabWidget;
class QToolButton;

namespace trainscope {

class Banner;
class DevicePanel;
class DevicesTab;
class FileBrowser;
class JobsTab;
class Machine;
class Run;
class SwitchOffTab;
class Transfer;
class Watchman;
class Workspace;

/// The selected host: its connection, its jobs, its files, its devices, and whether it may be switched off.
class HostPage : public QWidget
{
    Q_OBJECT

public:
    HostPage(Workspace &workspace, Watchman &watchman, QWidget *parent = nullptr);

    void setMachine(Machine &machine);
    void showFiles();
    void showNextTab();

signals:
    void runOpened(trainscope::Run *run);
    void transferAdded(const trainscope::Transfer &transfer);

protected:
    void showEvent(QShowEvent *) override { refresh(); }

private:
    void refresh();
    void watch(const QStringList &paths, bool areParents);
    void download(const QStringList &paths, bool asTar);
    void upload(const QStringList &paths, const QString &folder);

    Workspace &m_workspace;
    QPointer<Machine> m_machine;
    QLabel *m_name;
    QLabel *m_state;
    QToolButton *m_client;
    Banner *m_banner;
    JobsTab *m_jobs;
    FileBrowser *m_browser;
    DevicePanel *m_panel;
    DevicesTab *m_devices;
    SwitchOffTab *m_switchOff;
    QTabWidget *m_tabs;
};

} // namespace trainscope
