#include "core/base/FileNames.h"
#include "core/base/Files.h"
#include "core/transfers/LocalNames.h"
#include "core/transfers/TransferFile.h"
#include "core/transfers/TransferText.h"
#include "tests/support/Testing.h"

namespace trainscope::test {

class FileNamesTest : public QObject
{
    Q_OBJECT

    static constexpr platform::NameRules Windows{true, true};
    static constexpr platform::NameRules Linux{};

private slots:
    void forbiddenNamesAreEscaped_data()
    {
        QTest::addColumn<QString>("saved");
        QTest::newRow("epoch=3-12:30.ckpt") << "epoch=3-12%3A30.ckpt";
        QTest::newRow("..\\a*?\"<>|") << "..%5Ca%2A%3F%22%3C%3E%7C";
        QTest::newRow("CON") << "%43ON";
        QTest::newRow("nul .tar.gz") << "%6Eul .tar.gz";
        QTest::newRow("com1.log") << "%63om1.log";
        QTest::newRow("end.") << "end%2E";
        QTest::newRow("end ") << "end%20";
        QTest::newRow("config.json") << "config.json";
        QTest::newRow("100%") << "100%";
    }

    void forbiddenNamesAreEscaped()
    {
        const QString name = QString::fromUtf8(QTest::currentDataTag());
        QTEST(escapedName(name, Windows), "saved");
        QVERIFY(isAllowedName(escapedName(name, Windows), Windows));
        QVERIFY(isAllowedName(name, Linux));
    }

    void noNameLeadsOutOfItsFolder()
    {
        for (const QString &name : QStringList{{}, ".", "..", "a/b"})
            QVERIFY(!isAllowedName(name, Linux) && !isAllowedName(name, Windows));
    }

    void namesThatWouldBeOneStayApartAndStayTheSame()
    {
        const QTemporaryDir folder;
        const auto choose = [&folder](const QByteArrayList &remote) {
            LocalNames names(Windows);
            QStringList chosen;
            for (const QByteArray &name : remote)
                chosen += names.choose(folder.path(), name);
            return chosen;
        };
        const QByteArrayList remote = {"Model.pt", "model.pt", "a%3Ab", "a:b", QByteArray(250, ':')};
        const QStringList chosen = choose(remote);
        QCOMPARE(chosen[0], "Model.pt");
        QVERIFY(chosen[1].startsWith("model~") && chosen[1].endsWith(".pt"));
        QVERIFY(chosen[2] == "a%3Ab" && chosen[3].startsWith("a%3Ab~") && chosen[4].size() < 255);

        writeFile(folder.filePath(chosen[0]), {});
        writeFile(folder.filePath(chosen[1]), {});
        QCOMPARE(choose(remote), chosen);
        QCOMPARE(choose({"model.pt"}).front(), chosen[1]);
    }

    void twoEncodingsOfANameAreTwoFiles()
    {
        LocalNames names(Linux);
        QCOMPARE(names.choose({}, "\xe6\xa8\xa1\xe5\x9e\x8b\xe6\x9d\x83\xe9\x87\x8d.pt"),
                 QStringLiteral("模型权重.pt"));
        VERIFY_HAS(names.choose({}, "\xc4\xa3\xd0\xcd\xc8\xa8\xd6\xd8.pt"), QStringLiteral("模型权重~"));
    }

    void newNamesAreToldAndRemembered()
    {
        const QTemporaryDir folder;
        const Transfer::Record record{
            .hostId = "h",
            .request = {.sources = {"/job"}, .destination = "C:/saved"},
            .receipt = {.targets = {"C:/saved/job"}, .renamed = {{"/job/a:b", "C:/saved/job/a%3Ab"}}}};
        QCOMPARE(describeRemarks(record.receipt), QStringLiteral("1 renamed: a:b → a%3Ab"));
        QVERIFY(transferFile::save(folder.filePath("queue"), {record}));
        QVERIFY(transferFile::load(folder.filePath("queue")) == QList<Transfer::Record>{record});
    }

    void aDriveIsARoot()
    {
        QVERIFY(isAbsolutePath("C:/runs") && !isAbsolutePath("c:runs"));
        QCOMPARE(parentPath("C:/runs/a.log"), "C:/runs");
        QCOMPARE(parentPath("C:/runs"), "C:/");
        QCOMPARE(parentPath("C:/"), "C:/");
    }
};

TRAINSCOPE_TEST(FileNamesTest)

} // namespace trainscope::test

#include "FileNamesTest.moc"
