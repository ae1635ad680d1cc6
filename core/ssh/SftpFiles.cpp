#include "core/ssh/SftpFiles.h"

namespace trainscope {

using namespace std::chrono_literals;
using Handles = SftpChannel::Handles;

namespace {

/// libssh2 keeps requests for four times this much under way.
constexpr qint64 ReadBytes = 2 << 20;
constexpr qsizetype WriteBytes = 2 << 20;
constexpr qsizetype PathBytes = 4096;

/// What a call fills in. It is shared, since the call may outlive its caller.
struct Scratch
{
    QByteArray bytes;
    LIBSSH2_SFTP_ATTRIBUTES attributes = {};
};

std::shared_ptr<Scratch> makeScratch(qsizetype size)
{
    return std::make_shared<Scratch>(Scratch{QByteArray(size, Qt::Uninitialized)});
}

QString reasonOf(const SftpChannel::Answer &answer)
{
    switch (answer.status) {
    case LIBSSH2_FX_NO_SUCH_FILE:
        return Tr::tr("No such file or folder");
    case LIBSSH2_FX_PERMISSION_DENIED:
        return Tr::tr("Permission denied");
    default:
        return Tr::tr("SFTP failure %1").arg(answer.status != 0 ? qint64(answer.status) : answer.code);
    }
}

RemoteFile describe(const RemotePath &path, const LIBSSH2_SFTP_ATTRIBUTES &attributes)
{
    const auto mode = static_cast<uint>(attributes.permissions);
    return {path,
            RemoteFile::typeOfMode(mode),
            qint64(attributes.filesize),
            qint64(attributes.mtime),
            mode & 0777U,
            QByteArray::number(attributes.filesize) + ' ' + QByteArray::number(attributes.mtime)};
}

} // namespace

Result<std::unique_ptr<RemoteFiles>> SftpFiles::open(const std::shared_ptr<Mailbox> &mailbox, const Stop &stop)
{
    auto files = std::make_unique<SftpFiles>(SftpChannel::open(mailbox), stop);
    const auto home = makeScratch(PathBytes);
    const Result<Answer> answer = files->m_caller->call(
        [home](Handles &handles) {
            return libssh2_sftp_symlink_ex(handles.sftp, ".", 1, home->bytes.data(), PathBytes, LIBSSH2_SFTP_REALPATH);
        },
        stop, QDeadlineTimer(30s));
    TRY(answer);
    files->m_home = home->bytes.first(std::max<qint64>(answer->code, 0));
    return files;
}

SftpFiles::SftpFiles(std::shared_ptr<SftpChannel::Caller> caller, const Stop &stop)
    : m_caller(std::move(caller))
    , m_stop(stop)
{}

SftpFiles::~SftpFiles()
{
    m_caller->abandon();
}

Result<qint64> SftpFiles::change(const RemotePath &path, SftpChannel::Call step)
{
    return call(std::move(step)).and_then([&path](const Answer &answer) {
        return answer.code < 0 ? fail(unwritable(pathText(path) + ": " + reasonOf(answer)))
                               : Result<qint64>(answer.code);
    });
}

Result<SftpFiles::Answer> SftpFiles::openFile(const RemotePath &path, unsigned long flags, int type, qint64 offset)
{
    return call([=](Handles &handles) {
        handles.file = libssh2_sftp_open_ex(handles.sftp, path.constData(), unsigned(path.size()), flags, 0600, type);
        if (!handles.file)
            return libssh2_session_last_errno(handles.session);
        if (offset > 0)
            libssh2_sftp_seek64(handles.file, offset);
        return 0;
    });
}

Result<SftpFiles::Answer> SftpFiles::closeFile()
{
    return call([](Handles &handles) {
        const int code = libssh2_sftp_close_handle(handles.file);
        if (code != LIBSSH2_ERROR_EAGAIN)
            handles.file = nullptr;
        return code;
    });
}

Result<std::optional<RemoteFile>> SftpFiles::statOne(const RemotePath &path)
{
    const auto found = makeScratch(0);
    return call([path, found](Handles &handles) {
               return libssh2_sftp_stat_ex(handles.sftp, path.constData(), unsigned(path.size()), LIBSSH2_SFTP_STAT,
                                           &found->attributes);
           })
        .map([&](const Answer &answer) {
            return answer.code == 0 ? std::optional(describe(path, found->attributes)) : std::nullopt;
        });
}

Result<RemoteFiles::Stats> SftpFiles::stat(const QList<RemotePath> &paths)
{
    Stats stats;
    for (const RemotePath &path : paths)
        TRY(statOne(path).map([&stats](const std::optional<RemoteFile> &file) { stats.push_back(file); }));
    return stats;
}

Result<> SftpFiles::list(const RemotePath &folder, std::vector<RemoteFile> &found)
{
    const auto entry = makeScratch(PathBytes);
    const auto readEntry = [entry](Handles &handles) {
        return libssh2_sftp_readdir_ex(handles.file, entry->bytes.data(), PathBytes, nullptr, 0, &entry->attributes);
    };
    Result<Answer> answer = openFile(folder, 0, LIBSSH2_SFTP_OPENDIR);
    while (answer && answer->code >= 0 && (answer = call(readEntry)) && answer->code > 0) {
        const QByteArray name = entry->bytes.first(answer->code);
        if (name == "." || name == "..")
            continue;
        RemoteFile file = describe(folder + '/' + name, entry->attributes);
        const Result<std::optional<RemoteFile>> linked =
            LIBSSH2_SFTP_S_ISLNK(entry->attributes.permissions) ? statOne(file.path) : file;
        TRY(linked);
        found.push_back(*linked && !(*linked)->isFolder() ? **linked : file);
        if (std::ssize(found) > MaxEntries)
            return fail(tooMany(folder));
    }
    TRY(answer);
    if (answer->code < 0)
        return fail(unreadable(folder, reasonOf(*answer)));
    TRY(closeFile());
    return {};
}

Result<std::vector<RemoteFile>> SftpFiles::walk(const RemotePath &folder)
{
    std::vector<RemoteFile> found;
    TRY(list(folder, found));
    // The list grows as it is walked.
    for (std::size_t next = 0; next < found.size();) {
        if (const RemoteFile entry = found[next++]; entry.isFolder())
            TRY(list(entry.path, found));
    }
    return found;
}

Result<SftpFiles::Answer> SftpFiles::fetchOne(const Part &part, const std::function<Result<>(QByteArrayView)> &sink)
{
    Result<Answer> answer = openFile(part.path, LIBSSH2_FXF_READ, LIBSSH2_SFTP_OPENFILE, part.offset);
    if (!answer || answer->code < 0)
        return answer;
    const auto buffer = makeScratch(std::min(ReadBytes, part.size - part.offset));
    for (qint64 left = part.size - part.offset; left > 0; left -= answer->code) {
        answer = call([buffer](Handles &handles) {
            return libssh2_sftp_read(handles.file, buffer->bytes.data(), buffer->bytes.size());
        });
        TRY(answer);
        if (answer->code <= 0)
            break;
        TRY(sink({buffer->bytes.constData(), answer->code}));
    }
    TRY(closeFile());
    return answer;
}

Result<RemoteFiles::Refusals> SftpFiles::fetch(const QList<Part> &parts, const Sink &sink)
{
    Refusals refusals;
    for (qsizetype i = 0; i < parts.size(); ++i) {
        const Result<Answer> answer = fetchOne(parts[i], std::bind_front(sink, i));
        TRY(answer);
        if (answer->code < 0)
            refusals.insert(i, reasonOf(*answer));
    }
    return refusals;
}

Result<> SftpFiles::makeFolders(const QList<RemotePath> &folders)
{
    for (const RemotePath &folder : folders) {
        const Result<std::optional<RemoteFile>> existing = statOne(folder);
        TRY(existing);
        if ((*existing && (*existing)->isFolder()) || folder == "/")
            continue;
        TRY(makeFolders({folderOf(folder)}));
        TRY(change(folder, [folder](Handles &handles) {
            return libssh2_sftp_mkdir_ex(handles.sftp, folder.constData(), unsigned(folder.size()), 0755);
        }));
    }
    return {};
}

Result<> SftpFiles::send(const RemotePath &, const QList<Part> &parts, const Feed &feed)
{
    for (qsizetype i = 0; i < parts.size(); ++i) {
        const Part &part = parts[i];
        const Result<Answer> opened =
            openFile(part.path, LIBSSH2_FXF_WRITE | LIBSSH2_FXF_CREAT, LIBSSH2_SFTP_OPENFILE, part.offset);
        TRY(opened);
        if (opened->code < 0)
            return fail(unwritable(pathText(part.path) + ": " + reasonOf(*opened)));

        // libssh2 sends all that it is given, and wants whatever the server has not yet confirmed given again.
        QByteArray unconfirmed;
        for (bool hasMore = true; hasMore || !unconfirmed.isEmpty();) {
            if (hasMore && unconfirmed.size() < WriteBytes) {
                const Result<QByteArray> bytes = feed(i);
                TRY(bytes);
                unconfirmed += *bytes;
                hasMore = !bytes->isEmpty();
                continue;
            }
            const Result<qint64> count = change(part.path, [unconfirmed](Handles &handles) {
                return libssh2_sftp_write(handles.file, unconfirmed.constData(), unconfirmed.size());
            });
            TRY(count);
            unconfirmed.remove(0, *count);
        }
        TRY(closeFile());
    }
    return {};
}

Result<> SftpFiles::move(const QList<Move> &moves)
{
    for (const Move &each : moves) {
        TRY(call([each](Handles &handles) {
            LIBSSH2_SFTP_ATTRIBUTES attributes = {.flags = LIBSSH2_SFTP_ATTR_PERMISSIONS,
                                                  .permissions = each.permissions};
            return libssh2_sftp_stat_ex(handles.sftp, each.from.constData(), unsigned(each.from.size()),
                                        LIBSSH2_SFTP_SETSTAT, &attributes);
        }));
        // The protocol's rename never replaces.
        TRY(remove(each.replaces ? QList{each.to} : QList<RemotePath>()));
        TRY(change(each.to, [each](Handles &handles) {
            return libssh2_sftp_rename_ex(handles.sftp, each.from.constData(), unsigned(each.from.size()),
                                          each.to.constData(), unsigned(each.to.size()), 0);
        }));
    }
    return {};
}

Result<> SftpFiles::remove(const QList<RemotePath> &paths)
{
    for (const RemotePath &path : paths)
        TRY(call([path](Handles &handles) {
            return libssh2_sftp_unlink_ex(handles.sftp, path.constData(), unsigned(path.size()));
        }));
    return {};
}

} // namespace trainscope
