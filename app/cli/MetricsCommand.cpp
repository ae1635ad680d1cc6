#include "app/cli/Command.h"
#include "app/cli/Explaining.h"
#include "app/cli/HostConnection.h"
#include "app/cli/Terminal.h"
#include "core/base/Text.h"
#include "core/base/Tr.h"
#include "core/base/Units.h"
#include "core/diagnosis/Explanation.h"
#include "core/jobs/JobAddress.h"
#include "core/runs/PointWriter.h"
#include "core/runs/Run.h"
#include "core/runs/RunMedia.h"
#include "core/runs/RunSearch.h"
#include "core/sources/Address.h"
#include "core/sources/CommandSource.h"

#include <QFileInfo>
#include <QTemporaryDir>

namespace trainscope::cli {

namespace {

QByteArray summaryTable(const Run &run)
{
    QList<QStringList> rows = {{Tr::tr("Series"), Tr::tr("Role"), Tr::tr("Phase"), Tr::tr("Rank"), Tr::tr("Unit"),
                                Tr::tr("Points"), Tr::tr("Last"), Tr::tr("Best")}};
    const QStringList files = run.fileNames();
    const auto exact = [](double value) { return QString::fromLatin1(formatExact(value)); };
    for (const Series *series : run.metrics().series()) {
        const SeriesInfo &info = series->info();
        const QString &file = files[info.file];
        const std::optional<qsizetype> latest = series->latest();
        const std::optional<qsizetype> best = series->best();
        rows += QStringList{files.size() > 1 ? info.name + " [" + file + u']' : info.name,
                            roleId(info.role),
                            phaseId(info.phase),
                            info.rank ? QString::number(*info.rank) : QStringLiteral("-"),
                            info.unit.isEmpty() ? QStringLiteral("-") : info.unit,
                            QString::number(series->size()),
                            latest ? exact(series->value(*latest)) : QStringLiteral("-"),
                            best ? exact(series->value(*best)) : QStringLiteral("-")};
    }
    const Outcome outcome = Outcome::of(run);
    QString ending = Tr::tr("Outcome: %1").arg(outcome.id());
    if (const std::optional<Cause> &cause = outcome.cause) {
        const QString kind = cause->isCertain ? cause->id() : Tr::tr("probably %1").arg(cause->id());
        ending +=
            u'\n'
            + (cause->line > 0
                   ? Tr::tr("Cause: %1, line %2: %3").arg(kind, QString::number(cause->line), printable(cause->message))
                   : Tr::tr("Cause: %1: %2").arg(kind, printable(cause->message)));
        ending += u'\n' + explain(*cause).text();
    }
    return formatTable(rows, 5) + '\n' + ending.toUtf8() + '\n';
}

/// Prints each point once, as it arrives.
class PointStream
{
public:
    PointStream(Output &output, Format format)
        : m_output(output)
        , m_format(format)
    {
        if (format == Format::Csv)
            output.write(points::csvHeader());
    }

    void writeNew(const Run &run)
    {
        std::vector<std::pair<const Series *, qsizetype>> fresh;
        // Each output's own points are printed, so a tip that one lends another is not.
        for (const Series *series : run.metrics().seriesWithDuplicates()) {
            Printed &printed = m_printed[series->serial()];
            // A redrawn progress bar replaces its last point.
            printed.count = std::min(printed.count, series->ownSize());
            if (printed.count > 0 && formatExact(series->value(printed.count - 1)) != printed.last)
                --printed.count;
            for (; printed.count < series->ownSize(); ++printed.count)
                fresh.emplace_back(series, printed.count);
            printed.last = formatExact(series->value(printed.count - 1));
        }
        std::ranges::stable_sort(fresh, {}, [](const auto &point) { return point.first->row(point.second).line; });
        for (const auto &[series, index] : fresh)
            m_output.write(rowOf(*series, index));
    }

private:
    struct Printed
    {
        qsizetype count = 0;
        QByteArray last;
    };

    QByteArray rowOf(const Series &series, qsizetype index) const
    {
        if (m_format != Format::Table)
            return m_format == Format::Csv ? points::csvRow(series, index) : points::jsonRow(series, index);
        const SeriesInfo &info = series.info();
        return QByteArray::number(series.step(index)).rightJustified(9) + "  "
               + phaseId(info.phase).toLatin1().leftJustified(7) + printable(info.name).toUtf8().leftJustified(24) + ' '
               + formatExact(series.value(index)) + '\n';
    }

