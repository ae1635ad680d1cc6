#include "app/language/Language.h"
#include "tests/support/TestWindow.h"
#include "tests/support/Testing.h"

#include <QAction>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QJsonDocument>
#include <QLineEdit>
#include <QPushButton>
#include <QTabBar>

namespace trainscope::test {

class LanguageTest : public QObject
{
    Q_OBJECT

    static QString cancelText()
    {
        return QDialogButtonBox(QDialogButtonBox::Cancel).button(QDialogButtonBox::Cancel)->text();
    }

    /// Of every control, in view or not.
    static QStringList captionsIn(const QWidget &window)
    {
        QStringList captions;
        for (const QAction *action : window.findChildren<QAction *>())
            captions += action->text();
        for (const QAbstractButton *button : window.findChildren<QAbstractButton *>())
            captions << button->text() << button->toolTip();
        for (const QLineEdit *field : window.findChildren<QLineEdit *>())
            captions << field->placeholderText() << field->accessibleName();
        for (const QTabBar *bar : window.findChildren<QTabBar *>()) {
            for (int tab = 0; tab < bar->count(); ++tab)
                captions += bar->tabText(tab);
        }
        for (const QHeaderView *header : window.findChildren<QHeaderView *>()) {
            for (int column = 0; column < header->count(); ++column)
                captions += header->model()->headerData(column, header->orientation()).toString();
        }
        captions.removeAll(QString());
        captions.removeDuplicates();
        return captions;
    }

private slots:
    void cleanup() { language::apply(language::English); }

    void theFirstKnownLanguageIsChosen()
    {
        QCOMPARE(language::chooseAmong({"zh-Hans-CN", "en-US"}), language::Chinese);
        QCOMPARE(language::chooseAmong({"de-DE", "zh-TW"}), language::Chinese);
        QCOMPARE(language::chooseAmong({"en-GB", "zh-CN"}), language::English);
        QCOMPARE(language::chooseAmong({"C"}), language::English);
    }

    void switchingKeepsTheRunsAndIsRemembered()
    {
        const QTemporaryDir folder;
        const QString log = writeFile(folder.filePath("a.log"), lossLines(1, 5));
        {
            TestWindow ui(folder.path());
            ui.open(log);
            EVENTUALLY_EQUAL(ui.plotted("Loss"), lossValues(1, 5));
            QVERIFY(ui.trigger(QStringLiteral("简体中文(C)")));
            appendToFile(log, lossLines(6, 9) + "torch.OutOfMemoryError: CUDA out of memory.\n");
            EVENTUALLY_EQUAL(ui.plotted(QStringLiteral("损失")), lossValues(1, 9));
            QCOMPARE(ui.workspace().localMachine().spec().name, QStringLiteral("本机"));
            VERIFY_HAS(cancelText(), QStringLiteral("取消"));
        }
        language::apply(language::English);
        backdate(log, 3600);
        TestWindow ui(folder.path());
        EVENTUALLY(ui.text().contains(QStringLiteral("显存不足。")));
        QVERIFY(ui.trigger("English"));
        EVENTUALLY(ui.text().contains("A device ran out of memory."));
        VERIFY_HAS(cancelText(), "Cancel");
    }

    void noControlStaysEnglish()
    {
        const QTemporaryDir folder;
        TestWindow ui(folder.path());
        QVERIFY(ui.trigger(QStringLiteral("简体中文(C)")));
        EVENTUALLY(ui.trigger(QStringLiteral("试用演示(D)")));
        EVENTUALLY(!ui.plotted(QStringLiteral("损失")).isEmpty());

        QStringList captions = captionsIn(ui.window());
        QVERIFY(captions.size() > 100);
        captions.removeIf([](const QString &text) {
            return std::ranges::none_of(text, [](QChar c) { return c.isLetter(); })
                   || std::ranges::any_of(text, [](QChar c) { return c.script() == QChar::Script_Han; });
        });
        captions.sort();
        QCOMPARE(captions.join(u'|'), "&English|PID|Rank|ssh -p 2222 user@host");
    }

#ifdef Q_OS_UNIX // Windows takes its language from no variable.
    void commandsFollowTheLocaleButTheirDataDoesNot()
    {
        const QTemporaryDir folder;
        const QString log = fixturePath("logs/meters.log");
        writeFile(folder.filePath("step_3.pt"), "\x80\x02}."); // An empty dictionary, pickled.
        backdate(folder.path(), 3600);
        const auto data = [&] {
            QByteArray all;
            for (const QString &format : QStringList{"json", "csv"}) {
                for (const QStringList &command : QList<QStringList>{{"metrics", log, "--batch-size", "8"},
                                                                     {"compare", log, fixturePath("logs/mindyolo.log")},
                                                                     {"checkpoints", folder.path()}})
                    all += runProgram(trainscopePath(), command + QStringList{"--format", format}).output;
            }
            return all;
        };
        const QByteArray english = data();
        VERIFY_HAS(QString::fromUtf8(english), "step_3.pt");

        const ScopedVariable locale("LC_ALL", "zh_CN.UTF-8");
        QCOMPARE(data(), english);
        VERIFY_HAS(runProgram(trainscopePath(), {"metrics"}).errors, QStringLiteral("只接受一个来源"));
        VERIFY_HAS(QString::fromUtf8(runProgram(trainscopePath(), {"--help"}).output), QStringLiteral("显示此帮助"));
    }
#endif
};

TRAINSCOPE_TEST(LanguageTest)

} // namespace trainscope::test

#include "LanguageTest.moc"
