#include "core/transfers/ShellFiles.h"

#include "core/base/Text.h"
#include "core/host/ShellWords.h"
#include "core/transfers/Scp.h"

#include <QHash>

namespace trainscope {

namespace {

// A name can hold a line end but not "//", and neither does a path from absolute().
const QByteArray StatFunction = R"(if [ $stat_flag = -c ]; then form='//%s %Y %f %y %z|%n'
else form='//%z %m %Xp %Fm %Fc|%N'; fi; st() { stat -L $stat_flag "$form" "$@"; }; )";

// Each `stat` takes 200 paths at most, since a command line has a limit.
const QByteArray WalkFunction = R"(walk() {
[ -r "$1" ] && [ -x "$1" ] || { printf %s "$1" >&2; exit 3; }
d=$1; set --
for p in "$d"/* "$d"/.[!.]* "$d"/..?*; do
if [ -L "$p" ] && [ ! -f "$p" ]; then printf '//0 0 0|%s\n' "$p"
elif [ -d "$p" ]; then set -- "$@" "$p"; walk "$p"
elif [ -e "$p" ]; then set -- "$@" "$p"; fi
[ $# -lt 200 ] || { st "$@"; set --; }
done; [ $# = 0 ] || st "$@"; return 0; }; )";
constexpr int UnreadableFolder = 3;

const QByteArray ProbeScript = R"(stat -L $stat_flag "$stat_form" / >/dev/null || exit 1
for t in scp tail cat; do command -v $t >/dev/null && echo $t; done
dd if=/dev/null iflag=skip_bytes,count_bytes 2>/dev/null && echo dd
hashes() { case $("$@" </dev/null 2>/dev/null) in e3b0c44298fc1c14*) echo "hash $*";; *) false;; esac; }
hashes sha256sum || hashes shasum -a 256; hashes openssl dgst -sha256 -r
printf '\0%s' "$PWD")";

/// OpenSSL takes longer to start than `sha256sum`, which is often plain C and several times as slow after that.
constexpr qint64 BytesWorthOpenSsl = 4 << 20;

std::vector<RemoteFile> parseStat(const QByteArray &output)
{
    std::vector<RemoteFile> files;
    for (qsizetype start = 0, end = 0; start < output.size(); start = end + 1) {
        end = output.indexOf("\n//", start);
        end = end < 0 ? output.size() - 1 : end;
        const QByteArray entry = output.mid(start + 2, end - start - 2);
        const QByteArray stamp = entry.left(entry.indexOf('|'));
        const QByteArrayList fields = stamp.split(' ');
        const uint mode = fields.value(2).toUInt(nullptr, 16);
        files.push_back({entry.mid(stamp.size() + 1), RemoteFile::typeOfMode(mode), fields.value(0).toLongLong(),
                         fields.value(1).toLongLong(), mode & 0777U, stamp});
    }
    return files;
}

/// Runs `command` on the paths, a few at a time. `onFailure` follows each run.
QByteArray forPaths(const QByteArray &command, const QList<RemotePath> &paths, const QByteArray &onFailure = {})
{
    constexpr qsizetype AtOnce = 200;
    QByteArray script = ":\n";
    for (qsizetype i = 0; i < paths.size(); i += AtOnce) {
        script += command;
        for (const RemotePath &path : paths.mid(i, AtOnce))
            script += ' ' + shellQuotedBytes(path);
        script += onFailure + '\n';
    }
    return script;
}

/// A hash can take minutes, and must not outlive the connection.
QByteArray hashScript(const QByteArray &command, const QList<RemotePath> &paths)
{
    QByteArray script = "trap 'kill $c; exit' TERM; for f in";
    for (const RemotePath &path : paths)
        script += ' ' + shellQuotedBytes(path);
    return script + "; do " + command + R"( <"$f" & c=$!; wait $c || echo; done)";
}

QString reasonOf(const CommandOutput &result)
{
    return printable(result.errors.section(u'\n', 0, 0).section(": ", -1)).trimmed();
}

/// The link still works, so another way may.
bool isOfCommand(const Error &error)
{
    return error.kind == Error::Kind::Failed || error.kind == Error::Kind::Refused
           || error.kind == Error::Kind::NeedsTerminal;
}

} // namespace

Result<std::unique_ptr<RemoteFiles>> ShellFiles::open(Link &link, const Stop &stop)
{
    if (std::unique_ptr<RemoteFiles> direct = link.openDirectly(stop))
        return direct;
    auto files = std::make_unique<ShellFiles>(link, stop);
    const Result<> probed = files->probe();
    if (probed)
        return files;
    if (!isOfCommand(probed.error()))
        return fail(probed.error());
    files.reset();
    return link.openSftp(stop).map_error([&probed](Error error) {
        const bool needsTerminal = probed.error().kind == Error::Kind::NeedsTerminal;
        if (error.kind == Error::Kind::Unreachable && !needsTerminal)
            return error;
        error.cause = probed.error().cause + u' ' + error.cause;
        if (error.kind == Error::Kind::Failed || needsTerminal)
            error.kind = probed.error().kind;
        return error;
    });
}

ShellFiles::ShellFiles(Link &link, const Stop &stop)
    : m_link(link)
    , m_stop(stop)
    , m_shell(std::in_place, link.startShell(), stop)
{}

Result<> ShellFiles::probe()
{
    const Result<CommandOutput> result = m_shell->run(ProbeScript);
    TRY(result);
    if (result->status != 0)
        return fail(Tr::tr("The host has no usable \"stat\" command: %1.").arg(reasonOf(*result)), {});
    const QByteArrayList sections = result->output.split('\0');
    m_tools = sections.front().split('\n');
    m_home = sections.back();
    for (const QByteArray &tool : std::as_const(m_tools)) {
        if (tool.startsWith("hash "))
            m_hashCommands += tool.mid(5);
    }
    return {};
}

Result<RemoteFiles::Stats> ShellFiles::stat(const QList<RemotePath> &paths)
{
    return m_shell->run(StatFunction + forPaths("st", paths, " 2>/dev/null"))
        .map([&paths](const CommandOutput &result) {
            QHash<RemotePath, std::optional<RemoteFile>> found;
            for (const RemoteFile &file : parseStat(result.output))
                found.insert(file.path, file);
            Stats stats;
            for (const RemotePath &path : paths)
                stats.push_back(found.value(path));
            return stats;
        });
}

Result<std::vector<RemoteFile>> ShellFiles::walk(const RemotePath &folder)
{
    const Result<CommandOutput> result = m_shell->run(StatFunction + WalkFunction + "walk " + shellQuotedBytes(folder));
    TRY(result);
    if (result->status == UnreadableFolder)
        return fail(unreadable(result->errors.section(u'\n', -1).toUtf8(), Tr::tr("Permission denied")));
    if (result->status != 0)
        return fail(unreadable(folder, reasonOf(*result)));
    std::vector<RemoteFile> files = parseStat(result->output);
    if (std::ssize(files) > MaxEntries)
        return fail(tooMany(folder));
    return files;
}

Result<RemoteFiles::Refusals> ShellFiles::fetch(const QList<Part> &parts, const Sink &sink)
{
    Refusals all;
    for (qsizetype first = 0; first < parts.size();) {
        const bool byScp = suitsScp(parts[first]);
        const QList<Part> alike(parts.begin() + first,
                                std::find_if(parts.begin() + first, parts.end(),
                                             [&](const Part &part) { return suitsScp(part) != byScp; }));
        const Sink shifted = [&](qsizetype index, QByteArrayView bytes) { return sink(first + index, bytes); };

        Result<Refusals> refusals = byScp ? Refusals() : fetchRanges(alike, shifted);
        TRY(refusals);
        const Result<qsizetype> count = byScp ? scp::fetch(*m_shell, alike, shifted, *refusals) : alike.size();
        TRY(count);
        if (*count < alike.size())
            m_tools.removeAll("scp");
        for (const auto &[index, reason] : refusals->asKeyValueRange())
            all.insert(first + index, reason);
        first += *count;
    }
    return all;
}

Result<RemoteFiles::Refusals> ShellFiles::fetchRanges(const QList<Part> &parts, const Sink &sink)
{
    if (!has("dd") && !has("tail")) {
        if (!m_sftp)
            TRY(m_link.openSftp(m_stop).map([this](auto files) { m_sftp = std::move(files); }));
        return m_sftp->fetch(parts, sink);
    }
    for (const Part &part : parts) {
        const QByteArray path = shellQuotedBytes(part.path);
        m_shell->send(has("dd") ? "dd if=" + path + " bs=262144 iflag=skip_bytes,count_bytes skip="
                                      + QByteArray::number(part.offset)
                                      + " count=" + QByteArray::number(part.size - part.offset)
                                : "tail -c +" + QByteArray::number(part.offset + 1) + ' ' + path);
    }
    Refusals refusals;
    for (qsizetype i = 0; i < parts.size(); ++i) {
        Result<QByteArrayView> bytes = m_shell->peek();
        for (; bytes && !bytes->isEmpty(); bytes = m_shell->peek()) {
            TRY(sink(i, *bytes));
            m_shell->skip(bytes->size());
        }
        TRY(bytes);
        const Result<CommandOutput> result = m_shell->finish();
        TRY(result);
        if (result->status != 0)
            refusals.insert(i, reasonOf(*result));
    }
    return refusals;
}

void ShellFiles::startHashing(const QList<RemotePath> &paths, qint64 bytes)
{
    const bool areLarge = bytes >= paths.size() * BytesWorthOpenSsl;
    m_hashScript = hashScript(areLarge ? m_hashCommands.back() : m_hashCommands.front(), paths);
    m_hashedCount = paths.size();
    if (!m_hasher && !m_hasOneSession)
        m_hasher.emplace(m_link.startShell(), m_stop);
    if (m_hasher)
        m_hasher->sendWatched(m_hashScript);
}

Result<QByteArrayList> ShellFiles::digests()
{
    Result<CommandOutput> result = m_hasher ? m_hasher->finish() : fail(Error());
    if (!result && isOfCommand(result.error())) {
        m_hasher.reset();
        m_hasOneSession = true;
        m_shell->sendWatched(m_hashScript);
        result = m_shell->finish();
    }
    TRY(result);
    (m_hasher ? m_hasher : m_shell)->forgetWatched();
    QByteArrayList lines = result->output.split('\n');
    lines.resize(m_hashedCount);
    for (QByteArray &line : lines)
        line.truncate(64);
    return lines;
}

Result<std::optional<qint64>> ShellFiles::freeBytes(const RemotePath &folder)
{
    return m_shell
        ->run("d=" + shellQuotedBytes(folder) + R"(; until [ -d "$d/" ]; do d=${d%/*}; done
if [ $stat_flag = -c ]; then stat -f -c '%b %a %S' "$d/"
else df -Pk "$d/" | sed -n 's/.* \([0-9][0-9]*\)  *[0-9][0-9]*  *\([0-9][0-9]*\)  *[0-9][0-9]*% .*/\1 \2 1024/p'; fi)")
        .map([](const CommandOutput &result) {
            // Object storage that is mounted as a disk may report no blocks at all.
            const QByteArrayList fields = result.output.trimmed().split(' ');
            const double bytes = fields.value(1).toDouble() * fields.value(2).toDouble();
            return fields.value(0).toDouble() > 0 && bytes < 1e18 ? std::optional(qint64(bytes)) : std::nullopt;
        });
}

