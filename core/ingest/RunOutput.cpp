#include "core/ingest/RunOutput.h"

#include "core/ingest/EndPreview.h"
#include "core/series/Indexes.h"

#include <QDateTime>

#include <cmath>

namespace trainscope {

using namespace std::chrono_literals;

namespace {

/// How long a log must be silent before a last line without its end is read, for each kind of LastLine.
constexpr std::chrono::seconds SilenceBeforeWholeLine = 2s;
constexpr std::chrono::seconds SilenceBeforeUnsureLine = 30s;
constexpr std::chrono::seconds SilenceBeforeCutLine = 10min;

constexpr qsizetype MostLightBytes = 4 << 10;

} // namespace

RunOutput::RunOutput(Strand &strand, OutputReader::Options options, Rhythm &rhythm)
    : m_strand(strand)
    , m_options(std::move(options))
    , m_reader(makeReader())
    , m_rhythm(rhythm)
    , m_content{.text = OutputReader::emptyText(m_options.mirrorFolder)}
{
    m_quiet.setSingleShot(true);
    connect(&m_quiet, &QTimer::timeout, this, &RunOutput::considerLastLine);
    m_restTimer.setSingleShot(true);
    connect(&m_restTimer, &QTimer::timeout, this, &RunOutput::considerStoring);
}

RunOutput::~RunOutput() = default;

void RunOutput::advance(const FeedMaker &makeFeed)
{
    if (m_stage == Stage::New)
        open();
    else if (m_stage == Stage::Replayed && m_needsFeed && m_jobs == 0)
        follow(makeFeed);
    updatePreview();
}

void RunOutput::open()
{
    m_stage = Stage::Replaying;
    if (m_options.mirrorFolder.isEmpty())
        return replay();
    using Stored = std::optional<StoredOutput>;
    const auto take = [this](Result<Stored> stored) {
        if (*stored)
            restore(std::move(**stored));
        else
            replay();
    };
    work<Stored>(std::mem_fn(&OutputReader::restore), take, Strand::Weight::Light);
}

void RunOutput::restore(StoredOutput stored)
{
    m_stage = Stage::Replayed;
    m_storedBytes = m_reader->outputStore()->bytes();
    m_reader.reset();
    m_content = std::move(stored.content);
    m_viewsAreStale = true;
    m_position = stored.position;
    m_bytesWhenOpened = stored.mirroredBytes;
    m_mirroredBytes = stored.mirroredBytes;
    m_parsedBytes = stored.mirroredBytes;
    m_finished = stored.isFinished;
    m_rhythm.assume(stored.lastWritten, QDateTime::currentSecsSinceEpoch());
    if (stored.hasUnfinishedText)
        m_quiet.start(shortestWait());
}

void RunOutput::replay()
{
    work<OutputReader::Opened>(std::mem_fn(&OutputReader::open), [this](const Result<OutputReader::Opened> &opened) {
        if (!opened)
            return failWith(opened.error());
        m_position = opened->position;
        m_bytesWhenOpened = opened->mirroredBytes;
        m_mirroredBytes = opened->mirroredBytes;
        m_parsedBytes = opened->skipped;
        m_rhythm.assume(opened->modified, QDateTime::currentSecsSinceEpoch());
        replayNext();
    });
}

void RunOutput::replayNext()
{
    if (m_parsedBytes == m_mirroredBytes) {
        m_stage = Stage::Replayed;
        return;
    }
    work<OutputReader::Update>(std::mem_fn(&OutputReader::replay), [this](Result<OutputReader::Update> update) {
        if (!update)
            return failWith(update.error());
        take(std::move(*update));
        replayNext();
    });
}

void RunOutput::follow(const FeedMaker &makeFeed)
{
    m_needsFeed = false;
    m_viewsAreStale = m_viewsAreStale || m_preview;
    m_preview.reset();
    m_feed.reset();
    m_feed = makeFeed({m_position, m_options.mirrorFolder, std::bind_front(&RunOutput::append, this)});
    if (!m_feed) {
        if (!m_finished && m_parsedBytes > 0)
            finish();
        return;
    }
    connect(m_feed.get(), &LogFeed::changed, this, &RunOutput::feedChanged);
    connect(m_feed.get(), &LogFeed::fileReplaced, this, &RunOutput::replaced);
    connect(m_feed.get(), &LogFeed::noticed, this, &RunOutput::noticed);
    if (follower()) {
        connect(&follower()->host(), &Host::statusChanged, m_feed.get(), [this] {
            if (m_feed->hasCaughtUp())
                m_rhythm.noteOutage();
        });
    }
}

void RunOutput::append(Chunk chunk, Reply<void> reply)
{
    if (isResting())
        return whenAwake([=, this] { append(chunk, reply); });
    if (m_feed->hasCaughtUp() || m_rhythm.hasGrown()) {
        m_rhythm.noteGrowth(m_feed->lastModified(), QDateTime::currentSecsSinceEpoch());
        emit grew();
    }
    const bool continuesLastLine = m_finished && !chunk.startsFile;
    m_finished = false;
    m_tried.reset();

    // The reply goes out before decoding, so that the next chunk is fetched meanwhile.
    const auto job = [chunk, reply](OutputReader &reader) {
        const Result<> stored = reader.store(chunk);
        reply.post(stored);
        return stored.map([&] { return reader.parse(chunk); });
    };
    const auto takeUpdate = [=, this](Result<OutputReader::Update> update) {
        if (!update)
            return;
        if (chunk.startsFile)
            m_position = {};
        m_position.advance(chunk.bytes);
        m_position.identity = chunk.identity;
        if ((continuesLastLine || update->isMisread) && !m_options.mirrorFolder.isEmpty())
            emit outdated();
        else
            take(std::move(*update));
    };

    work<OutputReader::Update>(job, takeUpdate,
                               chunk.bytes.size() < MostLightBytes ? Strand::Weight::Light : Strand::Weight::Heavy);
}

void RunOutput::take(OutputReader::Update update)
{
    ++m_updateCount;
    m_looseBytes += update.batch.bytes();
    m_updates.push_back(std::move(update.batch));
    m_content.text.apply(update.blocks);
    m_parsedBytes = update.parsedBytes;
    m_mirroredBytes = m_options.mirrorFolder.isEmpty() ? 0 : std::max(m_mirroredBytes, m_parsedBytes);
    if (update.fileStart)
        m_content.fileStarts += *update.fileStart;
    m_hasUnfinishedText = update.hasUnfinishedText;
    if (update.hasUnfinishedText)
        m_quiet.start(shortestWait());
    else
        m_quiet.stop();
}

bool RunOutput::applyUpdates()
{
    const std::vector<Batch> updates = std::exchange(m_updates, {});
    for (const Batch &batch : updates)
        m_content.decoded->apply(batch);
    const bool hasChanged = m_viewsAreStale || !updates.empty();
    m_viewsAreStale = false;
    considerStoring();
    return hasChanged;
}

/// A reader of another's mirror gets no more bytes, so it waits for none.
std::chrono::milliseconds RunOutput::shortestWait() const
{
    return m_options.keeping == Keeping::OnlyReads ? 0s : SilenceBeforeWholeLine;
}

void RunOutput::updatePreview()
{
    const qint64 backlog = follower() ? follower()->bytesBehind() : 0;
    if (m_preview && backlog <= 2 * LogFeed::ChunkBytes) {
        m_preview.reset();
        m_viewsAreStale = true;
    }
    if (m_preview || backlog < EndPreview::LeastBacklog || m_options.hasHeaderLine)
        return;
    // The first bytes show whether it is plain text, and how it counts its steps.
    const bool isPlainText = text().lineCount() > 0 && !text().blocks().back().decoded;
    if (isPlainText && EndPreview::standsAlone(*decoded())) {
        m_preview = std::make_unique<EndPreview>(*follower(), m_options);
        connect(m_preview.get(), &EndPreview::changed, this, [this] {
            m_viewsAreStale = true;
            emit changed();
        });
    }
}

std::shared_ptr<Decoded> RunOutput::preview() const
{
    return m_preview ? m_preview->decoded() : nullptr;
}

void RunOutput::failWith(const Error &error)
{
    m_stage = Stage::Failed;
    m_needsFeed = false;
    m_preview.reset();
    m_feed.reset();
    m_problem = error;
}

void RunOutput::feedChanged()
{
    m_rhythm.assume(m_feed->lastModified(), QDateTime::currentSecsSinceEpoch());
    if (m_feed->hasEnded() && !m_finished)
        finish();
    emit changed();
}

void RunOutput::considerLastLine()
{
    if (m_jobs > 0 || bytesLeft() > 0 || m_needsFeed)
        return m_quiet.start(shortestWait());
    if (isResting())
        return whenAwake([this] { considerLastLine(); });

    // Without a mirror to go back to, a wrong guess could not be taken back.
    const bool mayGuess = !m_options.mirrorFolder.isEmpty();
    const std::chrono::seconds silence(QDateTime::currentSecsSinceEpoch() - lastWritten());
    const bool isOnlyLine = text().lineCount() <= 1 && decoded()->tracks().empty();
    if (mayGuess && (m_writerHasEnded || isOnlyLine || (m_tried == LastLine::Cut)))
        return finish();

    LastLine worst = LastLine::Whole;
    if (mayGuess && silence >= SilenceBeforeUnsureLine)
        worst = silence >= SilenceBeforeCutLine ? LastLine::Cut : LastLine::Unsure;
    if (m_tried == worst) {
        if (m_options.keeping == Keeping::OnlyReads)
            emit changed();
        else if (mayGuess)
            m_quiet.start((worst == LastLine::Whole ? SilenceBeforeUnsureLine : SilenceBeforeCutLine) - silence);
        return;
    }
    m_tried = worst;
    work<OutputReader::Update>([worst](OutputReader &reader) { return reader.readLastLine(worst); },
                               [this](Result<OutputReader::Update> update) { take(std::move(*update)); });
}

void RunOutput::setWriterHasEnded(bool hasEnded)
{
    if (hasEnded && !m_writerHasEnded && m_quiet.isActive())
        m_quiet.start(0);
    m_writerHasEnded = hasEnded;
}

void RunOutput::finish()
{
    m_finished = true;
    whenAwake([this] {
        work<OutputReader::Update>(std::mem_fn(&OutputReader::finish),
                                   [this](Result<OutputReader::Update> update) { take(std::move(*update)); });
    });
}

bool RunOutput::isPlotted(qint64 line, double value) const
{
    return std::ranges::any_of(decoded()->tracks(), [&](const Track &track) {
        const auto lineOf = [&](qsizetype index) { return qint64(decoded()->rows()[track.rowIndex(index)].line); };
        // Of a redrawn bar, only the last point is on the screen.
        const qsizetype last =
            firstIndexNot(0, track.size(), [&](qsizetype index) { return lineOf(index) <= line; }) - 1;
        if (last < 0 || lineOf(last) != line)
            return false;
        return isSameValue(track.value(last), value);
    });
}

std::optional<Error> RunOutput::problem() const
{
    return m_feed ? m_feed->problem() : m_problem;
}

bool RunOutput::isSettled() const
{
    return m_jobs == 0 && m_updates.empty() && hasCaughtUp() && (problem() || follower() || bytesLeft() == 0);
}

bool RunOutput::isIdle() const
{
    return isReplayed() && !m_needsFeed && m_jobs == 0 && m_updates.empty() && !m_quiet.isActive();
}

qint64 RunOutput::bytesLeft() const
{
    if (m_stage == Stage::Replaying)
        return m_mirroredBytes - m_parsedBytes;
    return m_feed ? m_feed->bytesBehind() : 0;
}

} // namespace trainscope
