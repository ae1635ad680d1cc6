#include "tests/support/TestWindow.h"

#include "tests/support/ScriptedPrompter.h"
#include "tests/support/Testing.h"
#include "widgets/charts/ChartCard.h"
#include "widgets/charts/ChartGrid.h"
#include "widgets/charts/ChartView.h"

#include <QAction>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QTabBar>
#include <QTreeWidget>

namespace trainscope::test {

using namespace std::chrono_literals;

namespace {

constexpr Watchman::Options QuickWatching{.delivery = {1500ms, 200ms}, .hosts = {5s, 3s}, .doubt = 4s};

QByteArray lossText(int step)
{
    return QByteArray::number(1 + 1000.0 / (step + 100) + step % 7 / 50.0, 'f', 5);
}

} // namespace

void MemoryStore::read(const QString &key, Reply<QString> reply)
{
    reply.post(secrets.contains(key) ? Result<QString>(secrets[key]) : fail("Not stored.", {}));
}

void MemoryStore::write(const QString &key, const QString &secret, Reply<void> reply)
{
    secrets.insert(key, secret);
    reply.post({});
}

TestWindow::TestWindow(const QString &folder, SecretStore *secrets, const probe::ToolOptions &tools)
    : m_desktop({folder + "/workspace.yaml",
                 folder + "/mirrors",
                 folder + "/rules.yaml",
                 QuickTiming,
                 tools,
                 500ms,
                 folder + "/downloads",
                 1s,
                 {},
                 nullptr,
                 200ms},
                secrets ? *secrets : m_secrets, {}, QuickWatching)
{
    window().resize(1280, 720);
    window().activateWindow();
    if (!QTest::qWaitForWindowExposed(&window()))
        qFatal("The window did not appear");
}

Run &TestWindow::open(const QString &path)
{
    Run &run = workspace().addRun(workspace().localMachine(), path);
    window().select(&run);
    return run;
}

bool TestWindow::click(const QString &text)
{
    return QTest::qWaitFor(
        [&] {
            for (QAbstractButton *button : window().findChildren<QAbstractButton *>()) {
                if (button->isVisible() && button->isEnabled() && button->text().remove(u'&') == text) {
                    QTest::mouseClick(button, Qt::LeftButton);
                    return true;
                }
            }
            return false;
        },
        Patience);
}

bool TestWindow::enter(const QString &fieldName, const QString &text)
{
    if (!QTest::qWaitFor([&] { return find<QLineEdit>(fieldName) != nullptr; }, Patience))
        return false;
    auto *field = find<QLineEdit>(fieldName);
    field->selectAll();
    field->insert(text);
    QTest::keyClick(field, Qt::Key_Return);
    return true;
}

bool TestWindow::trigger(const QString &actionText)
{
    for (QAction *action : window().findChildren<QAction *>()) {
        if (action->isEnabled() && action->text().remove(u'&') == actionText) {
            action->trigger();
            return true;
        }
    }
    return false;
}

bool TestWindow::choose(const QString &actionText)
{
    for (QMenu *menu : window().findChildren<QMenu *>())
        emit menu->aboutToShow();
    return trigger(actionText);
}

bool TestWindow::saveAs(const QString &path)
{
    auto *dialog = find<QFileDialog>();
    if (!dialog)
        return false;
    dialog->findChild<QLineEdit *>("fileNameEdit")->setText(path);
    static_cast<QDialog *>(dialog)->accept();
    return QTest::qWaitFor([&path] { return QFile::exists(path); }, Patience);
}

bool TestWindow::pick(const QString &comboName, const QString &item)
{
    auto *box = find<QComboBox>(comboName);
    if (!box)
        return false;
    QTest::keyClick(box, Qt::Key_Shift);
    box->setCurrentIndex(box->findText(item));
    if (box->currentIndex() < 0)
        return false;
    emit box->activated(box->currentIndex());
    return true;
}

void TestWindow::showTab(const QString &title)
{
    auto *bar = find<QTabBar>();
    for (int tab = 0; bar && tab < bar->count(); ++tab) {
        if (bar->tabText(tab) == title)
            return bar->setCurrentIndex(tab);
    }
    qFatal("There is no tab %s", qPrintable(title));
}

QString TestWindow::text()
{
    QString all;
    for (const QLabel *label : window().findChildren<QLabel *>()) {
        if (label->isVisible())
            all += label->text() + u'\n';
    }
    return all;
}

QString TestWindow::tableText(const QString &name)
{
    QString all;
    const auto *table = find<QTreeWidget>(name);
    for (int row = 0; table && row < table->topLevelItemCount(); ++row) {
        for (int column = 0; column < table->columnCount(); ++column)
            all += table->topLevelItem(row)->text(column).replace(u'\n', u' ') + u'|';
        all += u'\n';
    }
    return all;
}

bool TestWindow::selectRow(const QString &table, const QString &text)
{
    if (!QTest::qWaitFor([&] { return tableText(table).contains(text); }, Patience))
        return false;
    const QString all = tableText(table);
    auto *rows = find<QTreeWidget>(table);
    rows->setCurrentItem(rows->topLevelItem(int(all.first(all.indexOf(text)).count(u'\n'))));
    return true;
}

QStringList TestWindow::chartTitles()
{
    QStringList titles;
    for (const ChartCard *card : window().findChild<ChartGrid *>()->cards())
        titles += card->plan().title;
    return titles;
}

ChartView *TestWindow::chart(const QString &title)
{
    return find<ChartView>(title);
}

Values TestWindow::plotted(const QString &title, int trace)
{
    const ChartView *view = chart(title);
    return valuesOf(view ? view->plan().traces.value(trace).series() : nullptr);
}

QByteArray lossLines(int first, int last)
{
    QByteArray lines;
    for (int step = first; step <= last; ++step)
        lines += "step " + QByteArray::number(step) + " loss " + lossText(step) + '\n';
    return lines;
}

Values lossValues(int first, int last)
{
    Values values;
    for (int step = first; step <= last; ++step)
        values += lossText(step).toDouble();
    return values;
}

} // namespace trainscope::test
