#include "core/host/LocalPipe.h"

#include "core/base/Waiter.h"

#include <QObject>
#include <QProcess>
#include <QThread>

namespace trainscope {

using namespace std::chrono_literals;

namespace {

constexpr qint64 MostUnwrittenBytes = 1 << 20;

void serve(const QString &command, Pipe &pipe, Waiter &waiter)
{
    QProcess process;
    const auto exchange = [&] {
        for (Pipe::Input input; process.bytesToWrite() < MostUnwrittenBytes;) {
            input = pipe.takeInput();
            if (input.isLast)
                process.closeWriteChannel();
            if (input.bytes.isEmpty())
                break;
            process.write(input.bytes);
        }
        if (const QByteArray errors = process.readAllStandardError(); !errors.isEmpty())
            pipe.deliver(errors, true);
        if (process.bytesAvailable() > 0)
            pipe.deliver(process.readAllStandardOutput(), false);
        // QProcess reads whenever events are handled, so holding the command back takes not handling them.
        while (!pipe.hasRoom() && !pipe.isAbandoned())
            std::this_thread::sleep_for(5ms);
        return process.state() == QProcess::NotRunning || pipe.isAbandoned();
    };

    process.start("sh", {"-c", "exec " + command});
    if (!process.waitForStarted())
        return pipe.finish(fail(Tr::tr("This computer has no \"sh\" to run commands with."),
                                Tr::tr("Install one, or run the command on an SSH host."), Error::Kind::NotFound));
    if (waiter.until(exchange, QDeadlineTimer::Forever) && !pipe.isAbandoned())
        return pipe.finish(process.exitStatus() == QProcess::NormalExit ? process.exitCode() : 255);
    process.closeWriteChannel();
    if (!process.waitForFinished(1000)) {
        process.kill();
        process.waitForFinished();
    }
}

} // namespace

std::shared_ptr<Pipe> startLocally(const QString &command, std::function<void()> wakeUser)
{
    const auto waiter = std::make_shared<Waiter>();
    auto pipe = std::make_shared<Pipe>([waiter] { waiter->wake(); }, std::move(wakeUser));
    QThread *thread = QThread::create([command, pipe, waiter] {
        waiter->attach();
        serve(command, *pipe, *waiter);
        waiter->detach();
    });
    thread->moveToThread(QCoreApplication::instance()->thread());
    QObject::connect(thread, &QThread::finished, thread, &QObject::deleteLater);
    thread->start();
    return pipe;
}

} // namespace trainscope
