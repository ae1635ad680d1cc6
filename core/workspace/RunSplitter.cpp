#include "core/workspace/RunSplitter.h"

#include "core/logs/LogNames.h"
#include "core/merge/OutputSeries.h"
#include "core/workspace/Workspace.h"

#include <QDateTime>

namespace trainscope {

namespace {

constexpr qsizetype MostAttemptsSplit = 100;

std::optional<std::size_t> freshStartIn(const Run &run, const RunOutput &output)
{
    return firstFreshStart({output.decoded(), run.source().labelOf(output.name())});
}

/// The attempts in which the output has points, from that row on.
std::optional<std::pair<int, int>> attemptsIn(const Run &run, int file, quint32 firstRow = 0)
{
    std::optional<std::pair<int, int>> range;
    for (const Series *series : run.metrics().seriesWithDuplicates()) {
        for (const Piece &piece : series->pieces()) {
            if (piece.file != file || series->info().isDerived() || series->rowIndex(piece.start) < firstRow)
                continue;
            const auto [first, last] = range.value_or(std::pair(piece.attempt, piece.attempt));
            range = {std::min(first, piece.attempt), std::max(last, piece.attempt)};
        }
    }
    return range;
}

/// Where the first record of that attempt begins in the mirror of a text that several attempts have added to.
std::optional<qint64> startOfAttempt(const Run &run, int file, int attempt)
{
    std::optional<qint64> line;
    for (const Series *series : run.metrics().seriesWithDuplicates()) {
        for (const Piece &piece : series->pieces()) {
            const qint64 first = qint64(series->row(piece.start).line) - 1;
            if (piece.file == file && piece.attempt >= attempt && !series->info().isDerived() && first >= 0)
                line = std::min(line.value_or(first), first);
        }
    }
    const LogText &text = run.files().at(file)->text();
    if (!line || *line >= text.lineCount() || text.blocks()[text.blockOf(*line)].decoded)
        return std::nullopt;

    const qsizetype index = text.blockOf(*line);
    const TextBlock &block = text.blocks()[index];
    qint64 offset = block.offset;
    for (const QByteArray &before : text.readBlock(index).first(*line - block.firstLine))
        offset += before.size() + 1;
    return offset;
}

/// The copy is not followed, so what concerns a run's future stays with the run.
RunSpec pastOf(const RunSpec &run)
{
    RunSpec past = run;
    past.id = newId();
    past.until = QDateTime::currentSecsSinceEpoch();
    past.files.clear();
    past.droppedFiles.clear();
    past.skippedBytes.clear();
    past.fetch = RunSpec::Fetch::None;
    past.awaitedCheckpoints.clear();
    past.thresholds.clear();
    past.givenName.clear();
    return past;
}

} // namespace

RunSplitter::RunSplitter(Workspace &workspace)
    : m_workspace(workspace)
{
    connect(&workspace, &Workspace::runChanged, this, &RunSplitter::check);
}

void RunSplitter::check(Run *run)
{
    const std::vector<std::unique_ptr<RunOutput>> &outputs = run->ingest().outputs();
    if (run->spec().isEarlier() || !run->parts().isEmpty() || !std::ranges::all_of(outputs, &RunOutput::isReplayed))
        return;
    const bool hasNoJob = run->source().state().stage == JobState::Stage::Unseen;
    if (hasNoJob && run->metrics().attempts().size() < 2)
        return;
    Known &known = m_known[run->spec().id];
    noteEnding(*run, known);
    if (known.isSplitting || run->metrics().attempts().size() < 2 || !run->ingest().isSettled())
        return;

    std::optional<int> attempt = overwritingAttempt(*run);
    if (!attempt)
        attempt = relaunchedAttempt(*run, known);
    if (attempt > 0 && m_workspace.runs().contains(run))
        splitOffEarlier(*run, *attempt);
}

void RunSplitter::noteEnding(const Run &run, Known &known)
{
    const Source &source = run.source();
    known.wasSeenRunning = known.wasSeenRunning || source.state().stage == JobState::Stage::Running;
    const bool isNoted = known.ending && known.ending->memory.endedAt == source.memory().endedAt;
    if (!source.state().hasEnded() || source.memory().pid == 0 || isNoted)
        return;

    known.ending = Ending{source.memory(), {}, run.config().stored(), run.metrics().attempts().size()};
    for (const std::unique_ptr<RunOutput> &output : run.ingest().outputs())
        known.ending->sizes.insert(output->name(),
                                   known.wasSeenRunning ? output->mirroredBytes() : output->bytesWhenOpened());
}

/// A table that is overwritten beside a log that goes on is only a later attempt.
std::optional<int> RunSplitter::overwritingAttempt(const Run &run)
{
    const QList<const RunOutput *> outputs = run.files();
    const auto isTrainingLog = [&run](const RunOutput *output) {
        const QString label = run.source().labelOf(output->name());
        return !looksLikeTable(label) && !looksLikeRecords(label)
               && output->decoded()->state().training != Training::NotSeen;
    };
    const bool hasLog = std::ranges::any_of(outputs, isTrainingLog);
    for (int file = 0; file < outputs.size(); ++file) {
        const std::optional<std::size_t> start =
            hasLog && !isTrainingLog(outputs[file]) ? std::nullopt : freshStartIn(run, *outputs[file]);
        const auto attempts =
            start ? attemptsIn(run, file, outputs[file]->decoded()->fileStarts()[*start]) : std::nullopt;
        if (attempts && !run.spec().continuedAttempts.contains(attempts->first))
            return attempts->first;
    }
    return std::nullopt;
}

/// A process was followed because it wrote to the same files, but it trains from the start.
std::optional<int> RunSplitter::relaunchedAttempt(const Run &run, const Known &known)
{
    const QList<Attempt> &attempts = run.metrics().attempts();
    if (!known.ending || known.ending->memory.started == run.source().memory().started
        || !run.source().mainPath().isEmpty() || known.ending->attempts == 0
        || attempts.size() <= known.ending->attempts)
        return std::nullopt;
    const Attempt &next = attempts[known.ending->attempts];
    return next.firstStep <= attempts.front().firstStep ? std::optional(next.number) : std::nullopt;
}

/// Where the new run begins in the output's mirror.
qint64 RunSplitter::offsetOf(const Run &run, int file, int attempt, const Known &known)
{
    const RunOutput &output = *run.files().at(file);
    if (const std::optional<std::size_t> start = freshStartIn(run, output))
        return output.fileStarts().at(qsizetype(*start));

    const std::optional<std::pair<int, int>> attempts = attemptsIn(run, file);
    const bool holdsBoth = attempts && attempts->first < attempt && attempts->second >= attempt;
    // The end of a process is noticed seconds late, when the next may have written already.
    if (const std::optional<qint64> start = holdsBoth ? startOfAttempt(run, file, attempt) : std::nullopt)
        return known.ending ? std::min(*start, known.ending->sizes.value(output.name(), *start)) : *start;

    const qint64 lastReplacement = output.fileStarts().isEmpty() ? output.skippedBytes() : output.fileStarts().back();
    if (known.ending && (attempts || output.fileStarts().isEmpty()))
        return std::max(known.ending->sizes.value(output.name()), output.skippedBytes());
    if (!attempts)
        return lastReplacement;
    return attempts->second < attempt && lastReplacement == output.skippedBytes() ? output.mirroredBytes()
                                                                                  : lastReplacement;
}

void RunSplitter::splitOffEarlier(Run &run, int attempt)
{
    Known &known = m_known[run.spec().id];
    const qint64 since = run.source().startedAt().value_or(QDateTime::currentSecsSinceEpoch());
    RunSpec earlier = pastOf(run.spec());
    earlier.job = known.ending ? known.ending->memory : JobMemory();
    earlier.until = since;
    earlier.shown = false;
    const auto sameName = std::ranges::count_if(m_workspace.runsWithParts(), [&run](const Run *other) {
        return other->spec().isEarlier() && other->spec().path == run.spec().path && &other->host() == &run.host();
    });
    earlier.name = tr("%1 (earlier run %2)").arg(run.spec().originalName(), QString::number(sameName + 1));

    QList<Ingest::Slice> slices;
    QMap<QString, qint64> skips = run.spec().skippedBytes;
    const QList<const RunOutput *> outputs = run.files();
    for (int file = 0; file < outputs.size(); ++file) {
        const Ingest::Slice slice{outputs[file]->name(), outputs[file]->skippedBytes(),
                                  offsetOf(run, file, attempt, known)};
        if (slice.end > slice.begin) {
            slices += slice;
            skips.insert(slice.output, slice.end);
        }
    }
    if (slices.isEmpty())
        return;

    known.isSplitting = true;
    addCopy(run, earlier, slices, known.ending ? known.ending->config : run.config().stored(),
            [this, &run, skips, since] {
                m_known.remove(run.spec().id);
                run.edit([&](RunSpec &spec) {
                    spec.skippedBytes = skips;
                    spec.since = since;
                    spec.firstAttempt = 0;
                    spec.continuedAttempts.clear();
                });
            });
}

void RunSplitter::splitAttempts(Run &run)
{
    const QList<Attempt> attempts = run.metrics().attempts();
    if (attempts.size() > MostAttemptsSplit) {
        emit m_workspace.noticed(
            tr("%1 has more than %2 attempts, which is too many to split. Check that its steps are read right.")
                .arg(run.spec().name, QString::number(MostAttemptsSplit)));
        return;
    }
    QList<Ingest::Slice> slices;
    for (const std::unique_ptr<RunOutput> &output : run.ingest().outputs())
        slices += Ingest::Slice{output->name(), output->skippedBytes(), output->mirroredBytes()};

    const RunSpec whole = run.spec();
    const auto nameOf = [name = whole.name](qsizetype index) {
        return tr("%1, attempt %2").arg(name, QString::number(index + 1));
    };
    for (qsizetype i = 0; i + 1 < attempts.size(); ++i) {
        RunSpec part = pastOf(whole);
        part.name = nameOf(i);
        part.job = {};
        part.continuedAttempts.clear();
        part.firstAttempt = whole.firstAttempt + attempts[i].number;
        part.lastAttempt = whole.firstAttempt + attempts[i + 1].number - 1;
        const int rest = *part.lastAttempt + 1;
        addCopy(run, part, slices, run.config().stored(),
                [&run, rest, name = nameOf(i + 1), first = part.firstAttempt] {
                    // Copies end in order. After one has failed, the run keeps that attempt and the later ones.
                    if (run.spec().firstAttempt > first
                        || run.metrics().attempts().value(0).number + run.spec().firstAttempt < first)
                        return;
                    run.edit([&](RunSpec &spec) {
                        spec.name = name;
                        spec.givenName.clear();
                        spec.firstAttempt = rest;
                        spec.continuedAttempts.clear();
                    });
                });
    }
}

void RunSplitter::addCopy(Run &run, RunSpec spec, const QList<Ingest::Slice> &slices, const RunConfig::Stored &config,
                          const std::function<void()> &then)
{
    for (const Ingest::Slice &slice : slices)
        spec.files += slice.output;
    const QString folder = m_workspace.mirrorFolderOf(m_workspace.machineOf(run), spec);
    run.ingest().strand().post([folder, config] { RunConfig::save(folder, config); });
    run.ingest().copyMirrors(slices, folder, {&run, [=, this, &run](const Result<> &copied) {
                                                  if (!copied) {
                                                      emit m_workspace.noticed(copied.error().text());
                                                      return;
                                                  }
                                                  m_workspace.addEarlierRun(run, spec);
                                                  then();
                                              }});
}

} // namespace trainscope
