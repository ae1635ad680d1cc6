#include "core/formats/LineReport.h"

#include "core/base/Text.h"
#include "core/base/Tr.h"
#include "core/base/Units.h"
#include "core/formats/LineShape.h"
#include "core/formats/RecordValues.h"
#include "core/formats/SettingsReader.h"
#include "core/series/Indexes.h"
#include "core/series/Metrics.h"

#include <QRegularExpression>

#include <algorithm>
#include <ranges>
#include <set>

namespace trainscope {

namespace {

using Use = NumberReport::Use;

constexpr qsizetype MostNumbers = 1000;
/// How far above a line the first line of its record, or of one that it repeats, may stand.
constexpr quint32 Reach = 1000;

QString reasonFor(Omission why)
{
    switch (why) {
    case Omission::Nameless:
        break;
    case Omission::Prose:
        return Tr::tr("It is part of a sentence.");
    case Omission::Location:
        return Tr::tr("It is a line number in the source code.");
    case Omission::Path:
        return Tr::tr("It is part of a path.");
    case Omission::Argument:
        return Tr::tr("It is an argument of a call, as in a printed model.");
    case Omission::List:
        return Tr::tr("It is one of a list that is too long, or has no metric's name.");
    case Omission::Spread:
        return Tr::tr("It is the spread of the value before it.");
    case Omission::Change:
        return Tr::tr("It is the change of the value before it.");
    case Omission::BarPercent:
        return Tr::tr("It is how far a progress bar has come.");
    case Omission::Fraction:
        return Tr::tr("It counts a part of a whole.");
    case Omission::Ignored:
        return Tr::tr("Its name is that of something which is never charted, such as time left.");
    case Omission::Repeated:
        return Tr::tr("Its name comes too often in this line.");
    case Omission::OtherCounter:
        return Tr::tr("It is a counter, but not the one that says where training stands.");
    case Omission::Saving:
        return Tr::tr("The line tells of saving or loading a checkpoint.");
    case Omission::Preparing:
        return Tr::tr("The line tells of preparing data.");
    case Omission::Configuration:
        return Tr::tr("The line is configuration.");
    case Omission::WholeRun:
        return Tr::tr("The line sums up the whole run.");
    case Omission::NoMetric:
        return Tr::tr("No name in this line is that of a metric.");
    case Omission::Rule:
        return Tr::tr("A rule leaves it out.");
    }
    return Tr::tr("No name stands before it.");
}

struct Point
{
    const Series *series = nullptr;
    qsizetype index = 0;
    bool isClaimed = false;

    Row row() const { return series->row(index); }
};

/// Of each series, the last point that is not below the line.
std::vector<Point> pointsUpTo(const Metrics &metrics, LinePlace place)
{
    std::vector<Point> points;
    for (const Series *series : metrics.seriesWithDuplicates()) {
        std::optional<qsizetype> last;
        for (const Piece &piece : series->pieces()) {
            const qsizetype after = firstIndexNot(
                piece.start, piece.end(), [&](qsizetype index) { return series->row(index).line <= place.line; });
            if (piece.file == place.file && after > piece.start && !piece.isTip)
                last = after - 1;
        }
        if (last && !series->info().isDerived() && place.line - series->row(*last).line <= Reach)
            points.push_back({series, *last});
    }
    return points;
}

class Reporter
{
public:
    Reporter(const QString &text, LinePlace place, const Metrics &metrics, const RuleSet &rules)
        : m_text(text)
        , m_bytes(text.toUtf8())
        , m_line(place.line)
        , m_metrics(metrics)
        , m_points(pointsUpTo(metrics, place))
    {
        if (m_scanner.scan(viewOf(m_bytes)))
            m_shape = LineShape::learn(m_scanner, rules, m_vocabulary);
    }

    QList<NumberReport> run()
    {
        QList<NumberReport> reports;
        for (const NumberSpan &span : numbersIn(m_text).mid(0, MostNumbers)) {
            reports += {span, m_text.mid(span.start, span.length)};
            judge(reports.back());
        }
        for (const Point &point : m_points) {
            if (!point.isClaimed && point.row().line == m_line) {
                reports += {{}, QString::fromLatin1(formatExact(point.series->value(point.index)))};
                takeAsValue(reports.back(), point);
            }
        }
        return reports;
    }

private:
    void judge(NumberReport &report)
    {
        const LineShape::Reading &reading = m_shape.readingFor(m_scanner.numbers());
        for (const RecordShape &record : reading.records) {
            const auto field = std::ranges::find(record.fields, report.span.slot, &FieldShape::slot);
            if (field != record.fields.end())
                return judgeField(report, record, *field);
            if (judgeCounter(report, record))
                return;
        }
        const auto omitted = std::ranges::find(reading.omitted | std::views::reverse, report.span.slot, &Omitted::slot);
        const Omission why = omitted == reading.omitted.rend() ? Omission::Nameless : omitted->why;
        if (m_shape.kind == LineKind::Chatter)
            report.reason = Tr::tr("The line is a library's or a scheduler's own.");
        else if (m_shape.kind == LineKind::Source)
            report.reason = Tr::tr("The line is source code.");
        else if (!(reading.records.empty() && judgeCell(report)) && !judgeSetting(report))
            report.reason = reasonFor(why);
    }

