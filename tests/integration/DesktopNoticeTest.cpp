#include "tests/support/TestWindow.h"
#include "tests/support/Testing.h"

#include <QDBusConnection>
#include <QProcess>

namespace trainscope::test {

/// Stands in for the desktop's notification service.
class Notifications : public QObject
{
    Q_OBJECT
    Q_CLASSINFO("D-Bus Interface", "org.freedesktop.Notifications")

public:
    QStringList shown;

public slots:
    // NOLINTNEXTLINE(readability-identifier-naming): the specification names it.
    uint Notify(const QString &, uint, const QString &, const QString &title, const QString &text, const QStringList &,
                const QVariantMap &, int)
    {
        shown += title + ": " + text;
        return uint(shown.size());
    }

signals:
    void ActionInvoked(uint id, const QString &action); // NOLINT(readability-identifier-naming)
};

/// Over a real bus of its own, and with no tray.
class DesktopNoticeTest : public QObject
{
    Q_OBJECT

private slots:
    void anAlertGoesToTheDesktopsService()
    {
        const QTemporaryDir folder;
        const QString address = "unix:path=" + folder.filePath("bus");
        const QByteArray config = "<busconfig><listen>" + address.toUtf8() + R"(</listen><policy context="default">
            <allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>)";
        QProcess daemon;
        daemon.start("dbus-daemon", {"--config-file", writeFile(folder.filePath("bus.conf"), config)});
        EVENTUALLY(QFile::exists(folder.filePath("bus")));
        const ScopedVariable variable("DBUS_SESSION_BUS_ADDRESS", address);
        Notifications desktop;
        QDBusConnection bus = QDBusConnection::connectToBus(address, "desktop");
        QVERIFY(bus.registerObject("/org/freedesktop/Notifications", &desktop, QDBusConnection::ExportAllContents));
        QVERIFY(bus.registerService("org.freedesktop.Notifications"));

        TestWindow ui(folder.filePath("profile"));
        const Run &run = ui.open(writeFile(folder.filePath("a.log"), lossLines(1, 5)));
        ui.open(writeFile(folder.filePath("b.log"), lossLines(1, 5)));
        EVENTUALLY(readFile(ui.workspace().store().localFile("away.yaml")).contains(run.spec().id.toUtf8()));
        appendToFile(run.spec().path, "Training completed.\n");
        EVENTUALLY_EQUAL(desktop.shown, QStringList{"a has finished: "});
        QVERIFY(!ui.text().contains("a has finished"));
        EVENTUALLY((emit desktop.ActionInvoked(1, "default"), ui.window().windowTitle().startsWith("a ")));
        daemon.terminate();
        daemon.waitForFinished();
    }
};

TRAINSCOPE_TEST(DesktopNoticeTest)

} // namespace trainscope::test

#include "DesktopNoticeTest.moc"
