#pragma once

#include "core/sources/Address.h"
#include "core/ssh/PastedLogin.h"
#include "core/ssh/SavedSessions.h"

#include <QPointer>
#include <QWidget>

class QGridLayout;
class QLabel;
class QLineEdit;
class QPushButton;

namespace trainscope {

class Banner;
class Machine;
class Workspace;

/// The first minute: one field for an ssh command. A host joins the workspace only if it lets the user in, so a typing
/// mistake is corrected right here.
class WelcomePage : public QWidget
{
    Q_OBJECT

public:
    WelcomePage(Workspace &workspace, QString sshConfigFile, QWidget *parent = nullptr);

    /// Null to add a host; otherwise the command gives that machine its new address.
    void prepare(Machine *machine);
    /// Connects the address's place, or one that the user names, and opens its path.
    void askForKeys(const Address &address);
    /// Offers the file's hosts in place of those that were found.
    void importSessions(const QString &winScpFile);

signals:
    /// A Machine that is now live, or a Run.
    void opened(QObject *object);
    void openFileRequested();
    void demoRequested();

private:
    void connectTo(const QString &command, SshTarget::Client client = SshTarget::Client::Automatic);
    void connectToCloud(const Address &address);
    void followConnection();
    void showFailure(const Error &error);
    void cancel();
    void setBusy(bool busy);
    void findKnownHosts();
    void showKnownHosts(const QString &title, const QList<SavedSession> &hosts);
    void connectToSaved(const SavedSession &host);

    Workspace &m_workspace;
    QString m_sshConfigFile;
    QLabel *m_title;
    QLineEdit *m_command;
    QPushButton *m_connect;
    Banner *m_banner;
    QLabel *m_hostsTitle;
    QGridLayout *m_hosts;
    QPointer<Machine> m_readdressed;
    QPointer<Machine> m_connecting;
    PastedLogin m_pasted;
    bool m_isNew = false;
};

} // namespace trainscope
