#include "core/transfers/Scp.h"

#include "core/host/ShellWords.h"

namespace trainscope::scp {

namespace {

/// Of a line such as "scp: /data/a.pt: Permission denied".
QString reasonIn(const QByteArray &complaint)
{
    return pathText(complaint.split('\n').front()).section(": ", -1).trimmed();
}

/// The size in a line such as "C0644 1024 name".
std::optional<qint64> announcedSize(const QByteArray &line)
{
    bool isNumber = false;
    const qint64 size = line.split(' ').value(1).toLongLong(&isNumber);
    return line.startsWith('C') && isNumber && size >= 0 ? std::optional(size) : std::nullopt;
}

/// Yields what the host had to say of the file: nothing, if all went well.
Result<QString> receiveContent(ShellPipe &shell, qint64 size, const std::function<Result<>(QByteArrayView)> &sink)
{
    for (qint64 left = size;;) {
        const Result<QByteArrayView> bytes = shell.peek();
        TRY(bytes);
        if (bytes->isEmpty())
            return Tr::tr("scp ended early");
        if (left == 0 && bytes->front() != '\0')
            return shell.readLine().map(reasonIn);
        if (left == 0) {
            shell.skip(1);
            return QString();
        }
        const qsizetype count = std::min<qint64>(left, bytes->size());
        TRY(sink(bytes->first(count)));
        shell.skip(count);
        left -= count;
    }
}

} // namespace

Result<qsizetype> fetch(ShellPipe &shell, const QList<RemoteFiles::Part> &parts, const RemoteFiles::Sink &sink,
                        RemoteFiles::Refusals &refusals)
{
    QByteArray command = "scp -f";
    for (const RemoteFiles::Part &part : parts)
        command += ' ' + shellQuotedBytes(part.path);
    shell.send(command + " </dev/zero"); // A zero byte is an acknowledgement.

    qsizetype index = 0;
    for (; index < parts.size(); ++index) {
        const Result<QByteArray> line = shell.readLine();
        TRY(line);
        const std::optional<qint64> size = announcedSize(*line);
        if (!size && !line->startsWith('\1'))
            break;
        const Result<QString> complaint =
            size ? receiveContent(shell, *size, std::bind_front(sink, index)) : reasonIn(*line);
        TRY(complaint);
        if (!complaint->isEmpty())
            refusals.insert(index, *complaint);
    }
    TRY(shell.finish());
    return index;
}

bool canName(const RemotePath &path)
{
    return !path.contains('\n');
}

Result<> send(ShellPipe &shell, const RemotePath &root, const QList<RemoteFiles::Part> &parts,
              const RemoteFiles::Feed &feed)
{
    TRY(shell.become("scp -r -d -t " + shellQuotedBytes(root)));
    Result<bool> isRunning = true;
    for (qsizetype i = 0; i < parts.size() && isRunning.value_or(false); ++i) {
        QByteArrayList folders = parts[i].path.sliced(root.size()).split('/');
        folders.removeAll(QByteArray());
        const QByteArray name = folders.takeLast();
        QByteArray heading;
        for (const QByteArray &folder : folders)
            heading += "D0755 0 " + folder + '\n';
        isRunning = shell.write(heading + "C0600 " + QByteArray::number(parts[i].size) + ' ' + name + '\n');

        for (bool hasMore = true; hasMore && isRunning.value_or(false);) {
            const Result<QByteArray> bytes = feed(i);
            TRY(bytes);
            hasMore = !bytes->isEmpty();
            isRunning = shell.write(hasMore ? *bytes : '\0' + QByteArray("E\n").repeated(folders.size()));
        }
    }
    TRY(isRunning);
    const Result<CommandOutput> result = shell.end();
    TRY(result);
    if (result->status != 0)
        return fail(
            RemoteFiles::unwritable(reasonIn(QByteArray(result->output).replace('\0', "") + result->errors.toUtf8())));
    return {};
}

} // namespace trainscope::scp
