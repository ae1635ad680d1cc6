#include "core/ssh/SavedSessions.h"

#include "core/ssh/PastedLogin.h"
#include "tests/support/TestWindow.h"
#include "tests/support/Testing.h"

#include <QDir>
#include <QFileDialog>
#include <QScopeGuard>

namespace trainscope::test {

class SavedSessionsTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;

    QString winScpFile() const
    {
        const QByteArray text = R"([Configuration\Interface]
HostName=not.a.session
[Sessions\Default%20Settings]
HostName=default.invalid
[Sessions\%EF%BB%BF%E7%A7%9F%E7%94%A8/A%20&%20B]
HostName=gpu.invalid
PortNumber=54000
UserName=root
Password=A35C7659
PublicKeyFile=/keys/my%20key,1.ppk
[Sessions\behind]
HostName=me@node.invalid
Tunnel=1
TunnelHostName=gate.invalid
TunnelUserName=guest
TunnelPortNumber=2200
[Sessions\bucket]
HostName=s3.invalid
FSProtocol=7
[Sessions\odd]
HostName=-oProxyCommand=x
[Sessions\socks]
HostName=far.invalid
ProxyMethod=2
)";
        return writeFile(m_folder.filePath("WinSCP.ini"), QByteArray(text).replace("\n", "\r\n"));
    }

    static QStringList described(const QList<SavedSession> &sessions)
    {
        QStringList lines;
        for (const SavedSession &session : sessions)
            lines += session.name + ": " + session.command.value_or(QStringLiteral("refused"));
        return lines;
    }

private slots:
    void winScpsSessionsBecomeCommands()
    {
        const QList<SavedSession> sessions = SavedSession::inWinScpFile(winScpFile()).value_or(QList<SavedSession>());
        QCOMPARE(
            described(sessions),
            QStringList({QStringLiteral("租用/A & B: ssh -p 54000 -i '/keys/my key,1.ppk' root@gpu.invalid"),
                         "behind: ssh -J guest@gate.invalid:2200 me@node.invalid", "odd: refused", "socks: refused"}));
        QCOMPARE(PastedLogin::parse(*sessions.front().command)->address.target.label(), "root@gpu.invalid:54000");
        VERIFY_HAS(errorText(SavedSession::inWinScpFile(writeFile(m_folder.filePath("other.ini"), "a=1"))),
                   "holds no SSH session");
    }

    void puttysSessionsAreFound()
    {
        const QString folder = QDir::homePath() + "/.putty";
        const auto cleanUp = qScopeGuard([&folder] { QDir(folder).removeRecursively(); });
        writeFile(folder + "/sessions/lab%20box", "HostName=lab.invalid\nProtocol=ssh\nPortNumber=22\nUserName=li\n"
                                                  "ProxyMethod=6\nProxyHost=gate.invalid\nProxyPort=22\n");
        writeFile(folder + "/sessions/switch", "HostName=switch.invalid\nProtocol=telnet\n");
        QVERIFY(described(SavedSession::all()).contains("lab box: ssh -J gate.invalid li@lab.invalid"));
        QVERIFY(described(SavedSession::all()).filter("switch").isEmpty());
    }

    void aProxyIsNeverLeftOut()
    {
        TestWindow ui(m_folder.filePath("profile"));
        QVERIFY(ui.trigger(QStringLiteral("Import WinSCP Sessions…")));
        QVERIFY(ui.saveAs(winScpFile()) && ui.click("socks"));
        VERIFY_HAS(ui.text(), "goes through a proxy");
        QCOMPARE(ui.workspace().machines().size(), 1);
    }
};

TRAINSCOPE_TEST(SavedSessionsTest)

} // namespace trainscope::test

#include "SavedSessionsTest.moc"