Result<> ShellFiles::change(const QByteArray &script)
{
    return m_shell->run(script).and_then([](const CommandOutput &result) {
        return result.status == 0 ? Result<>() : fail(unwritable(printable(result.errors.section(u'\n', 0, 0))));
    });
}

Result<> ShellFiles::makeFolders(const QList<RemotePath> &folders)
{
    return change(forPaths("mkdir -p", folders, " || exit"));
}

Result<> ShellFiles::send(const RemotePath &root, const QList<Part> &parts, const Feed &feed)
{
    QList<RemotePath> paths;
    QList<Part> whole;
    QList<qsizetype> wholeIndexes;
    QList<qsizetype> others;
    for (qsizetype i = 0; i < parts.size(); ++i) {
        paths += parts[i].path;
        const bool byScp = suitsScp(parts[i]) && scp::canName(parts[i].path);
        (byScp ? wholeIndexes : others) += i;
        if (byScp)
            whole += parts[i];
    }
    TRY(change(R"(umask 077; make() { for f; do : >>"$f"; done; }; )" + forPaths("make", paths)));

    // Each command takes over the shell, so that one channel at a time is enough.
    for (const qsizetype i : others)
        TRY(append(parts[i], std::bind_front(feed, i)));
    if (!whole.isEmpty()) {
        TRY(scp::send(*m_shell, root, whole, [&](qsizetype i) { return feed(wholeIndexes[i]); }));
        m_shell.emplace(m_link.startShell(), m_stop);
    }
    return {};
}

