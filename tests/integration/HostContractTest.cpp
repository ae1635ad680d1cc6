#include "core/base/HostText.h"
#include "core/host/FileWatch.h"
#include "core/host/LocalHost.h"
#include "core/host/ShellWords.h"
#include "tests/support/ScriptedPrompter.h"
#include "tests/support/SshServer.h"
#include "tests/support/Testing.h"

#include <QRandomGenerator>

#include <unistd.h>

namespace trainscope::test {

/// What every Host must do, run against this computer and against several kinds of server, with both clients.
class HostContractTest : public QObject
{
    Q_OBJECT

    ScriptedPrompter m_prompter;
    std::unique_ptr<SshServer> m_server;
    std::unique_ptr<Host> m_host;
    QString m_folder;

    Result<QByteArray> read(const QString &path, ByteRange range)
    {
        return await<QByteArray>([&](auto reply) { m_host->read(path, range, reply); });
    }

    Result<Listing> list(const QString &path)
    {
        return await<Listing>([&](auto reply) { m_host->list(path, reply); });
    }

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("kind");
        for (const QString &kind : QStringList{"local", "sh", "fish", "tcsh", "busybox", "bsd", "dropbear", "terminal",
                                               "openssh", "openssh terminal"})
            QTest::newRow(qPrintable(kind)) << kind;
    }

    void init()
    {
        QFETCH_GLOBAL(QString, kind);
        m_server = std::make_unique<SshServer>(
            SshServer::Options{.shell = kind == "fish" || kind == "tcsh" ? kind : QString(),
                               .busyBox = kind == "busybox",
                               .scripts = kind == "bsd" ? bsdScripts() : QMap<QString, QByteArray>(),
                               .isTerminalOnly = kind.endsWith("terminal"),
                               .isDropbear = kind == "dropbear"});
        SshTarget target = m_server->target();
        target.client = kind.startsWith("openssh") ? SshTarget::Client::OpenSsh : SshTarget::Client::BuiltIn;
        m_folder = m_server->path("files");
        QDir().mkpath(m_folder);
        for (const QString &script : QStringList{".ssh/rc", ".cshrc", ".config/fish/config.fish"})
            writeFile(m_server->home() + u'/' + script, "echo Welcome to the cluster\n");
        if (kind == "local")
            m_host = std::make_unique<LocalHost>();
        else
            m_host = std::make_unique<SshHost>(target, m_prompter, QuickTiming);
        m_host->open();
        EVENTUALLY(m_host->isLive());
    }

    void cleanup()
    {
        m_host.reset();
        m_server.reset();
    }

    void readsExactBytes()
    {
        QByteArray bytes(3 << 20, '\0');
        QRandomGenerator(7).fillRange(reinterpret_cast<quint32 *>(bytes.data()), bytes.size() / 4);
        const QString path = writeFile(m_folder + "/data", bytes);
        QCOMPARE(read(path, {0, bytes.size()}), bytes);
        QCOMPARE(read(path, {70'001, 200'003}), bytes.mid(70'001, 200'003));
        QCOMPARE(read(path, {bytes.size() - 5, 100}), bytes.right(5));
        QCOMPARE(read(path, {bytes.size() + 5, 100}), QByteArray());

        constexpr qint64 far = (qint64(5) << 30) + 3;
        QVERIFY(QFile::resize(path, far));
        appendToFile(path, "beyond 4 GiB");
        QCOMPARE(read(path, {far, 100}), QByteArray("beyond 4 GiB"));
    }

