#include "core/sources/Source.h"

#include "core/base/Files.h"
#include "core/logs/LogNames.h"
#include "core/sources/Ownership.h"

#include <QDateTime>

namespace trainscope {

namespace {

constexpr qsizetype MaxNotices = 10;

} // namespace

Source::Source(const Context &context)
    : m_lookout(context.lookout)
    , m_mode(context.mode)
    , m_memory(context.memory)
    , m_state(m_memory.ending)
    , m_known(context.knownOutputs)
{}

std::unique_ptr<LogFeed> Source::follow(const QString &output, LogFeed::Start start)
{
    const QString path = pathOf(output);
    if (path.isEmpty())
        return nullptr;
    return m_lookout.follow(path, std::move(start), m_mode);
}

QString Source::pathOf(const QString &output) const
{
    return isAbsolutePath(output) ? fileOf(output) : QString();
}

QString Source::labelOf(const QString &output) const
{
    if (output.isEmpty())
        return mainPath().isEmpty() ? tr("output") : baseName(mainPath());
    const QString folder = joinPath(workingFolder(), {});
    return !workingFolder().isEmpty() && output.startsWith(folder) ? output.sliced(folder.size()) : output;
}

int Source::rankOf(const QString &output) const
{
    const auto known = m_memory.ranks.constFind(output);
    return known == m_memory.ranks.cend() ? rankInName(output) : *known;
}

std::optional<qint64> Source::startedAt() const
{
    return m_memory.began > 0 ? std::optional(m_memory.began) : std::nullopt;
}

QString Source::site() const
{
    return sites().contains(m_memory.site) ? m_memory.site : sites().value(0);
}

void Source::offer(const QString &output)
{
    if (m_outputs.contains(output))
        return;
    m_outputs += output;
    emit changed();
}

void Source::offerFile(const QString &name)
{
    if (!isCheckpointHistory(name))
        return offer(name);

    // Each checkpoint has the whole history fetched again, so the history is read only where nothing else holds it.
    const QString output = historyNameOf(name);
    const QString folder = output.left(output.lastIndexOf("checkpoint-*"));
    const auto holdsHistory = [&folder](const QString &other) {
        return other.startsWith(folder) && (looksLikeEventFile(other) || other.endsWith("trainer_log.jsonl"));
    };
    if (m_newestStates.value(output) == name || std::ranges::any_of(allOutputs(), holdsHistory))
        return;
    m_newestStates.insert(output, name);
    offer(output);
    emit feedOutdated(output);
}

void Source::offerAll(const FoundOutputs &found, const QString &prefix)
{
    QStringList certain = found.certain;
    std::ranges::stable_partition(certain, std::not_fn(isCheckpointHistory));
    for (const QString &path : std::as_const(certain))
        offerFile(prefix + path);

    QStringList doubtful;
    for (const QString &path : found.doubtful) {
        const QString output = historyNameOf(prefix + path);
        if (allOutputs().contains(output))
            offerFile(prefix + path);
        else
            doubtful += output;
        if (isCheckpointHistory(path))
            m_newestStates.insert(output, prefix + path);
    }
    m_doubtful = doubtful;
    if (prefix.isEmpty())
        m_configFiles = found.configs;
    emit changed();
}

QString Source::fileOf(const QString &output) const
{
    return output.endsWith("checkpoint-*/trainer_state.json") ? m_newestStates.value(output) : output;
}

void Source::remember(const JobMemory &memory)
{
    if (m_memory == memory)
        return;
    m_memory = memory;
    emit memoryChanged();
    emit changed();
}

void Source::report(const JobState &state)
{
    const bool fitsAStop = state.stage == JobState::Stage::Gone || (state.cause && state.cause->isStop());
    const bool hasObeyed = m_isStopOrdered && fitsAStop;
    m_state = hasObeyed ? JobState::failed({Cause::Kind::Interrupted, tr("It was ended with Stop Job.")}) : state;
    if (state.hasEnded())
        m_isStopOrdered = false;
    m_problem.reset();
    m_isSettled = true;

    JobMemory memory = m_memory;
    memory.ending = state.hasEnded() ? m_state : JobState();
    if (!state.hasEnded())
        memory.endedAt = 0;
    else if (memory.endedAt == 0)
        memory.endedAt = QDateTime::currentSecsSinceEpoch();
    remember(memory);
    emit changed();
}

void Source::complain(const Error &problem)
{
    m_state = m_state.hasEnded() ? m_state : JobState();
    m_problem = problem;
    m_isSettled = true;
    emit changed();
}

void Source::notice(const QString &text)
{
    if (m_notices.contains(text) || m_notices.size() >= MaxNotices)
        return;
    m_notices += text;
    emit changed();
}

} // namespace trainscope