Result<> ShellFiles::append(const Part &part, const std::function<Result<QByteArray>()> &feed)
{
    TRY(m_shell->become("cat >>" + shellQuotedBytes(part.path)));
    for (bool hasMore = true; hasMore;) {
        const Result<QByteArray> bytes = feed();
        TRY(bytes);
        const Result<bool> isRunning = m_shell->write(*bytes);
        TRY(isRunning);
        hasMore = *isRunning && !bytes->isEmpty();
    }
    const Result<CommandOutput> result = m_shell->end();
    TRY(result);
    if (result->status != 0)
        return fail(unwritable(reasonOf(*result)));
    m_shell.emplace(m_link.startShell(), m_stop);
    return {};
}

Result<> ShellFiles::move(const QList<Move> &moves)
{
    // Some mounted storage has no permissions to change.
    QByteArray script =
        R"(put() { chmod $1 "$2" 2>/dev/null; [ $4 = 1 ] || [ ! -e "$3" ] || { echo "$3: File exists" >&2; exit 1; }; mv -f "$2" "$3" || exit; })";
    for (const Move &each : moves)
        script += "\nput " + QByteArray::number(each.permissions, 8) + ' ' + shellQuotedBytes(each.from) + ' '
                  + shellQuotedBytes(each.to) + (each.replaces ? " 1" : " 0");
    return change(script);
}

Result<> ShellFiles::remove(const QList<RemotePath> &paths)
{
    return change(forPaths("rm -f", paths));
}

} // namespace trainscope
