#include "core/runs/RunFile.h"

#include "core/series/Metrics.h"

#include <QDateTime>

#include <algorithm>
#include <cmath>

namespace trainscope {

using namespace std::chrono_literals;

namespace {

/// Buffered output stops in the middle of a number, so a line without its end is read only after this much silence,
/// or sooner where it is all that the log holds.
constexpr auto SilenceBeforeLastLine = 10min;
constexpr auto SilenceBeforeOnlyLine = 2s;

} // namespace

RunFile::RunFile(Pipeline pipeline, int number, QString name, int rank, QString mirrorFolder, Rhythm &rhythm)
    : m_pipeline(std::move(pipeline))
    , m_number(number)
    , m_name(std::move(name))
    , m_rank(rank)
    , m_mirrorFolder(std::move(mirrorFolder))
    , m_rhythm(rhythm)
    , m_text(RunReader::emptyText(m_mirrorFolder))
{
    m_quiet.setSingleShot(true);
    connect(&m_quiet, &QTimer::timeout, this, &RunFile::considerFinishing);
}

template<typename T, typename Work>
void RunFile::work(Work job, std::function<void(Result<T>)> handler)
{
    ++m_jobs;
    const Reply<T> reply(this, [this, handler = std::move(handler)](Result<T> result) {
        --m_jobs;
        handler(std::move(result));
        emit changed();
    });
    m_pipeline.strand.post(
        [reader = m_pipeline.reader, number = m_number, job, reply] { reply.post(job(*reader, number)); });
}

void RunFile::replay()
{
    if (std::exchange(m_stage, std::max(m_stage, Stage::Replaying)) != Stage::New)
        return;
    work<RunReader::Opened>([name = m_name, rank = m_rank, folder = m_mirrorFolder](
                                RunReader &reader, int file) { return reader.open(file, name, rank, folder); },
                            [this](const Result<RunReader::Opened> &opened) {
                                if (!opened)
                                    return failWith(opened.error());
                                m_position = opened->position;
                                m_mirroredBytes = opened->mirroredBytes;
                                m_rhythm.assume(opened->modified, QDateTime::currentSecsSinceEpoch());
                                replayNext();
                            });
}

void RunFile::replayNext()
{
    if (m_parsedBytes == m_mirroredBytes) {
        m_stage = Stage::Replayed;
        return;
    }
    work<RunReader::Update>([](RunReader &reader, int file) { return reader.replay(file); },
                            [this](const Result<RunReader::Update> &update) {
                                if (!update)
                                    return failWith(update.error());
                                take(*update);
                                replayNext();
                            });
}

void RunFile::follow(const FeedMaker &makeFeed)
{
    if (m_stage != Stage::Replayed || m_feed)
        return;
    m_feed = makeFeed({m_position, m_mirrorFolder, std::bind_front(&RunFile::append, this)});
    connect(m_feed.get(), &LogFeed::changed, this, &RunFile::feedChanged);
    connect(m_feed.get(), &LogFeed::fileReplaced, this, &RunFile::replaced);
    if (follower())
        connect(&follower()->host(), &Host::statusChanged, this, [this] {
            if (m_feed->hasCaughtUp())
                m_rhythm.noteOutage();
        });
}

void RunFile::append(Chunk chunk, Reply<void> reply)
{
    if (!isReplayed()) {
        QTimer::singleShot(20ms, this, [=, this] { append(chunk, reply); });
        return;
    }
    if (chunk.bytes.isEmpty()) {
        finish();
        reply.post({});
        return;
    }
    if (!m_feed || m_feed->hasCaughtUp() || m_rhythm.hasGrown())
        m_rhythm.noteGrowth(m_feed ? m_feed->lastModified() : 0, QDateTime::currentSecsSinceEpoch());
    if (std::exchange(m_finished, false) && !chunk.startsFile) {
        // A command would not print these bytes again.
        work<void>([chunk](RunReader &reader, int file) { return reader.store(file, chunk); },
                   [this](const Result<> &) { emit outdated(); });
        return;
    }
    // The reply goes out before parsing, so that the next chunk is fetched meanwhile.
    const auto job = [chunk, reply](RunReader &reader, int file) {
        const Result<> stored = reader.store(file, chunk);
        reply.post(stored);
        return stored.map([&] { return reader.parse(file, chunk); });
    };
    work<RunReader::Update>(job, [this](const Result<RunReader::Update> &update) {
        if (update)
            take(*update);
    });
}

void RunFile::take(const RunReader::Update &update)
{
    m_pipeline.metrics.apply(update.batch);
    m_text.apply(update.blocks);
    m_parsedBytes = update.parsedBytes;
    m_training = update.training;
    m_mirroredBytes = m_mirrorFolder.isEmpty() ? 0 : std::max(m_mirroredBytes, m_parsedBytes);
    if (update.hasUnfinishedText)
        m_quiet.start(SilenceBeforeOnlyLine);
    else
        m_quiet.stop();
}

void RunFile::failWith(const Error &error)
{
    m_stage = Stage::Failed;
    m_problem = error;
}

void RunFile::feedChanged()
{
    m_rhythm.assume(m_feed->lastModified(), QDateTime::currentSecsSinceEpoch());
    if (m_feed->hasEnded() && !m_finished)
        finish();
    emit changed();
}

void RunFile::considerFinishing()
{
    // Without a mirror and a file to go back to, a wrong guess could not be taken back.
    if (m_mirrorFolder.isEmpty() || (m_stage == Stage::Replayed && !m_feed))
        return;
    const std::chrono::seconds silence(QDateTime::currentSecsSinceEpoch() - lastWritten());
    if (m_jobs > 0 || bytesLeft() > 0)
        m_quiet.start(SilenceBeforeOnlyLine);
    else if (silence >= SilenceBeforeLastLine || (m_text.lineCount() <= 1 && m_pipeline.metrics.series().empty()))
        finish();
    else
        m_quiet.start(SilenceBeforeLastLine - silence);
}

void RunFile::finish()
{
    m_finished = true;
    work<RunReader::Update>([](RunReader &reader, int file) { return reader.finish(file); },
                            [this](const Result<RunReader::Update> &update) { take(*update); });
}

bool RunFile::isPlotted(qint64 line, double value) const
{
    return std::ranges::any_of(m_pipeline.metrics.series(), [&](const Series *series) {
        const auto [begin, end] = series->pointsOnLine(m_number, static_cast<quint32>(line));
        // Of a redrawn bar, only the last point is on the screen.
        const double plotted = begin < end ? series->value(end - 1) : 0;
        return begin < end && (plotted == value || (std::isnan(plotted) && std::isnan(value)));
    });
}

std::optional<Error> RunFile::problem() const
{
    return m_feed ? m_feed->problem() : m_problem;
}

bool RunFile::isSettled() const
{
    return m_jobs == 0
           && (problem() || (m_feed ? m_feed->hasCaughtUp() && (follower() || bytesLeft() == 0) : m_finished));
}

qint64 RunFile::bytesLeft() const
{
    return m_stage == Stage::Replaying ? m_mirroredBytes - m_parsedBytes : m_feed ? m_feed->bytesBehind() : 0;
}

} // namespace trainscope