    Output &m_output;
    Format m_format;
    QHash<quint64, Printed> m_printed;
};

int printAll(Output &output, const Run &run, RunMedia &media, Format format)
{
    const JobState job = currentJobState(run);
    if (!job.detail.isEmpty() && !job.cause)
        warn(job.detail);
    for (const QString &file : run.undecidedFiles())
        warn(
            Tr::tr("%1 may be this run's or another job's, so it was not read. Name its folder to read it.").arg(file));
    if (run.metrics().series().empty() && media.isEmpty() && job.stage != JobState::Stage::Queued)
        warn(Tr::tr("No metrics were found. Open the log in the window and click a number in it to name that number."));
    points::RunPoints all = points::RunPoints::viewOf(run);
    all.media = media.index();
    if (format == Format::Json)
        points::writeJson(output, all);
    else if (format == Format::Csv)
        points::writeCsv(output, all);
    else
        output.write(summaryTable(run));
    return output.finish();
}

/// Without `follows`, `print` is called once all is read, and returns the exit status.
int watch(Run &run, RunMedia &media, Format format, bool follows, const std::function<int(Output &)> &print)
{
    Output output;
    std::optional<PointStream> stream;
    if (follows)
        stream.emplace(output, format);
    QSet<QString> warned;
    const auto warnOnce = [&warned](const QString &text) {
        if (!warned.contains(text))
            warn(*warned.insert(text));
    };

    const auto *command = qobject_cast<const CommandSource *>(&run.source());
    const auto step = [&]() -> std::optional<int> {
        const std::optional<double> loaded = follows ? std::nullopt : run.loadedFraction();
        showProgress(loaded ? Tr::tr("Reading: %1%").arg(int(*loaded * 100)) : QString());
        std::ranges::for_each(run.notices(), warnOnce);
        if (const std::optional<Error> problem = run.isSettled() ? run.problem() : std::nullopt) {
            // A scheduler that has answered before may do so again.
            if (!follows
                || (problem->kind != Error::Kind::NotFound
                    && (run.source().sharesOutputs() || command || run.files().isEmpty())))
                return report(*problem);
            warnOnce(problem->cause + u' ' + Tr::tr("Waiting for it."));
        }
        if (!follows) {
            if (format == Format::Json && run.isSettled())
                media.keepFresh(RunMedia::Pace::Slow);
            return run.isSettled() && !media.isBusy() ? std::optional(print(output)) : std::nullopt;
        }
        stream->writeNew(run);
        const int status = output.finish();
        const bool hasEnded = run.spec().path == "-" || (command && !command->isActive());
        return status != Success || (hasEnded && run.isSettled()) ? std::optional(status) : std::nullopt;
    };
    QObject context;
    QObject::connect(&media, &RunMedia::searched, &run, &Run::changed);
    QObject::connect(&run, &Run::changed, &context, [&] {
        if (const std::optional<int> status = step()) {
            run.disconnect(&context);
            QCoreApplication::exit(*status);
        }
    });
    return QCoreApplication::exec();
}

int runMetrics(const QCommandLineParser &parser, const QStringList &operands)
{
    if (operands.size() != 1)
        return report({Tr::tr("\"metrics\" takes one source."), Tr::tr("See \"trainscope metrics --help\".")},
                      WrongUsage);
    const Result<Format> format = chosenFormat(parser);
    const Result<Address> source = chosenSource(parser, operands.front());
    if (!format || !source)
        return report(format ? source.error() : format.error(), WrongUsage);
    if (source->isLocal() && RunSearch::isGlob(source->path) && !JobAddress::isOne(source->path)
        && !QFileInfo::exists(source->path))
        return report({Tr::tr("\"metrics\" takes one source."), Tr::tr("For a pattern, use \"trainscope compare\".")},
                      WrongUsage);
    const int batchSize = parser.value("batch-size").toInt();
    if (parser.isSet("batch-size") && batchSize <= 0)
        return report({Tr::tr("The batch size is not a positive number."), Tr::tr("Give the examples in one step.")},
                      WrongUsage);

    const Result<RuleSet> rules = chosenRules(parser);
    if (!rules)
        return report(rules.error());

    const bool explains = parser.isSet("explain");
    const bool follows = parser.isSet("follow") && !explains;
    std::optional<QTemporaryDir> mirrors; // The text of a line is read back from there.
    if (explains)
        mirrors.emplace();
    const HostConnection connection(*source, follows);
    Lookout lookout(connection.host());
    Run run({.path = source->path, .batchSize = batchSize}, lookout,
            {.rules = *rules,
             .mirrorFolder = mirrors ? mirrors->path() : QString(),
             .mode = follows ? LogFollower::Mode::Follow : LogFollower::Mode::Once});
    if (auto *command = qobject_cast<CommandSource *>(&run.source()))
        command->start();
    RunMedia media(run);
    return watch(run, media, *format, follows, [&](Output &output) {
        return explains ? printExplanation(run, parser.value("explain"), *rules, *format)
                        : printAll(output, run, media, *format);
    });
}

} // namespace

Command metricsCommand()
{
    return {"metrics",
            "SOURCE",
            Tr::tr("Print a run's series as a table, or every point as csv or json."),
            {formatOption(),
             {"follow", Tr::tr("Print points as they arrive, until interrupted.")},
             {"batch-size", Tr::tr("Examples in one step, for deriving examples/sec."), "N"},
             {"explain", Tr::tr("Say what was made of one line, given by its number or a piece of its text."), "LINE"},
             rulesOption(),
             onOption(),
             sshConfigOption()},
            runMetrics};
}

} // namespace trainscope::cli
