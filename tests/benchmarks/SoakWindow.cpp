#include "tests/benchmarks/SoakWindow.h"

#include "core/base/Platform.h"
#include "tests/support/TestWindow.h"
#include "tests/support/Testing.h"

#include <QApplication>
#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QSocketNotifier>
#include <QTabBar>

#include <numeric>

namespace trainscope::test {

namespace {

int exactPoints(const Run &run)
{
    const Series *loss = run.headline(Role::Loss, Phase::Train);
    Steps steps(loss ? loss->size() : 0);
    std::iota(steps.begin(), steps.end(), 1);
    const int count = int(steps.size());
    return stepsOf(loss) == steps && valuesOf(loss) == lossValues(1, count) ? count : -1;
}

void printReport(Workspace &workspace)
{
    QJsonObject points;
    for (const Run *run : workspace.runs())
        points.insert(run->spec().path, exactPoints(*run));
    QJsonArray open;
    for (const Transfer *transfer : workspace.transfers().all()) {
        const Transfer::Record &record = transfer->record();
        if (record.state != Transfer::State::Done)
            open += record.title + " is still in the queue. " + record.error.value_or(Error()).cause;
    }
    const bool getsInAlone = std::ranges::all_of(workspace.machines(), [](const Machine *machine) {
        return !machine->login() || machine->login()->way().getsInAlone;
    });
    const QJsonObject report{{"points", points}, {"open", open}, {"alone", getsInAlone}};
    std::puts(QJsonDocument(report).toJson(QJsonDocument::Compact).constData());
    std::fflush(stdout);
}

} // namespace

SoakWindow::SoakWindow(QString folder)
    : m_folder(std::move(folder))
{
    m_process.setProcessChannelMode(QProcess::ForwardedErrorChannel);
}

SoakWindow::~SoakWindow()
{
    kill();
}

void SoakWindow::start()
{
    m_process.start(QCoreApplication::applicationFilePath(), {"--soak-window", m_folder});
}

bool SoakWindow::kill()
{
    m_process.waitForStarted();
    const bool wasRunning = m_process.state() == QProcess::Running;
    m_process.kill();
    m_process.waitForFinished();
    return wasRunning;
}

bool SoakWindow::close()
{
    m_process.closeWriteChannel();
    return m_process.waitForFinished(Patience) && m_process.exitStatus() == QProcess::NormalExit;
}

SoakWindow::Report SoakWindow::report()
{
    m_process.write("\n");
    const auto hasAnswered = [this] { return m_process.canReadLine() || m_process.state() == QProcess::NotRunning; };
    if (!QTest::qWaitFor(hasAnswered, Patience))
        qFatal("The window does not answer");
    const QJsonObject answer = QJsonDocument::fromJson(m_process.readLine()).object();
    const QJsonObject points = answer["points"].toObject();
    Report report{.openTransfers = answer["open"].toVariant().toStringList(), .getsInAlone = answer["alone"].toBool()};
    if (!answer.contains("open"))
        report.openTransfers += "the window did not answer";
    for (const QString &path : points.keys())
        report.points.insert(path, points[path].toInt());
    return report;
}

SoakWindow::Use SoakWindow::use() const
{
    const QString folder = QStringLiteral("/proc/%1/").arg(m_process.processId());
    const auto count = [&folder](const QString &name) {
        return int(QDir(folder + name).entryList(QDir::AllEntries | QDir::System | QDir::NoDotAndDotDot).size());
    };
    const QByteArray status = readFile(folder + "status");
    const QByteArray kib = status.mid(status.indexOf("RssAnon:")).simplified().split(' ').value(1);
    return {count("task"), count("fd"), kib.toDouble() / 1024};
}

int SoakWindow::serve(const QString &folder)
{
    TestWindow ui(folder);
    const QSocketNotifier input(0, QSocketNotifier::Read);
    QObject::connect(&input, &QSocketNotifier::activated, &input, [&ui] {
        if (platform::readStandardInput(1).isEmpty())
            QApplication::quit();
        else
            printReport(ui.workspace());
    });

    QTimer browser;
    QObject::connect(&browser, &QTimer::timeout, &browser, [&ui, turn = 0]() mutable {
        const QList<Run *> runs = ui.workspace().runs();
        ui.window().select(runs.value(++turn * 7 % runs.size()));
        if (auto *tabs = ui.find<QTabBar>())
            tabs->setCurrentIndex(turn % tabs->count());
    });
    browser.start(1000);
    return QApplication::exec();
}

} // namespace trainscope::test
