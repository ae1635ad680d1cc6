#include "tests/benchmarks/Benchmarks.h"
#include "tests/support/TestWindow.h"
#include "tests/support/Testing.h"
#include "widgets/charts/ChartView.h"

#include <QChart>
#include <QChartView>
#include <QElapsedTimer>
#include <QLineSeries>
#include <QSlider>

#include <algorithm>
#include <functional>
#include <memory>
#include <random>

namespace trainscope::test {

namespace {

constexpr int RunCount = 10;
constexpr int Frames = 60;
constexpr QSize FrameSize{900, 450};

double noisyLoss(int run, double done, std::mt19937 &random)
{
    return (1 + run * 0.12 + 4 * std::exp(-5 * done)) * (1 + 0.05 * std::normal_distribution()(random));
}

/// In milliseconds. `change` gets the frame's number and is not timed; `show` is.
double medianFrame(const std::function<void(int)> &change, const std::function<void()> &show)
{
    QList<double> times;
    for (int frame = 0; frame < Frames; ++frame) {
        change(frame);
        QElapsedTimer clock;
        clock.start();
        show();
        times += double(clock.nsecsElapsed()) / 1e6;
    }
    return percentile(times, 0.5);
}

double plainLineSeries()
{
    constexpr int count = 100'000;
    std::mt19937 random(1);
    QList<QPointF> points;
    for (int i = 0; i < count; ++i)
        points += QPointF(i, noisyLoss(0, double(i) / count, random));
    auto *series = new QLineSeries;
    series->replace(points);
    series->setPen(QPen(Qt::blue, 1));
    QChartView view(new QChart);
    view.chart()->addSeries(series);
    view.chart()->createDefaultAxes();
    view.resize(FrameSize);
    view.show();
    runFor(50);
    int frame = 0;
    return medianFrame([&](int number) { frame = number; },
                       [&] {
                           view.chart()->axes(Qt::Horizontal).front()->setRange(-frame * 10, count + frame * 10);
                           view.viewport()->repaint();
                       });
}

/// The real window with ten runs, and beside it one chart of a fixed size.
class Bench
{
public:
    explicit Bench(int points)
        : m_points(points)
        , m_ui(m_profile.path())
    {
        for (int run = 0; run < RunCount; ++run)
            m_ui.open(writeFile(logOf(run), lines(run, 1, points)));
        waitForPoints();
        m_curves->setPlan(lossPlan());
        m_view.resize(FrameSize);
        m_view.show();
        m_view.complete();
        runFor(1500);
    }

    double panning()
    {
        const auto pan = [this](int frame) {
            const double left = m_points * 0.1 * frame / Frames;
            m_settings.setZoom(Range{left, left + m_points * 0.9});
        };
        return medianFrame(pan, [this] { m_view.viewport()->repaint(); });
    }

    /// From the whole run to a tenth of it.
    double zooming()
    {
        const auto zoom = [this](int frame) {
            const double half = m_points / 2.0 * std::pow(0.1, double(frame) / Frames);
            m_settings.setZoom(Range{m_points / 2.0 - half, m_points / 2.0 + half});
        };
        return medianFrame(zoom, [this] { m_view.viewport()->repaint(); });
    }

    /// Of all the zoom levels down to a hundred points, the costliest.
    double worstZoom()
    {
        double worst = 0;
        for (int span = m_points; span >= 100; span /= 2) {
            const auto nudge = [&](int frame) {
                m_settings.setZoom(Range{frame * span / 1e3, frame * span / 1e3 + span});
            };
            worst = std::max(worst, medianFrame(nudge, [this] { m_view.viewport()->repaint(); }));
        }
        return worst;
    }

    double appending()
    {
        m_settings.setZoom({});
        m_ui.window().hide();
        const auto append = [this](int) {
            ++m_points;
            for (int run = 0; run < RunCount; ++run)
                appendToFile(logOf(run), lines(run, m_points, m_points));
            emit m_ui.workspace().localMachine().host().statusChanged(); // Polls now.
            waitForPoints();
        };
        return medianFrame(append, [this] {
            m_curves->setPlan(lossPlan());
            m_view.viewport()->repaint();
        });
    }

    void dragSlider()
    {
        auto *slider = m_ui.find<QSlider>("Smoothing");
        const StallMeter stall;
        for (int position = 0; position < 100; ++position) {
            slider->setValue(position);
            runFor(16);
        }
        QElapsedTimer clock;
        clock.start();
        while (!m_ui.chart("Loss")->isCurrent())
            runFor(1);
        printFigure("dragging the smoothing slider: longest stall", QString::number(stall.milliseconds()) + " ms",
                    "under 100 ms", stall.milliseconds() < 100);
        printFigure("from letting go until all points are smoothed", QString::number(clock.elapsed()) + " ms");
    }

private:
    QString logOf(int run) const { return m_profile.filePath(QString::number(run) + ".log"); }
    ChartPlan lossPlan() { return planCharts(m_ui.workspace().projects().all().front()->groups()).front(); }

    QByteArray lines(int run, int first, int last)
    {
        QByteArray text;
        for (int step = first; step <= last; ++step)
            text += "step " + QByteArray::number(step) + " loss "
                    + QByteArray::number(noisyLoss(run, double(step) / m_points, m_random), 'f', 4) + '\n';
        return text;
    }

    void waitForPoints()
    {
        const auto isWhole = [this](const Run *run) {
            const Series *loss = run->headline(Role::Loss, Phase::Train);
            return loss && loss->size() == m_points;
        };
        while (!std::ranges::all_of(m_ui.workspace().runs(), isWhole))
            runFor(2);
    }

    int m_points;
    std::mt19937 m_random{1};
    QTemporaryDir m_profile;
    TestWindow m_ui;
    ChartSettings m_settings;
    std::shared_ptr<ChartCurves> m_curves = std::make_shared<ChartCurves>();
    ChartView m_view{m_settings, {m_curves}};
};

} // namespace

void benchmarkFrames()
{
    const double plain = plainLineSeries();
    printFigure("a plain QLineSeries of 100,000 points", fixed(plain) + " ms");

    Bench small(2000);
    Bench large(1'000'000);
    large.dragSlider();
    const std::pair<QString, double (Bench::*)()> gestures[] = {{"panning", &Bench::panning},
                                                                {"zooming", &Bench::zooming},
                                                                {"the costliest zoom level", &Bench::worstZoom},
                                                                {"appending", &Bench::appending}};
    for (const auto &[name, measure] : gestures) {
        const double few = (small.*measure)();
        const double many = (large.*measure)();
        printFigure(name + ": 10 runs of 2,000 and of a million points", fixed(few) + " and " + fixed(many) + " ms");
        printFigure("  a million against 2,000", fixed(many / few, 2) + " times", "at most 1.5", many / few <= 1.5);
        printFigure("  against the QLineSeries", "1/" + fixed(plain / many), "at most 1/6", many * 6 <= plain);
    }
}

} // namespace trainscope::test
