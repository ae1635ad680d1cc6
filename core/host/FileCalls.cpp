#include "core/host/FileCalls.h"

#include "core/base/Text.h"
#include "core/host/ShellWords.h"

#include <bit>

namespace trainscope {

namespace {

constexpr int MostCallsUnderWay = 6;
constexpr qsizetype FewestToShare = 3;
constexpr qsizetype MostToShare = 250;
constexpr qint64 MostSharedBytes = 8 << 20;
/// So many bytes go through the shell for backlogs.
constexpr qint64 BacklogBytes = 128 << 10;

Error commandError(const QString &path, const QString &errors)
{
    const QString reason = printable(errors.section(u'\n', 0, 0).section(": ", -1)).trimmed();
    return errors.contains("No such file or directory") ? Host::missing(path) : Host::unreadable(path, reason);
}

} // namespace

FileCalls::FileCalls(Host &host)
    : m_backlog(host)
{}

void FileCalls::attach(Shell &shell, fileScripts::Tools tools)
{
    m_shell = &shell;
    m_tools = std::move(tools);
    m_backlog.attach(shell, m_tools.hasGzip);
}

void FileCalls::detach()
{
    m_shell = nullptr;
    m_backlog.detach();
}

void FileCalls::stat(const QStringList &paths, Reply<FileInfos> reply)
{
    m_stats += {paths, std::move(reply)};
    schedule();
}

void FileCalls::list(const QString &folder, Reply<Listing> reply)
{
    m_lists += {folder, std::move(reply)};
    schedule();
}

void FileCalls::read(const QString &path, ByteRange range, Reply<QByteArray> reply)
{
    const Read call{path, range, std::move(reply)};
    if (range.offset > 0 || range.length > MostSharedBytes / FewestToShare || path.contains(u'\n'))
        return sendRead(call);
    m_starts += call;
    schedule();
}

void FileCalls::schedule()
{
    if (!m_isScheduled)
        QMetaObject::invokeMethod(this, &FileCalls::flush, Qt::QueuedConnection);
    m_isScheduled = true;
}

void FileCalls::flush()
{
    m_isScheduled = false;
    if (m_underWay >= MostCallsUnderWay)
        return;
    if (!m_stats.isEmpty())
        sendStats(std::exchange(m_stats, {}));
    const QList<List> lists = std::exchange(m_lists, {});
    for (qsizetype first = 0; first < lists.size(); first += MostToShare)
        sendLists(lists.mid(first, MostToShare));
    groupReads(std::exchange(m_starts, {}));
}

void FileCalls::run(const QString &script, Handler handler)
{
    const Reply<CommandOutput> reply(this, std::move(handler));
    if (m_shell)
        m_shell->run(script, reply);
    else
        reply.post(fail(Host::notConnected()));
}

void FileCalls::runShared(const QString &script, const Handler &handler)
{
    ++m_underWay;
    run(script, [this, handler](const Result<CommandOutput> &result) {
        --m_underWay;
        schedule();
        handler(result);
    });
}

void FileCalls::sendStats(const QList<Stat> &calls)
{
    QStringList operands;
    for (const Stat &call : calls) {
        for (const QString &path : call.paths)
            operands += m_tools.operand(path);
    }
    QStringList distinct = operands;
    distinct.removeDuplicates();

    runShared(fileScripts::stat(distinct), [calls, operands](const Result<CommandOutput> &result) {
        const QHash<QString, FileInfo> found = fileScripts::parseStat(result ? result->output : QByteArray());
        auto operand = operands.cbegin();
        for (const Stat &call : calls) {
            FileInfos infos(call.paths.size());
            for (std::optional<FileInfo> &info : infos) {
                if (const auto file = found.constFind(*operand++); file != found.cend())
                    info = *file;
            }
            call.reply.post(result ? Result<FileInfos>(infos) : fail(result.error()));
        }
    });
}

void FileCalls::sendLists(const QList<List> &calls)
{
    if (calls.size() < FewestToShare) {
        std::ranges::for_each(calls, std::bind_front(&FileCalls::sendList, this));
        return;
    }
    QStringList operands;
    for (const List &call : calls)
        operands += m_tools.operand(call.folder);
    QStringList distinct = operands;
    distinct.removeDuplicates();

    runShared(fileScripts::listMany(distinct), [this, calls, operands](const Result<CommandOutput> &result) {
        const QHash<QString, Listing> listings =
            fileScripts::parseListMany(operands, result ? result->output : QByteArray());
        for (qsizetype i = 0; i < calls.size(); ++i) {
            if (const auto listing = listings.constFind(operands[i]); listing != listings.cend())
                calls[i].reply.post(*listing);
            else
                sendList(calls[i]);
        }
    });
}

void FileCalls::sendList(const List &call)
{
    runShared(fileScripts::list(m_tools.operand(call.folder)), [call](const Result<CommandOutput> &result) {
        if (result && result->status == 0)
            call.reply.send(fileScripts::parseList(result->output));
        else
            call.reply.send(fail(result ? commandError(call.folder, result->errors) : result.error()));
    });
}

/// One length serves a whole command, so only reads of about the same length share one.
void FileCalls::groupReads(const QList<Read> &calls)
{
    QMap<int, QList<Read>> byMagnitude;
    for (const Read &call : calls)
        byMagnitude[int(std::bit_width(quint64(call.range.length)))] += call;
    for (const auto &[magnitude, alike] : byMagnitude.asKeyValueRange()) {
        const qsizetype most = std::clamp<qsizetype>(MostSharedBytes >> magnitude, FewestToShare, MostToShare);
        for (qsizetype first = 0; first < alike.size(); first += most)
            sendStarts(alike.mid(first, most));
    }
}

void FileCalls::sendStarts(const QList<Read> &calls)
{
    if (calls.size() < FewestToShare) {
        std::ranges::for_each(calls, std::bind_front(&FileCalls::sendRead, this));
        return;
    }
    QStringList operands;
    qint64 length = 0;
    for (const Read &call : calls) {
        operands += m_tools.operand(call.path);
        length = std::max(length, call.range.length);
    }

    const fileScripts::Starts starts;
    const auto distribute = [this, calls, starts](const QByteArray &output) {
        const QByteArrayList files = starts.parse(output);
        for (qsizetype i = 0; i < calls.size(); ++i) {
            if (files.size() == calls.size())
                calls[i].reply.post(files[i].left(calls[i].range.length));
            else
                sendRead(calls[i]);
        }
    };
    if (length * calls.size() >= BacklogBytes) {
        m_backlog.run(starts.script(operands, length), {this, [distribute](const Result<QByteArray> &output) {
                                                            distribute(output.value_or(QByteArray()));
                                                        }});
        return;
    }
    runShared(starts.script(operands, length), [distribute](const Result<CommandOutput> &result) {
        distribute(result && result->status == 0 ? result->output : QByteArray());
    });
}

void FileCalls::sendRead(const Read &call)
{
    if (call.range.length < BacklogBytes)
        return sendPlainRead(call);
    m_backlog.run(scriptFor(call), {this, [this, call](const Result<QByteArray> &bytes) {
                                        if (bytes)
                                            call.reply.send(bytes);
                                        else
                                            sendPlainRead(call);
                                    }});
}

void FileCalls::sendPlainRead(const Read &call)
{
    run(scriptFor(call), [call](const Result<CommandOutput> &result) {
        if (result && result->status == 0)
            call.reply.send(result->output);
        else
            call.reply.send(fail(result ? commandError(call.path, result->errors) : result.error()));
    });
}

QString FileCalls::scriptFor(const Read &call) const
{
    return fileScripts::range(shellQuoted(m_tools.operand(call.path)), QString::number(call.range.offset),
                              QString::number(call.range.length), m_tools);
}

} // namespace trainscope
