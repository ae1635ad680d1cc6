#include "core/host/LocalPipe.h"

#include "core/base/Platform.h"
#include "core/base/Waiter.h"
#include "core/host/ShellWords.h"

#include <QObject>
#include <QProcess>
#include <QStandardPaths>
#include <QThread>

namespace trainscope {

using namespace std::chrono_literals;

namespace {

constexpr qint64 MostUnwrittenBytes = 1 << 20;
constexpr qsizetype JudgedBytes = 2000;

void serve(const LocalProgram &program, Pipe &pipe, Waiter &waiter)
{
    QProcess process;
    QByteArray lastErrors;
    const auto exchange = [&] {
        for (Pipe::Input input; process.bytesToWrite() < MostUnwrittenBytes;) {
            input = pipe.takeInput();
            if (input.isLast)
                process.closeWriteChannel();
            if (input.bytes.isEmpty())
                break;
            process.write(input.bytes);
        }
        if (const QByteArray errors = process.readAllStandardError(); !errors.isEmpty()) {
            lastErrors = (lastErrors + errors).right(JudgedBytes);
            pipe.deliver(errors, true);
        }
        if (process.bytesAvailable() > 0)
            pipe.deliver(process.readAllStandardOutput(), false);
        // QProcess reads whenever events are handled, so holding the command back takes not handling them.
        while (!pipe.hasRoom() && !pipe.isAbandoned())
            std::this_thread::sleep_for(5ms);
        return process.state() == QProcess::NotRunning || pipe.isAbandoned();
    };

    // An "ssh -tt" does not end with its input.
    platform::tieToThisThread(process);
    process.setProcessEnvironment(program.environment);
    // Unlike QProcess, this finds a "gcloud.cmd".
    const QString name = program.words.value(0);
    const QString found = QStandardPaths::findExecutable(name);
    process.start(found.isEmpty() ? name : found, program.words.mid(1));
    if (!process.waitForStarted()) {
        return pipe.finish(fail(Tr::tr("\"%1\" is not installed on this computer.").arg(name),
                                Tr::tr("Install it, and check that it is on the PATH."), Error::Kind::NotFound));
    }
    if (waiter.until(exchange, QDeadlineTimer::Forever) && !pipe.isAbandoned()) {
        const int status = process.exitStatus() == QProcess::NormalExit ? process.exitCode() : 255;
        return pipe.finish(program.judge ? program.judge(status, lastErrors) : status);
    }
    process.closeWriteChannel();
    if (!process.waitForFinished(1000)) {
        process.kill();
        process.waitForFinished();
    }
}

} // namespace

std::shared_ptr<Pipe> startProgram(const LocalProgram &program, const PipeMaker &makePipe)
{
    const auto waiter = std::make_shared<Waiter>();
    std::shared_ptr<Pipe> pipe = makePipe([waiter] { waiter->wake(); });
    QThread *thread = QThread::create([program, pipe, waiter] {
        waiter->attach();
        serve(program, *pipe, *waiter);
        waiter->detach();
    });
    thread->moveToThread(QCoreApplication::instance()->thread());
    QObject::connect(thread, &QThread::finished, thread, &QObject::deleteLater);
    thread->start();
    return pipe;
}

std::shared_ptr<Pipe> startLocally(const QString &command, std::function<void()> wakeUser)
{
    const QStringList words = platform::hasShell() ? QStringList{"sh", "-c", "exec " + command}
                                                   : splitShellWords(command).value_or(QStringList{command});
    return startProgram({words}, [&wakeUser](std::function<void()> wakeServer) {
        return std::make_shared<Pipe>(std::move(wakeServer), std::move(wakeUser));
    });
}

} // namespace trainscope
