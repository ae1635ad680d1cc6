#include "tests/support/Relay.h"

#include <QDeadlineTimer>
#include <QTcpServer>
#include <QTcpSocket>
#include <QTimer>

#include <deque>

namespace trainscope::test {

namespace {

/// One direction of a connection. Empty bytes stand for its end.
class Pipe : public QObject
{
public:
    Pipe(QTcpSocket *to, std::chrono::milliseconds delay)
        : QObject(to)
        , m_to(to)
        , m_delay(delay)
    {
        m_timer.setSingleShot(true);
        m_timer.setTimerType(Qt::PreciseTimer);
        connect(&m_timer, &QTimer::timeout, this, &Pipe::deliver);
    }

    void send(const QByteArray &bytes, qint64 rate = 0)
    {
        m_due = std::max(m_due, QDeadlineTimer(m_delay, Qt::PreciseTimer));
        if (rate > 0)
            m_due += std::chrono::nanoseconds(std::nano::den * bytes.size() / rate);
        m_queue.emplace_back(m_due, bytes);
        deliver();
    }

    bool broken = false;
    const std::atomic<bool> *holding = nullptr;

private:
    void deliver()
    {
        if (holding && *holding)
            return m_timer.start(5);
        holding = nullptr;
        for (; !m_queue.empty() && m_queue.front().first.hasExpired(); m_queue.pop_front()) {
            if (m_queue.front().second.isEmpty())
                QMetaObject::invokeMethod(m_to, &QTcpSocket::disconnectFromHost, Qt::QueuedConnection);
            else if (m_to->isOpen())
                m_to->write(m_queue.front().second);
        }
        if (!m_queue.empty())
            m_timer.start(static_cast<int>(m_queue.front().first.remainingTime()));
    }

    QTcpSocket *m_to;
    std::chrono::milliseconds m_delay;
    QDeadlineTimer m_due{0, Qt::PreciseTimer}; ///< Of the last bytes.
    QTimer m_timer;
    std::deque<std::pair<QDeadlineTimer, QByteArray>> m_queue;
};

} // namespace

Relay::Relay(int targetPort, std::chrono::milliseconds roundTrip)
    : m_targetPort(targetPort)
    , m_delay(roundTrip / 2)
    , m_server(new QTcpServer)
{
    m_server->listen(QHostAddress::LocalHost);
    m_port = m_server->serverPort();
    m_server->moveToThread(&m_thread);
    QObject::connect(m_server, &QTcpServer::newConnection, m_server, [this] { accept(); });
    QObject::connect(&m_thread, &QThread::finished, m_server, &QObject::deleteLater);
    m_thread.start();
}

Relay::~Relay()
{
    cut();
    m_thread.quit();
    m_thread.wait();
}

void Relay::cut()
{
    const auto closeAll = [this] {
        for (QTcpSocket *socket : m_server->findChildren<QTcpSocket *>()) {
            socket->disconnect();
            socket->abort();
            socket->deleteLater();
        }
    };
    QMetaObject::invokeMethod(m_server, closeAll,
                              QThread::currentThread() == &m_thread ? Qt::QueuedConnection
                                                                    : Qt::BlockingQueuedConnection);
}

void Relay::accept()
{
    QTcpSocket *client = m_server->nextPendingConnection();
    auto *target = new QTcpSocket(m_server);
    target->connectToHost(QHostAddress::LocalHost, static_cast<quint16>(m_targetPort));
    if (!target->waitForConnected())
        client->abort();
    ++m_connections;

    for (const auto &[from, to] : {std::pair(client, target), std::pair(target, client)}) {
        from->setSocketOption(QTcpSocket::LowDelayOption, 1);
        auto *pipe = new Pipe(to, m_delay);
        QObject::connect(from, &QTcpSocket::readyRead, pipe, [this, pipe, socket = from, downstream = from == target] {
            QByteArray bytes = socket->readAll();
            pipe->broken = pipe->broken || m_dropping;
            if (pipe->broken)
                return;
            m_carried += bytes.size();
            const bool counts = downstream != m_countsUploads;
            if (const qint64 left = m_bytesUntilHold; counts && left >= 0) {
                m_bytesUntilHold = std::max<qint64>(left - bytes.size(), -1);
                if (left > 0 && bytes.size() > left) {
                    pipe->send(bytes.first(left));
                    bytes.remove(0, left);
                }
                m_holding = m_bytesUntilHold < 0;
                pipe->holding = &m_holding;
            }
            if (const qint64 left = m_bytesUntilCut; counts && left >= 0) {
                m_bytesUntilCut = std::max<qint64>(left - bytes.size(), -1);
                pipe->broken = bytes.size() > left;
                bytes.truncate(left);
            }
            if (!bytes.isEmpty())
                pipe->send(bytes, m_rate);
            if (pipe->broken)
                pipe->send({});
        });
        QObject::connect(from, &QTcpSocket::disconnected, pipe, [pipe] { pipe->send({}); });
    }
}

} // namespace trainscope::test
