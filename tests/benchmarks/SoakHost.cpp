#include "tests/benchmarks/SoakHost.h"

#include "core/base/Files.h"
#include "tests/support/TestWindow.h"
#include "tests/support/Testing.h"

#include <QCryptographicHash>
#include <QTimer>

namespace trainscope::test {

using namespace std::chrono_literals;

namespace {

constexpr qsizetype CheckpointBytes = 3 << 20;

} // namespace

SoakHost::SoakHost(int runs, quint32 seed)
    : m_server({.hidesDeviceTools = true})
    , m_relay(m_server.port(), 20ms)
    , m_seed(seed)
    , m_steps(runs)
    , m_rotations(runs)
{
    print();
}

QString SoakHost::logPath(int run) const
{
    return m_server.home() + QStringLiteral("/run%1/train.log").arg(run);
}

void SoakHost::print()
{
    for (int run = 0; run < runCount(); ++run) {
        const int step = ++m_steps[run];
        appendToFile(logPath(run), lossLines(step, step));
    }
}

void SoakHost::saveCheckpoint()
{
    const QString name = QStringLiteral("model%1_step_%2.ckpt").arg(m_server.port()).arg(m_checkpoints.size() + 1);
    const QString path = joinPath(parentPath(logPath(0)), name);
    writeFile(path, randomBytes(CheckpointBytes, m_seed + quint32(m_checkpoints.size())));
    m_checkpoints.insert(name, hashOfFile(path));
}

void SoakHost::rotate(int run, bool copies)
{
    const auto numbered = [&](int number) { return logPath(run) + u'.' + QString::number(number); };
    for (int number = m_rotations[run]++; number > 0; --number)
        QFile::rename(numbered(number), numbered(number + 1));
    if (copies)
        QFile::copy(logPath(run), numbered(1));
    else
        QFile::rename(logPath(run), numbered(1));
    writeFile(logPath(run), {});
}

void SoakHost::stall(std::chrono::milliseconds duration)
{
    m_relay.setDropping(true);
    QTimer::singleShot(duration, &m_context, [this] { m_relay.setDropping(false); });
}

QByteArray hashOfFile(const QString &path)
{
    return QCryptographicHash::hash(readFile(path), QCryptographicHash::Sha256);
}

} // namespace trainscope::test
