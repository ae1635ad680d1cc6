#include "tests/benchmarks/Benchmarks.h"
#include "tests/support/TestWindow.h"
#include "tests/support/Testing.h"
#include "widgets/compare/ComparisonModel.h"

#include <QLineEdit>
#include <QTemporaryDir>

namespace trainscope::test {

namespace {

constexpr int Ticked = 20;

QByteArray logOf(int run)
{
    const QByteArray settings = "Namespace(lr=" + QByteArray::number(0.001 * (1 + run % 10))
                                + ", weight_decay=" + QByteArray::number(0.01 * (run % 7))
                                + ", seed=" + QByteArray::number(run) + ", model='resnet50', epochs=90)\n";
    return settings + noisyLog(500, quint32(run));
}

/// The longest that the window is held up by the action, and by the painting that follows.
qint64 stallOf(const std::function<void()> &action)
{
    runFor(300);
    const StallMeter stall;
    action();
    runFor(300);
    return stall.milliseconds();
}

QStringList measure(int runs, double &peakMib)
{
    const QTemporaryDir profile;
    prepareWorkspace(profile.path(), runs, logOf, Ticked);
    const Cost cost = costOf(QCoreApplication::applicationFilePath(), {"--open-many", profile.path()});
    peakMib = cost.peakMib;
    return QString::fromLatin1(cost.output).split(u' ');
}

} // namespace

int measureManyRuns(const QString &folder)
{
    QElapsedTimer clock;
    clock.start();
    TestWindow ui(folder);
    const qint64 shown = clock.elapsed();
    const QList<Run *> runs = ui.workspace().runs();
    while (!std::ranges::all_of(runs, [](const Run *run) { return run->metrics().recordCount() > 0; }))
        runFor(10);
    const qint64 opened = clock.elapsed();
    ui.showTab("Compare");
    auto *model = ui.window().findChild<ComparisonModel *>();
    while (model->rowCount() < runs.size())
        runFor(1);
    ui.window().repaint();
    const qint64 whole = clock.elapsed();

    const Comparison &table = model->comparison();
    const auto hasResult = [&table](const Comparison::Entry &row) { return row.cells[table.leadColumn].number; };
    if (table.rows.size() != runs.size()
        || !std::ranges::all_of(table.rows, [&](const auto &row) { return hasResult(row).has_value(); }))
        qFatal("The table is not whole");
    while (!std::ranges::all_of(runs, &Run::isSettled))
        runFor(50);

    const auto type = [&ui](const QString &field, const QString &text) {
        return stallOf([&] { ui.find<QLineEdit>(field)->setText(text); });
    };
    const QString tableFilter = "Filter by name, tag or lr=0.01";
    const qint64 sorting = std::max(stallOf([&] { model->sort(0, Qt::DescendingOrder); }),
                                    stallOf([&] { model->sort(table.leadColumn, Qt::AscendingOrder); }));
    const qint64 filtering = std::max({type(tableFilter, "lr=0.002"), type(tableFilter, "r"), type(tableFilter, {})});
    const qint64 sidebar = std::max(type("Search runs", "7"), type("Search runs", {}));
    Project &project = ui.workspace().projectOf(*runs.front());
    const qint64 grouping =
        std::max({stallOf([&] { project.groupBy({"lr"}); }), stallOf([&] { project.groupBy({}); })});
    std::printf("%lld %lld %lld %lld %lld %lld %lld ", shown, opened, whole, sorting, filtering, sidebar, grouping);
    return 0;
}

void benchmarkManyRuns()
{
    double peakMib = 0;
    const QStringList few = measure(20, peakMib);
    printFigure("20 runs: window shown, sidebar whole, table whole", few.first(3).join(", ") + " ms");
    const QStringList many = measure(10'000, peakMib);
    printFigure("10,000 runs: the same", many.first(3).join(", ") + " ms");

    const double ratio = many[2].toDouble() / few[2].toDouble();
    printFigure("time against 20 runs", fixed(ratio) + " times", "at most 3", ratio <= 3);
    printFigure("peak memory", fixed(peakMib, 0) + " MiB", "under 400", peakMib < 400);
    const QStringList actions = {"sorting the table", "filtering the table", "filtering the sidebar", "grouping"};
    for (qsizetype i = 0; i < actions.size(); ++i)
        printFigure("longest stall in " + actions[i], many[3 + i] + " ms", "at most 100", many[3 + i].toInt() <= 100);
}

} // namespace trainscope::test
