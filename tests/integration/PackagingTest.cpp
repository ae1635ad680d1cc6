#include "tests/support/Testing.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace trainscope::test {

class PackagingTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_prefix;

    QString installed(const QString &name) const { return m_prefix.filePath(name); }

    /// What the shell offers at the end of the line.
    QString completions(const QString &shell, const QString &line) const
    {
        const ScopedVariable path("PATH", installed("bin") + u':' + qEnvironmentVariable("PATH"));
        const QString bash = R"(source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _trainscope trainscope
                                printf '%s\n' "${COMPREPLY[@]}")";
        const QString fish = "source $argv[1]; complete -C $argv[2] | cut -f 1";
        const ProgramResult result =
            shell == "bash"
                ? runProgram("bash", QStringList{"-c", bash, installed("share/bash-completion/completions/trainscope")}
                                         + line.split(u' '))
                : runProgram(
                      unpackedPath("usr/bin/fish"),
                      {"--no-config", "-c", fish, installed("share/fish/vendor_completions.d/trainscope.fish"), line});
        QStringList words = QString::fromUtf8(result.output).split(u'\n', Qt::SkipEmptyParts);
        words.sort();
        return words.join(u' ') + result.errors;
    }

private slots:
    void initTestCase()
    {
        const QString build = QFileInfo(trainscopePath()).absolutePath() + "/..";
        const ProgramResult result = runProgram("cmake", {"--install", build, "--prefix", m_prefix.path()});
        QVERIFY2(result.status == 0, qPrintable(result.errors));
    }

    void theInstalledProgramNeedsNoOtherFile()
    {
        const ScopedVariable locale("LANGUAGE", "zh_CN");
        const ProgramResult result = runProgram(installed("bin/trainscope"), {"metrics", "-"}, "step 1 loss 2.5\n");
        VERIFY_HAS(QString::fromUtf8(result.output), "2.5");
        VERIFY_HAS(QString::fromUtf8(result.output), QStringLiteral("点数"));
    }

    void theDesktopEntryHasItsIcon()
    {
        const QByteArray entry = readFile(installed("share/applications/org.trainscope.Trainscope.desktop"));
        const QString icon = QRegularExpression("Icon=(.*)").match(QString::fromUtf8(entry)).captured(1);
        QVERIFY(readFile(installed("share/icons/hicolor/scalable/apps/" + icon + ".svg")).startsWith("<svg"));
    }

    void theUnitStartsTheInstalledProgram()
    {
        const QString unit = QString::fromUtf8(readFile(installed("share/systemd/user/trainscope-watch.service")));
        VERIFY_HAS(unit, "ExecStart=\"" + installed("bin/trainscope") + "\" watch");
    }

    void theManPageHasEveryCommandAndOption()
    {
        const QString page = QString::fromUtf8(readFile(installed("share/man/man1/trainscope.1"))).replace("\\-", "-");
        const QStringList commands = completions("bash", "trainscope ").split(u' ');
        QCOMPARE(commands.size(), 11);
        for (const QString &command : commands + QStringList{"--demo"}) {
            VERIFY_HAS(page, command);
            for (const QString &option : completions("bash", "trainscope " + command + " -").split(u' '))
                QVERIFY2(page.contains("\\fB" + option + "\\fR"), qPrintable(option));
        }
    }

    void shellsComplete_data()
    {
        QTest::addColumn<QString>("shell");
        QTest::newRow("bash") << "bash";
        QTest::newRow("fish") << "fish";
    }

    void shellsComplete()
    {
        QFETCH(QString, shell);
        const ScopedVariable locale("LANGUAGE", "zh_CN");
        QCOMPARE(completions(shell, "trainscope chec"), "checkpoints");
        QCOMPARE(completions(shell, "trainscope metrics a.log --fo"), "--follow --format");
        QCOMPARE(completions(shell, "trainscope -F config get --ta"), "--tar");
        QCOMPARE(completions(shell, "trainscope jobs --format js"), "json");
    }
};

TRAINSCOPE_TEST(PackagingTest)

} // namespace trainscope::test

#include "PackagingTest.moc"
