#include "tests/support/Browser.h"
#include "tests/support/TestWindow.h"
#include "tests/support/Testing.h"

namespace trainscope::test {

/// Reports, as a real browser shows them.
class ReportTest : public QObject
{
    Q_OBJECT

    static inline const QString Token = QStringLiteral("hf_abcdefghijklmnopqrstuvwxyzABCDEFGH");
    static inline const QString Markup = QStringLiteral("</script><img src=x onerror=document.title='ran'>%1&amp;");

    std::optional<Browser> m_browser;
    std::optional<QTemporaryDir> m_folder;

    QString path(const QString &name) const { return m_folder->filePath(name); }
    QString textOf(const QString &selector)
    {
        return m_browser->evaluate("document.querySelector('" + selector + "').innerText").toString();
    }

private slots:
    void initTestCase() { m_browser.emplace(); }
    void cleanupTestCase() { m_browser.reset(); }

    void init()
    {
        m_folder.emplace();
        for (int i = 0; i < 3; ++i) {
            const QString folder = path(QStringLiteral("cats/runs/version_%1").arg(i));
            writeFile(folder + "/config.yaml", QStringLiteral("lr: 0.%1\nseed: %2\nepochs: 7\nhub_token: %3%2\n")
                                                   .arg(1 + i / 2)
                                                   .arg(i)
                                                   .arg(Token)
                                                   .toUtf8());
            QByteArray log =
                QStringLiteral("step 100 loss 8 val_loss 9\nstep 200 loss %1 val_loss 7\n").arg(i + 1).toUtf8();
            if (i == 2) {
                log +=
                    "Traceback (most recent call last):\n  File \"t.py\", line 1, in <module>\nValueError: <b>bad</b> "
                    + Token.toUtf8() + '\n';
            }
            backdate(writeFile(folder + "/train.log", log), 3600);
        }
    }

    void theCommandWritesAPageThatWorksOffline()
    {
        const ProgramResult result =
            runProgram(trainscopePath(), {"report", path("cats/runs"), "--y", "val_loss - loss", "-o", path("r.html")});
        QCOMPARE(result.status, 0);
        QVERIFY(!readFile(path("r.html")).contains(Token.toUtf8()));

        m_browser->open(path("r.html"));
        QCOMPARE(textOf("h1"), "cats");
        VERIFY_HAS(textOf("#runs"), "Best of 3: seed=0");
        VERIFY_HAS(textOf("#settings"), QStringLiteral("lr\t0.1 ×2, 0.2 ×1"));
        QVERIFY(!textOf("#settings").contains("epochs"));
        VERIFY_HAS(textOf("#failures"), "ValueError: <b>bad</b> ***");
        QCOMPARE(m_browser->evaluate("document.querySelectorAll('figure polyline').length").toInt(), 9);

        // The line is smoothed, and the values are those that were logged.
        m_browser->pointAt("figure:nth-child(2) > svg", 0.95, 0.5);
        VERIFY_HAS(textOf("figure:nth-child(2) .tip"), "step 200");
        VERIFY_HAS(textOf("figure:nth-child(2) .tip"), QStringLiteral("seed=1 · train\n2"));
        m_browser->pointAt("figure > svg", 0.95, 0.5);
        VERIFY_HAS(textOf("figure .tip"), "seed=2\n4");
        QCOMPARE(m_browser->evaluate("performance.getEntriesByType('resource').length").toInt(-1), 0);
        QCOMPARE(m_browser->complaints(), QStringList());
    }

    void theWindowsReportKeepsTextAsText()
    {
        TestWindow ui(m_folder->path());
        ui.open(path("cats/runs"));
        EVENTUALLY(ui.workspace().runs().size() == 3 && std::ranges::all_of(ui.workspace().runs(), &Run::isSettled));
        Run &last = *ui.workspace().runs().back();
        last.edit([](RunSpec &spec) {
            spec.rename(Markup);
            spec.notes = Markup + "\nlog in with " + Token;
        });
        Project &project = ui.workspace().projects().rename(ui.workspace().projectOf(last), Markup);
        project.edit([](ProjectSpec &spec) { spec.charts.put({"c", Markup, {"val_loss - loss"}}); });
        QVERIFY(ui.choose("Group by lr") && ui.trigger(QStringLiteral("Save Report…")) && ui.saveAs(path("r.html")));
        QVERIFY(!readFile(path("r.html")).contains(Token.toUtf8()));

        m_browser->open(path("r.html"));
        QCOMPARE(m_browser->evaluate("document.title").toString(), Markup);
        QCOMPARE(m_browser->evaluate("document.images.length").toInt(-1), 0);
        VERIFY_HAS(textOf("#notes"), Markup + "\nlog in with ***");
        VERIFY_HAS(textOf("#groups"), QStringLiteral("1.50 ± 0.71"));
        QCOMPARE(textOf("figure:nth-child(2) h3"), Markup);
        m_browser->pointAt("figure:nth-child(2) > svg", 0.95, 0.5);
        VERIFY_HAS(textOf("figure:nth-child(2) .tip"), QStringLiteral("lr=0.1 (2 runs)\n5.5 ± 0.7071"));
        VERIFY_HAS(textOf("figure:nth-child(2) .tip"), Markup + "\n4");
        QCOMPARE(m_browser->complaints(), QStringList());
    }

    void wrongUseSaysWhatToDo()
    {
        const auto errors = [this](const QStringList &options) {
            return runProgram(trainscopePath(), QStringList{"report", path("cats/runs")} + options).errors;
        };
        VERIFY_HAS(errors({}), "Add -o report.html");
        VERIFY_HAS(errors({"-o", path("cats/runs/version_0/train.log")}), "End the name in .html");
        VERIFY_HAS(errors({"-o", path("none/r.html")}), "does not exist");
        VERIFY_HAS(errors({"-o", path("r.html"), "--y", "bleu"}), "There is no series \"bleu\"");
    }
};

TRAINSCOPE_TEST(ReportTest)

} // namespace trainscope::test

#include "ReportTest.moc"