    void namesStayNames()
    {
        QStringList names = {"a b.log",
                             "it's \"x\"",
                             "$(touch hacked)",
                             "`id`",
                             "-rf",
                             "*",
                             "line\nbreak",
                             ".hidden",
                             "%1 %n",
                             "back\\slash",
                             QStringLiteral("训练日志.txt")};
        QStringList paths;
        for (const QString &name : std::as_const(names))
            paths += writeFile(m_folder + u'/' + name, name.toUtf8());
        paths.insert(2, m_folder + "/absent");

        const Result<FileInfos> infos = await<FileInfos>([&](auto reply) { m_host->stat(paths, reply); });
        QCOMPARE(std::ssize(*infos), paths.size());
        for (qsizetype i = 0; i < paths.size(); ++i) {
            QCOMPARE((*infos)[i].has_value(), i != 2);
            if (i == 2)
                continue;
            QCOMPARE((*infos)[i]->size, QFileInfo(paths[i]).size());
            QCOMPARE((*infos)[i]->modified, QFileInfo(paths[i]).lastModified().toSecsSinceEpoch());
            QCOMPARE(read(paths[i], {0, 100}), readFile(paths[i]));
        }

        const Result<Listing> listing = list(m_folder + "/../files/");
        QCOMPARE(listing->path, m_folder);
        QStringList listed;
        for (const FileInfo &entry : listing->entries)
            listed += entry.name;
        listed.sort();
        names.sort();
        QCOMPARE(listed, names);
        QVERIFY(!QFile::exists(m_server->home() + "/hacked"));
    }

    void aNameInGbkIsReadableAndCanBeOpened()
    {
        const QString make = R"(n=$(printf '\312\265\321\351'); mkdir "$1/$n" && echo text >"$1/$n/log")";
        QCOMPARE(runProgram("sh", {"-c", make, "sh", m_folder}).status, 0);
        const auto tidy = qScopeGuard([this] { runProgram("rm", {"-r", m_folder}); });

        const Listing top = *list(m_folder);
        QCOMPARE(top.entries.size(), 1);
        QCOMPARE(withoutByteMarks(top.entries[0].name), QStringLiteral("实验"));
        const QString folder = m_folder + u'/' + top.entries[0].name;
        QCOMPARE(list(folder)->path, folder);
        QCOMPARE(read(folder + "/log", {0, 9}), QByteArray("text\n"));
        const FileInfos infos = *await<FileInfos>([&](auto reply) { m_host->stat({folder + "/log"}, reply); });
        QCOMPARE(infos[0].value_or(FileInfo()).size, 5);
        const QString script = "cat " + shellPath(folder + "/log");
        QCOMPARE(await<CommandOutput>([&](auto reply) { m_host->run(script, reply); })->output, "text\n");
    }

    void moreNamesThanFitOnACommandLineAreAllSeen()
    {
        constexpr int count = 9'500;
        QStringList paths;
        for (int i = 0; i < count; ++i)
            paths += writeFile(m_folder + u'/' + QString::number(i).rightJustified(240, u'x'), "1");
        const FileInfos infos = *await<FileInfos>([&](auto reply) { m_host->stat(paths, reply); });
        QCOMPARE(std::ranges::count_if(infos, [](const auto &info) { return info.has_value(); }), count);
        QCOMPARE(list(m_folder)->entries.size(), count);
    }

