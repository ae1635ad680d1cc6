#pragma once

#include <QThread>

#include <atomic>
#include <chrono>

class QTcpServer;

namespace trainscope::test {

/// A loopback TCP relay that stands in for a network: it can be slow, be cut, or silently drop everything. It runs on
/// a thread of its own.
class Relay
{
public:
    explicit Relay(int targetPort, std::chrono::milliseconds roundTrip = {});
    ~Relay();
    Q_DISABLE_COPY_MOVE(Relay)

    int port() const { return m_port; }
    int connectionCount() const { return m_connections; }

    /// Closes every connection.
    void cut();
    /// Cuts once, after this many more bytes have come from the target.
    void cutAfter(qint64 bytes) { m_bytesUntilCut = bytes; }
    /// From then on, that connection's bytes are held back until release().
    void holdAfter(qint64 bytes) { m_bytesUntilHold = bytes; }
    bool isHolding() const { return m_holding; }
    void release() { m_holding = false; }
    /// Makes those two count the bytes that go to the target instead.
    void countUploads() { m_countsUploads = true; }
    /// In bytes a second and in each direction, as object stores do. 0 for no limit.
    void limitEachConnection(qint64 rate) { m_rate = rate; }
    /// In both directions.
    qint64 bytesCarried() const { return m_carried; }
    /// Connections that lose bytes this way never recover.
    void setDropping(bool dropping) { m_dropping = dropping; }

private:
    void accept();

    int m_targetPort;
    std::chrono::milliseconds m_delay;
    QThread m_thread;
    QTcpServer *m_server;
    int m_port = 0;
    std::atomic<int> m_connections = 0;
    std::atomic<bool> m_dropping = false;
    std::atomic<qint64> m_bytesUntilCut = -1;
    std::atomic<qint64> m_bytesUntilHold = -1;
    std::atomic<bool> m_holding = false;
    std::atomic<bool> m_countsUploads = false;
    std::atomic<qint64> m_rate = 0;
    std::atomic<qint64> m_carried = 0;
};

} // namespace trainscope::test
