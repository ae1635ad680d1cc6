#include "widgets/export/ReportCharts.h"

#include "core/base/Secrets.h"
#include "core/base/Text.h"
#include "core/base/Tr.h"
#include "core/base/Units.h"
#include "widgets/charts/CurvePainter.h"
#include "widgets/theme/Theme.h"

#include <QJsonObject>

namespace trainscope {

namespace {

constexpr qsizetype ColumnsInAll = 200'000;
constexpr int FewestColumns = 24;
constexpr int MostColumns = 400;
constexpr int TickCount = 6;

QString plain(const QString &text)
{
    return secrets::masked(printable(text));
}

/// Null where it is not finite.
QJsonValue rounded(double position)
{
    return std::isfinite(position) ? QJsonValue(std::round(position * 1e4) / 1e4) : QJsonValue();
}

QJsonArray ticksOf(const QList<Tick> &ticks, Range range)
{
    QJsonArray array;
    for (const Tick &tick : ticks)
        array += QJsonArray{rounded((tick.position - range.min) / range.span()), tick.label};
    return array;
}

QJsonArray dashesOf(int dashes)
{
    QJsonArray array;
    for (const double length : dashPattern(dashes))
        array += length;
    return array;
}

class ChartWriter
{
public:
    ChartWriter(const std::shared_ptr<ChartCurves> &curves, const ChartOptions &options, int columns)
        : m_panel{curves}
        , m_frame(curves->wholeFrame(options, {}, columns))
        , m_plot{{0, 0, 1, 1}, m_frame->x, m_frame->y, m_frame->isLogY}
        , m_suffix(plan().unit == "%" ? plan().unit : QString())
    {}

    QJsonObject chart() const
    {
        QJsonArray lines;
        for (const ChartLine &line : m_frame->lines)
            lines += lineOf(line);
        QJsonArray keys;
        for (const LegendEntry &entry : plan().lineLegend()) {
            keys += QJsonObject{{"name", plain(entry.name)},
                                {"color", entry.dashes ? QJsonValue() : QJsonValue(entry.color)},
                                {"dashes", dashesOf(entry.dashes.value_or(0))}};
        }
        return {{"title", plain(plan().title)},
                {"note", plain(joinNonEmpty({plan().note(), m_panel.remarkOn(*m_frame)}, QStringLiteral(" · ")))},
                {"xLabel", plain(m_panel.curves->xName())},
                {"xTicks", ticksOf(xTicks(m_plot.x, TickCount, m_panel.curves->scale()), m_plot.x)},
                {"yTicks", ticksOf(yTicks(m_plot.y, TickCount, m_plot.logScale, m_suffix), m_plot.y)},
                {"keys", keys},
                {"lines", lines}};
    }

private:
    const ChartPlan &plan() const { return m_panel.plan(); }
    QString valueText(double value) const { return formatValue(value) + (std::isfinite(value) ? m_suffix : QString()); }
    QJsonValue topOf(double value) const { return std::isfinite(value) ? rounded(m_plot.top(value)) : QJsonValue(); }

    /// A formula's text is the user's, and stands under the chart already.
    QString placeOf(double x) const
    {
        const ChartCurves &curves = *m_panel.curves;
        return curves.axis() == XAxis::Formula ? formatValue(curves.scale().valueAt(x)) : curves.describePlace(x);
    }

    QString nameOf(const ChartLine &line) const
    {
        if (line.traces.size() == 1)
            return m_panel.nameOf(plan().traces[line.traces.front()]);
        const QString what = plan().custom.lines.size() > 1 ? plan().custom.lines.value(line.line)
                             : line.isEval                  ? Tr::tr("eval")
                                                            : QString();
        return joinNonEmpty({plan().legend.value(line.group).label(), what}, QStringLiteral(" · "));
    }

    /// Where it stands and what it is. A run's is a point as it was logged, whatever the smoothing.
    std::pair<QString, QString> hoverTextOf(const ChartLine &line, const PixelColumn &column) const
    {
        const ChartCurves &curves = *m_panel.curves;
        if (line.traces.size() > 1) {
            const QString band =
                curves.showsRange(line.group)
                    ? Tr::tr("(%1 – %2)").arg(valueText(column.spread.min), valueText(column.spread.max))
                    : QStringLiteral("± ") + formatValue(column.spread.span() / 2);
            return {placeOf(column.x),
                    joinNonEmpty({valueText(column.smoothed), column.spread.isEmpty() ? QString() : band}, " ")};
        }
        const Trace &trace = plan().traces[line.traces.front()];
        const Series &series = *trace.series();
        const qsizetype index = curves.curveOf(trace)->nearest(series, column.x).value_or(0);
        return {placeOf(xOf(series, index, curves.scale())), valueText(series.value(index) * trace.factor)};
    }

    QJsonObject lineOf(const ChartLine &line) const
    {
        QJsonArray strokes;
        for (const Stroke &stroke : line.strokes) {
            QJsonArray points;
            for (const PixelColumn &column : stroke.columns) {
                const Range band = line.traces.size() > 1 ? column.spread : column.values;
                const auto [place, value] =
                    stroke.abandoned ? std::pair<QString, QString>() : hoverTextOf(line, column);
                points += QJsonArray{rounded(m_plot.left(column.x)),
                                     column.values.isEmpty() ? QJsonValue() : topOf(column.smoothed),
                                     topOf(band.min),
                                     topOf(band.max),
                                     place,
                                     value,
                                     column.hasNonFinite ? 1 : 0};
            }
            strokes += QJsonObject{{"isAbandoned", stroke.abandoned}, {"points", points}};
        }
        return {{"name", plain(nameOf(line))},
                {"color", plan().colorOf(line.group, line.line) % theme::RunColorCount},
                {"dashes", dashesOf(line.dashesIn(plan()))},
                {"isScattered", line.isScattered},
                {"isThin", line.isBesideMean},
                {"strokes", strokes}};
    }

    ChartPanel m_panel;
    std::shared_ptr<const ChartFrame> m_frame;
    Plot m_plot;
    QString m_suffix;
};

} // namespace

QJsonArray reportCharts(const Charts &charts, const ChartOptions &options)
{
    qsizetype traces = 1;
    for (const std::shared_ptr<ChartCurves> &curves : charts)
        traces += curves->plan().traces.size();
    const auto columns = int(std::clamp<qsizetype>(ColumnsInAll / traces, FewestColumns, MostColumns));

    QJsonArray all;
    for (const std::shared_ptr<ChartCurves> &curves : charts)
        all += ChartWriter(curves, options, columns).chart();
    return all;
}

} // namespace trainscope