    void callsThatComeTogetherKeepTheirOwnAnswers()
    {
        // A log may hold what `head` prints between files.
        const QStringList names = {"a b", "it's", "*", "-n", "line\nbreak", "empty", "large"};
        const auto contentOf = [this](const QString &name) {
            const QByteArray text =
                "\n==> /dev/null <==\n\n==> " + m_folder.toUtf8() + "/it's/log <==\n" + name.toUtf8();
            return name == "empty" ? QByteArray() : name == "large" ? text.repeated(5000) : text;
        };
        for (const QString &name : names)
            writeFile(m_folder + u'/' + name + "/log", contentOf(name));
        for (int i = 0; i < 300; ++i)
            writeFile(m_folder + "/large/" + QString::number(i), "x");

        for (const QStringList &asked : {names, names + QStringList{"absent"}}) {
            for (const qint64 length : {1000, 400'000}) {
                QObject context;
                QMap<QString, Result<QByteArray>> reads;
                QMap<QString, Result<Listing>> listings;
                for (const QString &name : asked) {
                    const QString folder = m_folder + u'/' + name;
                    m_host->read(folder + "/log", {0, length},
                                 {&context, [&, name](auto bytes) { reads[name] = bytes; }});
                    m_host->list(folder, {&context, [&, name](auto listing) { listings[name] = listing; }});
                }
                EVENTUALLY(reads.size() == asked.size() && listings.size() == asked.size());
                for (const QString &name : names) {
                    QCOMPARE(reads[name], contentOf(name).left(length));
                    QCOMPARE(listings[name]->path, m_folder + u'/' + name);
                    QCOMPARE(listings[name]->entries.size(), name == "large" ? 301 : 1);
                }
                QCOMPARE(listings["*"]->entries.front().name, "log");
                if (asked.contains("absent")) {
                    QCOMPARE(reads["absent"].error().kind, Error::Kind::NotFound);
                    QCOMPARE(listings["absent"].error().kind, Error::Kind::NotFound);
                }
            }
        }
    }

    void aWatchTellsOfGrowth()
    {
        const QByteArray start = randomBytes(3000, 1);
        const QString odd = writeFile(m_folder + "/it's $(touch hacked) *.log", start);
        const QString plain = writeFile(m_folder + "/z.log", "a");
        const QStringList processes = m_server->sessionProcesses();
        std::unique_ptr<FileWatch> watch = m_host->watchFiles();
        QHash<QString, FileNews> news;
        connect(watch.get(), &FileWatch::changed, this, [&news](const FileNews &each) { news[each.path] = each; });
        watch->setFiles({{m_folder + "/absent", 0}, {odd, start.size()}, {plain, 1}});
        watch->setInterval(std::chrono::milliseconds(20));

        const QByteArray more = randomBytes(500, 2);
        appendToFile(odd, more);
        appendToFile(plain, "b");
        EVENTUALLY(news[odd].file.size == 3500 && news[plain].file.size == 2);
        if (watch->bringsBytes()) {
            QCOMPARE(news[odd].offset, 3000 - 1024);
            QCOMPARE(news[odd].bytes, start.right(1024) + more);
            QCOMPARE(news[plain].bytes, "ab");
        }
        QVERIFY(!QFile::exists(m_server->home() + "/hacked"));

        watch.reset();
        EVENTUALLY(m_server->sessionProcesses().size() <= processes.size());
    }

    void tellsFoldersAndLinks()
    {
        QDir(m_folder).mkdir("empty");
        QFile::link(writeFile(m_folder + "/real", "12345"), m_folder + "/link");
        const FileInfos infos = *await<FileInfos>([&](auto reply) {
            m_host->stat({m_folder + "/empty/", m_folder + "/link", m_folder + "/real", "~"}, reply);
        });
        QCOMPARE(infos[0]->type, FileInfo::Type::Folder);
        QCOMPARE(infos[1]->size, 5);
        QCOMPARE(infos[1]->identity, infos[2]->identity);
        QCOMPARE(infos[3]->type, FileInfo::Type::Folder);
        QVERIFY(list(m_folder + "/empty")->entries.empty());
    }

    void explainsFailures()
    {
        QFETCH_GLOBAL(QString, kind);
        QCOMPARE(read(m_folder + "/absent", {0, 1}).error().kind, Error::Kind::NotFound);
        QCOMPARE(list(m_folder + "/absent").error().kind, Error::Kind::NotFound);
        VERIFY_HAS(errorText(list(writeFile(m_folder + "/secret", "x"))), "Not a ");
        if (kind == "local" && getuid() == 0)
            return; // Root may read anything; the servers never run as root.
        QFile::setPermissions(m_folder + "/secret", {});
        VERIFY_HAS(errorText(read(m_folder + "/secret", {0, 1})), "Permission denied");
    }

    void leavesNothingBehind()
    {
        QFETCH_GLOBAL(QString, kind);
        const auto files = [this] { return runProgram("find", {m_server->home(), m_folder}).output; };
        const QString path = writeFile(m_folder + "/log", "text");
        const QByteArray before = files();
        QCOMPARE(read(path, {0, 4}), QByteArray("text"));
        QCOMPARE(m_server->sessionProcesses().contains("sh"), kind != "local");
        m_host.reset();
        EVENTUALLY_EQUAL(m_server->sessionProcesses(), QStringList());
        QCOMPARE(files(), before);
    }
};

TRAINSCOPE_TEST(HostContractTest)

} // namespace trainscope::test

#include "HostContractTest.moc"
