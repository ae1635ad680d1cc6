#include "core/base/Platform.h"
#include "tests/support/Commands.h"
#include "tests/support/MlflowStores.h"
#include "tests/support/TestWindow.h"
#include "tests/support/Testing.h"

#include <QDir>
#include <QJsonArray>
#include <QtEndian>

#include <windows.h>

namespace trainscope::test {

/// This computer's files and the console program, with no `sh`.
class WindowsFilesTest : public QObject
{
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;

    QString path(const QString &name) const { return m_folder->filePath(name); }
    QString typed(const QString &name) const { return QDir::toNativeSeparators(path(name)); }

    static int subsystemOf(const QString &program)
    {
        const QByteArray image = readFile(QCoreApplication::applicationDirPath() + u'/' + program);
        const auto header = qFromLittleEndian<qint32>(image.constData() + offsetof(IMAGE_DOS_HEADER, e_lfanew));
        return qFromLittleEndian<quint16>(image.constData() + header
                                          + offsetof(IMAGE_NT_HEADERS64, OptionalHeader.Subsystem));
    }

private slots:
    void init() { m_folder.emplace(); }

    void onlyTheCommandsHaveAConsole()
    {
        QCOMPARE(subsystemOf("trainscope.exe"), IMAGE_SUBSYSTEM_WINDOWS_CUI);
        QCOMPARE(subsystemOf("trainscope-window.exe"), IMAGE_SUBSYSTEM_WINDOWS_GUI);
    }

    void pipesCarryBytesUnchanged()
    {
        // In text mode, Ctrl-Z would end the input.
        const QByteArray log =
            "step 1 loss 2.5 \u56f0\u60d1\u5ea6: 7\r\n\x1a\nstep 2 loss 1.5 \u56f0\u60d1\u5ea6: 6\r\n";
        const ProgramResult result = runProgram(trainscopePath(), {"metrics", "-", "--format", "csv"}, log);
        QCOMPARE(result.status, 0);
        VERIFY_HAS(QString::fromUtf8(result.output), QStringLiteral("困惑度"));
        VERIFY_HAS(QString::fromUtf8(result.output), "1.5");
        QVERIFY(!result.output.contains('\r'));
        VERIFY_HAS(runProgram(trainscopePath(), {"metrics", typed(QStringLiteral("没有.log"))}).errors,
                   QStringLiteral("没有.log does not exist"));
    }

    void aGlobMayHaveADriveChineseNamesAndALongPath()
    {
        const QString deep = QStringLiteral("实验 一/") + QString(120, u'a') + u'/' + QString(120, u'b');
        for (const QString &name : {QStringLiteral("基线"), QStringLiteral("lr_0.1")})
            writeFile(path(deep + u'/' + name + "/train.log"), lossLines(1, 5));
        const QStringList names = {"lr_0.1", QStringLiteral("基线")};
        QCOMPARE(runsIn(typed(deep + "/*/train.log")), names);
        QCOMPARE(runsIn(typed(deep + "/*/*.LOG")), names);
        QCOMPARE(runsIn(typed(deep)), names);
        QCOMPARE(runsIn(path(deep + "/*")), names);
    }

    void aLogIsFollowedWhileItIsHeldOpenAndRotated()
    {
        QFile writer(path("train.log"));
        QVERIFY(writer.open(QIODevice::WriteOnly | QIODevice::Unbuffered));
        writer.write(lossLines(1, 10));
        TestWindow ui(path("profile"));
        QVERIFY(ui.enter("Paste your ssh command", u'"' + typed("train.log") + u'"'));
        EVENTUALLY_EQUAL(ui.plotted("Loss"), lossValues(1, 10));
        writer.write(lossLines(11, 20));
        EVENTUALLY_EQUAL(ui.plotted("Loss"), lossValues(1, 20));

        writer.write(lossLines(21, 30));
        QVERIFY(writer.rename(path("train.log.1")));
        writeFile(path("train.log"), lossLines(31, 40));
        EVENTUALLY_EQUAL(ui.plotted("Loss"), lossValues(1, 40));
    }

    void aFileThatIsLockedSaysSo()
    {
        const std::wstring name = writeFile(path("train.log"), lossLines(1, 5)).toStdWString();
        const std::unique_ptr<void, decltype(&CloseHandle)> lock(
            CreateFileW(name.c_str(), GENERIC_WRITE, 0, nullptr, OPEN_EXISTING, 0, nullptr), CloseHandle);
        const ProgramResult result = runProgram(trainscopePath(), {"metrics", typed("train.log")});
        QCOMPARE(result.status, 1);
        VERIFY_HAS(result.errors, "Cannot read");
    }

    void anMlflowDatabaseInUseIsRead()
    {
        MlflowWriter writer(path("mlflow.db"));
        QVERIFY(writer.addRun(1, "a") && writer.addRun(2, "b") && writer.addLosses(1, 1, 5)
                && writer.addLosses(2, 1, 5));
        QCOMPARE(runsIn(typed("mlflow.db")), QStringList({"a", "b"}));
    }

    void aCommandIsAProgramWithItsArguments()
    {
        writeFile(path("train.log"), lossLines(1, 5));
        const QString command = "cmd:cmd /c type " + typed("train.log");
        QCOMPARE(metricsOf(command)["series"], metricsOf(path("train.log"))["series"]);
        VERIFY_HAS(runProgram(trainscopePath(), {"metrics", "cmd:absent logs"}).errors, "\"absent\" is not installed");
    }
};

TRAINSCOPE_TEST(WindowsFilesTest)

} // namespace trainscope::test

#include "WindowsFilesTest.moc"
