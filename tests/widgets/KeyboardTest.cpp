#include "tests/support/TestWindow.h"
#include "tests/support/Testing.h"
#include "widgets/charts/ChartCard.h"
#include "widgets/charts/ChartView.h"

#include <QApplication>
#include <QTabBar>
#include <QTableView>

namespace trainscope::test {

class KeyboardTest : public QObject
{
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;
    std::optional<TestWindow> m_ui;

    Run &open(const QString &name, const QByteArray &log)
    {
        return m_ui->open(writeFile(m_folder->filePath(name), log));
    }

    static void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {})
    {
        QTest::keyClick(QApplication::focusWidget(), key, modifiers);
    }

    /// Goes round the window once.
    QList<QWidget *> tabStops()
    {
        m_ui->find<QWidget>("Search runs")->setFocus();
        QList<QWidget *> stops;
        while (!stops.contains(QApplication::focusWidget())) {
            stops += QApplication::focusWidget();
            press(Qt::Key_Tab);
        }
        return stops;
    }

    /// The controls in view that Tab does not reach, and whether it came round.
    QStringList faultsOfTabbing()
    {
        const QList<QWidget *> stops = tabStops();
        QStringList faults = QApplication::focusWidget() == stops.front() ? QStringList() : QStringList{"a trap"};
        for (QWidget *widget : m_ui->window().findChildren<QWidget *>()) {
            const bool isControl = widget->focusPolicy() & Qt::TabFocus && !widget->focusProxy();
            if (isControl && widget->isVisible() && widget->isEnabled() && !stops.contains(widget))
                faults += QLatin1StringView(widget->metaObject()->className()) + u' ' + widget->accessibleName();
        }
        return faults;
    }

    QStringList chartsByTab()
    {
        QStringList names;
        for (const QWidget *stop : tabStops()) {
            if (qobject_cast<const ChartView *>(stop) || stop->accessibleName() == "Log")
                names += stop->accessibleName();
        }
        return names;
    }

    static bool isRinged(const QWidget *widget)
    {
        return std::ranges::any_of(widget->findChildren<QFrame *>(), [](const QFrame *child) {
            return child->isVisible() && child->property("look").toString() == "focus-ring";
        });
    }

private slots:
    void init()
    {
        m_folder.emplace();
        m_ui.emplace(m_folder->path());
        open("a.log", lossLines(1, 5).replace('\n', " lr 0.1\n"));
        EVENTUALLY(m_ui->chart("Loss") && m_ui->chart("Learning rate"));
        QVERIFY(QTest::qWaitForWindowActive(&m_ui->window()));
    }

    void cleanup() { m_ui.reset(); }

    void tabGoesRoundEveryPage_data()
    {
        QTest::addColumn<bool>("isOfHost");
        QTest::addColumn<QString>("tab");
        for (const char *tab : {"Charts", "Compare", "Devices", "Checkpoints", "Config"})
            QTest::addRow("run: %s", tab) << false << tab;
        for (const char *tab : {"Jobs", "Files", "Devices"})
            QTest::addRow("host: %s", tab) << true << tab;
    }

    void tabGoesRoundEveryPage()
    {
        QFETCH(bool, isOfHost);
        QFETCH(QString, tab);
        if (isOfHost)
            m_ui->window().select(&m_ui->workspace().localMachine());
        m_ui->showTab(tab);
        QCOMPARE(faultsOfTabbing(), QStringList());
    }

    void tabReachesTheChartsAsTheyStand()
    {
        QCOMPARE(chartsByTab(), (QStringList{"Loss", "Learning rate", "Log"}));
        m_ui->chart("Learning rate")->parentWidget()->findChild<QAbstractButton *>()->click();
        QCOMPARE(chartsByTab(), (QStringList{"Learning rate", "Loss", "Log"}));
    }

    void aRingShowsWhereTabHasLed()
    {
        ChartView *loss = m_ui->chart("Loss");
        loss->setFocus(Qt::MouseFocusReason);
        QVERIFY(!isRinged(loss));
        press(Qt::Key_Tab);
        press(Qt::Key_Backtab);
        QVERIFY(isRinged(loss));
        press(Qt::Key_Tab);
        QVERIFY(!isRinged(&m_ui->window()));
    }

    void aFocusedChartIsScrolledIntoView()
    {
        open("b.log", lossLines(1, 5).replace('\n', " a_loss 1.5 b_loss 2.5 c_loss 3.5 d_loss 4.5 e_loss 5.5\n"));
        EVENTUALLY(m_ui->chartTitles().size() > 2);
        const QWidget *last = std::ranges::max(m_ui->window().findChildren<ChartCard *>(), {}, &QWidget::y);
        QVERIFY(last->visibleRegion().isEmpty());
        last->findChild<QAbstractButton *>()->setFocus();
        QCOMPARE(last->visibleRegion().boundingRect().height(), last->height());
    }

    void escapeGoesBack()
    {
        m_ui->chart("Loss")->setFocus();
        press(Qt::Key_Backtab);
        press(Qt::Key_Space);
        QCOMPARE(m_ui->chartTitles(), QStringList{"Loss"});
        press(Qt::Key_Escape);
        EVENTUALLY_EQUAL(m_ui->chartTitles(), (QStringList{"Loss", "Learning rate"}));

        press(Qt::Key_N, Qt::ControlModifier);
        VERIFY_HAS(m_ui->text(), "Paste your ssh command");
        press(Qt::Key_Escape);
        QVERIFY(m_ui->window().windowTitle().startsWith("a "));
    }

    void theComparisonsKeysStartAtTheSelectedRun()
    {
        open("worse.log", "step 1 loss 900\nstep 2 loss 800\n");
        m_ui->showTab("Compare");
        auto *names = m_ui->find<QTableView>("Runs compared");
        EVENTUALLY_EQUAL(names->model()->index(1, 0).data().toString(), "worse");
        names->setFocus(Qt::TabFocusReason);
        QCOMPARE(names->currentIndex().data().toString(), "worse");
    }

    void keysReachEveryPage()
    {
        open("b.log", lossLines(1, 5));
        MainWindow &window = m_ui->window();
        QTest::keyClick(&window, Qt::Key_PageUp, Qt::ControlModifier);
        QVERIFY(window.windowTitle().startsWith("a "));
        QTest::keyClick(&window, Qt::Key_PageUp, Qt::ControlModifier);

        QStringList tabs;
        const auto *bar = m_ui->find<QTabBar>();
        for (int i = 0; i < 4; ++i) {
            tabs += bar->tabText(bar->currentIndex());
            QTest::keyClick(&window, Qt::Key_Tab, Qt::ControlModifier);
        }
        QCOMPARE(tabs, (QStringList{"Jobs", "Files", "Devices", "Jobs"}));
        QTest::keyClick(&window, Qt::Key_PageDown, Qt::ControlModifier);
        QVERIFY(window.windowTitle().startsWith("a "));
    }
};

TRAINSCOPE_TEST(KeyboardTest)

} // namespace trainscope::test

#include "KeyboardTest.moc"