    void judgeField(NumberReport &report, const RecordShape &record, const FieldShape &field)
    {
        const double value = valueIn(field, m_scanner.numbers());
        const auto holds = [&](const Point &point) {
            return !point.isClaimed && isSameValue(point.series->value(point.index), value)
                   && point.series->info().name.contains(field.info.name, Qt::CaseInsensitive);
        };
        auto point =
            std::ranges::find_if(m_points, [&](const Point &each) { return each.row().line == m_line && holds(each); });
        if (point == m_points.end())
            point = std::ranges::find_if(m_points, holds);
        if (point != m_points.end()) {
            point->isClaimed = true;
            return takeAsValue(report, *point);
        }
        if (m_metrics.settings().contains(field.info.name)) {
            report.use = Use::Setting;
            report.series = field.info.name;
            report.reason = Tr::tr("It has not changed during training.");
        } else if (record.kind == RecordShape::Kind::Doubtful) {
            report.reason = Tr::tr("\"%1\" is no known metric. It is charted once such lines recur with other values.")
                                .arg(field.info.name);
        } else {
            report.reason =
                Tr::tr("It reads as \"%1\", but stands in a dump, in quoted code or after the end, or you left it out.")
                    .arg(field.info.name);
        }
    }

    static bool judgeCounter(NumberReport &report, const RecordShape &record)
    {
        const std::pair<int, Use> counters[] = {
            {record.step.slot, Use::Step},        {record.epoch.slot, Use::Epoch}, {record.step.totalSlot, Use::Total},
            {record.epoch.totalSlot, Use::Total}, {record.rankSlot, Use::Rank},    {record.countedTimeSlot, Use::Time}};
        const auto *counter = std::ranges::find(counters, report.span.slot, &std::pair<int, Use>::first);
        if (counter == std::end(counters))
            return false;
        report.use = counter->second;
        report.reason = Tr::tr("Its name or its place says so.");
        return true;
    }

    /// A row of a table has its names in a header.
    bool judgeCell(NumberReport &report)
    {
        const auto isHere = [this](const Point &point) { return point.row().line == m_line; };
        const auto any = std::ranges::find_if(m_points, isHere);
        if (any == m_points.end())
            return false;
        const auto point = std::ranges::find_if(m_points, [&](const Point &each) {
            return isHere(each) && !each.isClaimed && isSameValue(each.series->value(each.index), report.span.value);
        });
        const bool isStep = !any->series->scale(any->index).isNumbered && report.span.value == double(any->row().count);
        report.reason = Tr::tr("Its column's heading says so.");
        if (isStep && m_cellUses.insert(Use::Step).second) {
            report.use = Use::Step;
        } else if (report.span.value == any->row().epoch && m_cellUses.insert(Use::Epoch).second) {
            report.use = Use::Epoch;
        } else if (point != m_points.end()) {
            point->isClaimed = true;
            takeAsValue(report, *point);
        } else {
            report.reason = Tr::tr("Its column holds no metric.");
        }
        return true;
    }

    bool judgeSetting(NumberReport &report) const
    {
        for (const Setting &setting : m_settings) {
            if (setting.value == report.text && m_metrics.settings().value(setting.name) == setting.value) {
                report.use = Use::Setting;
                report.series = setting.name;
                report.reason = reasonFor(Omission::Configuration);
                return true;
            }
        }
        return false;
    }

    void takeAsValue(NumberReport &report, const Point &point) const
    {
        const SeriesInfo &info = point.series->info();
        report.use = Use::Value;
        report.series = info.name;
        report.reason = Tr::tr("Its name and its line give it the role %1 and the phase %2. It is at step %3.")
                            .arg(roleId(info.role), phaseId(info.phase), formatCount(point.series->step(point.index)));
        if (point.row().line != m_line)
            report.reason += u' ' + Tr::tr("Its record begins in line %1.").arg(point.row().line);
    }

    QString m_text;
    QByteArray m_bytes;
    quint32 m_line;
    const Metrics &m_metrics;
    std::vector<Point> m_points;
    QList<Setting> m_settings = readSettings(m_text.left(64 << 10));
    Vocabulary m_vocabulary;
    LineScanner m_scanner;
    LineShape m_shape;
    std::set<Use> m_cellUses;
};

} // namespace

QString NumberReport::useId() const
{
    return QStringList{"value", "step", "epoch", "total", "rank", "time", "setting", "none"}[int(use)];
}

QString NumberReport::useText() const
{
    return QStringList{series,
                       Tr::tr("the step"),
                       Tr::tr("the epoch"),
                       Tr::tr("a counter's total"),
                       Tr::tr("the rank"),
                       Tr::tr("the time"),
                       Tr::tr("the setting %1").arg(series),
                       Tr::tr("nothing")}[int(use)];
}

QList<NumberReport> reportOnLine(const QString &text, LinePlace place, const Metrics &metrics, const RuleSet &rules)
{
    // In a row of plain numbers, "100,250" is two cells.
    static const QRegularExpression row(R"(\A[-+\d.eE]*(,[-+\d.eE]*)+\z)");
    return Reporter(text.contains(row) ? QString(text).replace(u',', u' ') : text, place, metrics, rules).run();
}

} // namespace trainscope
