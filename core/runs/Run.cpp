#include "core/runs/Run.h"

#include "core/base/Files.h"
#include "core/logs/LogNames.h"
#include "core/logs/TrackerNames.h"
#include "core/merge/OutputSeries.h"
#include "core/runs/Tracking.h"

#include <QDateTime>

namespace trainscope {

namespace {

constexpr qint64 OldSeconds = 3600;

std::unique_ptr<Source> sourceFor(const RunSpec &spec, Lookout &lookout, LogFeed::Mode mode)
{
    const Source::Context context{lookout, mode, spec.job, spec.isFolder, spec.files};
    return spec.isEarlier() ? Source::makeStored(spec.path, context) : Source::make(spec.path, context);
}

RunSpec withLabelsOf(const RunSpec &labelled, RunSpec spec)
{
    const auto labels = [](auto &of) {
        return std::tie(of.name, of.givenName, of.isNamedByUser, of.color, of.shown, of.project, of.isMoved,
                        of.isArchived);
    };
    labels(spec) = labels(labelled);
    return spec;
}

} // namespace

Run::Run(RunSpec spec, Lookout &lookout, const Options &options, QObject *parent)
    : QObject(parent)
    , m_spec(std::move(spec))
    , m_source(sourceFor(m_spec, lookout, options.mode))
    , m_ingest(*m_source, options.rules, options.mirrorFolder, options.keeping)
    , m_config(host(), m_ingest.strand(), options.mirrorFolder, options.keeping)
{
    connect(m_source.get(), &Source::changed, this, &Run::takeSource);
    connect(&m_ingest, &Ingest::changed, this, &Run::takeIngest);
    connect(&m_config, &RunConfig::changed, this, [this] { takeIngest(true); });
    connect(&host(), &Host::statusChanged, this, &Run::changed);
    connect(this, &Run::changed, this, [this] { ++m_changeCount; });
    takeSource();
    m_ingest.advance();
}

/// Outputs are remembered, so that they open again offline.
void Run::takeSource()
{
    const RunSpec before = m_spec;
    m_spec.job = m_source->memory();
    m_spec.isFolder = m_spec.isFolder || m_source->isFolder();
    for (const QString &name : m_source->outputs()) {
        if (m_spec.files.size() < MaxFiles && !m_spec.files.contains(name))
            m_spec.files.insert(name.isEmpty() ? 0 : m_spec.files.size(), name);
    }
    // Until a path has been seen, it is taken for a file.
    const auto main = std::ranges::find(m_ingest.outputs(), QString(), &RunOutput::name);
    if (m_spec.isFolder && main != m_ingest.outputs().end() && (*main)->isReplayed() && (*main)->bytesParsed() == 0)
        m_spec.files.removeAll(QString());

    QStringList wanted = m_spec.files;
    wanted.removeIf([this](const QString &name) { return m_spec.droppedFiles.contains(name); });
    m_ingest.setOutputs(wanted, m_spec.skippedBytes);
    if (m_spec != before)
        noteSpecChange();
}

void Run::takeIngest(bool hasNewPoints)
{
    if (m_spec.isFolder && m_spec.files.contains(QString()))
        takeSource();
    lookForConfig();
    if (hasNewPoints) {
        adoptLabels();
        mergeOutputs();
    }
    notePace();
    emit changed();
}

void Run::adoptLabels()
{
    const qsizetype taken = m_spec.takenLabels.size();
    for (const std::unique_ptr<RunOutput> &output : m_ingest.outputs())
        takeLabels(m_spec, output->decoded()->state().labels);

    const QString project = m_spec.isMoved ? QString() : trackedProjectOf(*this);
    const bool moves = !project.isEmpty() && project != m_spec.project;
    if (moves)
        m_spec.project = project;
    if (moves || m_spec.takenLabels.size() != taken)
        noteSpecChange();
}

void Run::noteSpecChange()
{
    ++m_specRevision;
    emit specChanged();
}

void Run::lookForConfig()
{
    const bool hasOnlyItsId = !m_spec.isNamedByUser && m_spec.path.endsWith(u'/' + m_spec.name);
    if (hasOnlyItsId && !m_source->title().isEmpty() && m_source->title() != m_spec.name)
        edit([this](RunSpec &spec) { spec.name = m_source->title(); });
    if (!m_source->command().isEmpty())
        m_config.setCommandLine(m_source->command());
    // A year of old runs would cost the host a listing each, at every start.
    const bool isOld = QDateTime::currentSecsSinceEpoch() - lastWritten() > OldSeconds && !m_ingest.outputs().empty()
                       && std::ranges::all_of(m_ingest.outputs(), &RunOutput::isResting);
    const bool isKnown = std::ranges::all_of(m_ingest.outputs(), &RunOutput::isReplayed);
    const bool isWanted = (isKnown && !isOld) || m_ingest.isUrgent() || m_ingest.hasFetched();
    if (isWanted && m_source->isSettled() && !m_spec.isEarlier())
        m_config.look(*m_source, m_spec.files);
}

void Run::notePace()
{
    const bool isLive =
        isFollowed() && !loadedFraction() && std::ranges::all_of(m_ingest.outputs(), &RunOutput::hasCaughtUp);
    if (!isLive || !m_source->isSettled() || !m_parts.isEmpty() || m_ingest.outputs().empty())
        return;
    const int attempt = m_metrics.attempts().isEmpty() ? 0 : m_metrics.attempts().back().number;
    if (m_pace.note(m_metrics.progress().step, attempt, double(QDateTime::currentMSecsSinceEpoch()) / 1000))
        mergeOutputs();
}

MergePart Run::asPart() const
{
    MergePart part{{}, m_spec.batchSize, m_config.batchSize(), m_spec.firstAttempt, m_spec.lastAttempt};
    for (const std::unique_ptr<RunOutput> &output : m_ingest.outputs())
        part.inputs.push_back({showsOnlyItsEnd() ? output->preview() : output->decoded(),
                               output->name().isEmpty() ? m_source->mainPath() : output->name(),
                               output->lastWritten()});
    return part;
}

void Run::mergeOutputs()
{
    std::vector<MergePart> parts;
    for (const Run *part : std::as_const(m_parts))
        parts.push_back(part->asPart());
    parts.push_back(asPart());

    MergeChoices choices{m_spec.continuedAttempts, {}, m_spec.corrections};
    if (m_spec.goal)
        choices.directions.insert(m_spec.goal->series, m_spec.goal->isHigherBetter ? 1 : -1);
    m_metrics.assign(merge(parts, choices, m_parts.isEmpty() ? m_pace.rates() : nullptr));
    emit pointsChanged();
}

void Run::setParts(const QList<Run *> &parts)
{
    for (Run *part : std::as_const(m_parts))
        part->disconnect(this);
    m_parts = parts;
    m_spec.parts.clear();
    for (const Run *part : parts) {
        m_spec.parts += part->m_spec.id;
        connect(part, &Run::pointsChanged, this, &Run::mergeOutputs);
        connect(part, &Run::changed, this, &Run::changed);
    }
    mergeOutputs();
    noteSpecChange();
    emit changed();
}

void Run::edit(const std::function<void(RunSpec &)> &change)
{
    const RunSpec before = m_spec;
    change(m_spec);
    if (m_spec == before)
        return;
    // Thousands may be ticked, named or moved at once, and that changes no point.
    if (m_spec == withLabelsOf(m_spec, before)) {
        noteSpecChange();
        emit changed();
        return;
    }
    for (Run *part : m_spec.batchSize != before.batchSize ? m_parts : QList<Run *>())
        part->edit([this](RunSpec &spec) { spec.batchSize = m_spec.batchSize; });
    if (m_spec.since != before.since || m_spec.firstAttempt != before.firstAttempt)
        m_pace = ArrivalPace();
    takeSource();
    mergeOutputs();
    noteSpecChange();
    emit changed();
}

QList<const RunOutput *> Run::files() const
{
    QList<const RunOutput *> all;
    for (const Run *part : m_parts)
        all += part->files();
    for (const std::unique_ptr<RunOutput> &output : m_ingest.outputs())
        all += output.get();
    return all;
}

QStringList Run::fileNames() const
{
    const QList<const RunOutput *> own = files();
    if (own.size() == 1 && own.front()->name().isEmpty())
        return {QString()};

    QStringList names;
    const auto add = [&](const Run &run) {
        for (const std::unique_ptr<RunOutput> &output : run.m_ingest.outputs()) {
            const QString label = run.m_source->labelOf(output->name());
            names += m_parts.isEmpty() ? label : joinPath(run.m_spec.name, label);
        }
    };
    for (const Run *part : m_parts)
        add(*part);
    add(*this);
    return names;
}

QStringList Run::undecidedFiles() const
{
    QStringList names = m_source->doubtfulOutputs();
    names.removeIf([this](const QString &name) { return m_spec.files.contains(name); });
    return names;
}

QList<Incident> Run::incidents() const
{
    QList<Incident> all;
    int file = int(files().size() - std::ssize(m_ingest.outputs()));
    for (const std::unique_ptr<RunOutput> &output : m_ingest.outputs()) {
        // An incident stands at the end of a log, and so belongs to its last attempt.
        if (const std::optional<Incident> &incident = output->decoded()->state().incident;
            incident && !m_spec.lastAttempt) {
            all += *incident;
            all.back().cause.file = file;
        }
        ++file;
    }
    return all;
}

QList<ProblemLine> Run::problems() const
{
    QList<ProblemLine> all;
    int file = 0;
    for (const RunOutput *output : files()) {
        for (const quint32 line : output->decoded()->problemLines())
            all += ProblemLine{file, line};
        ++file;
    }
    return all;
}

bool Run::hasFinished() const
{
    const auto latest = [this](Training training) {
        std::optional<qint64> time;
        for (const std::unique_ptr<RunOutput> &output : m_ingest.outputs()) {
            if (output->decoded()->state().training == training)
                time = std::max(time.value_or(0), output->lastWritten());
        }
        return time;
    };
    const std::optional<qint64> end = latest(Training::Finished);
    const bool runsAgain = m_source->state().stage == JobState::Stage::Running && m_source->startedAt() > end;
    return end && !m_spec.lastAttempt && !runsAgain && latest(Training::UnderWay) <= *end + LateSeconds;
}

QString Run::nameOf(const Series &series) const
{
    const SeriesInfo &info = series.info();
    return m_spec.seriesNames.isEmpty() ? info.name : m_spec.seriesNames.value(info.key(), info.name);
}

bool Run::isHidden(const Series &series) const
{
    return !m_spec.hiddenSeries.isEmpty() && m_spec.hiddenSeries.contains(series.info().key());
}

const Series *Run::headline(Role role, Phase phase) const
{
    return m_metrics.preferred([=, this](const Series &series) {
        return series.info().role == role && series.info().phase == phase && !isHidden(series);
    });
}

bool Run::isSettled() const
{
    return m_source->isSettled() && m_ingest.isSettled() && !m_config.isBusy();
}

std::optional<Error> Run::problem() const
{
    if (const std::optional<Error> problem = m_source->problem())
        return problem;
    // Files come and go in a folder, and a job need not have written all of its own.
    const bool mayLackSome = m_spec.isFolder || m_ingest.outputs().size() > 1 || m_source->mainPath().isEmpty();
    for (const std::unique_ptr<RunOutput> &output : m_ingest.outputs()) {
        const std::optional<Error> error = output->problem();
        if (error && !(mayLackSome && error->kind == Error::Kind::NotFound))
            return error;
    }
    return std::nullopt;
}

QStringList Run::notices() const
{
    QStringList all;
    for (const QString &name : m_ingest.replacedOutputs()) {
        // A table is often saved whole as it grows.
        if (!looksLikeTable(name)) {
            all += tr("%1 was rotated or replaced. What was read of it is kept, and the new file follows that.")
                       .arg(m_source->labelOf(name));
        }
    }
    for (const std::unique_ptr<RunOutput> &output : m_ingest.outputs())
        all += output->decoded()->notices();
    if (showsOnlyItsEnd())
        all += tr("The charts show only the end of the log, until the rest has been read.");
    all += recordNotices(*this) + m_config.notices() + m_source->notices();
    if (m_spec.files.size() >= MaxFiles)
        all += tr("Only %1 outputs are read for one run. Choose a folder further down.").arg(MaxFiles);
    all.removeDuplicates();
    return all;
}

qint64 Run::lastWritten() const
{
    qint64 last = 0;
    for (const std::unique_ptr<RunOutput> &output : m_ingest.outputs())
        last = std::max(last, output->lastWritten());
    return last;
}

/// Beside other outputs, a log's end could be taken for a later attempt.
bool Run::showsOnlyItsEnd() const
{
    return m_parts.isEmpty() && m_ingest.outputs().size() == 1 && m_ingest.outputs().front()->preview();
}

qint64 Run::storedBytes() const
{
    qint64 bytes = 0;
    for (const RunOutput *output : files())
        bytes += output->storedBytes();
    return bytes;
}

qint64 Run::mirroredBytes() const
{
    qint64 bytes = 0;
    for (const RunOutput *output : files())
        bytes += output->mirroredBytes();
    return bytes;
}

} // namespace trainscope
