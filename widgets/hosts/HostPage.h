#pragma once

#include <QPointer>
#include <QWidget>

class QLabel;

namespace trainscope {

class Banner;
class DevicePanel;
class DevicesTab;
class FileBrowser;
class Machine;
class Run;
class Workspace;

/// The selected host: its connection, its files and its devices.
class HostPage : public QWidget
{
    Q_OBJECT

public:
    explicit HostPage(Workspace &workspace, QWidget *parent = nullptr);

    void setMachine(Machine &machine);

signals:
    void runOpened(trainscope::Run *run);

private:
    void refresh();
    void watch(const QStringList &paths, bool areParents);

    Workspace &m_workspace;
    QPointer<Machine> m_machine;
    QLabel *m_name;
    QLabel *m_state;
    Banner *m_banner;
    FileBrowser *m_browser;
    DevicePanel *m_panel;
    DevicesTab *m_devices;
};

} // namespace trainscope
