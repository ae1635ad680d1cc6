#pragma once

#include "core/base/Reply.h"
#include "core/ssh/LinkTiming.h"
#include "core/ssh/SshTarget.h"

#include <QDeadlineTimer>
#include <QObject>
#include <QTimer>

#include <memory>
#include <vector>

namespace trainscope {

class Link;
class LoginMemory;
class SshConnection;

/// A host's second connection, which carries transfers so that log lines never queue behind them. It is made when
/// needed, and dropped when it is idle or silent.
class BulkConnection : public QObject
{
    Q_OBJECT

public:
    BulkConnection(LoginMemory &memory, LinkTiming timing);
    ~BulkConnection() override;

    void open(const SshTarget &target, Reply<std::shared_ptr<Link>> reply);
    void close();
    void closeIfStale();
    bool isOpen() const { return m_connection != nullptr; }

private:
    void answer(const Result<std::shared_ptr<Link>> &link);
    void drop(const Error &error);
    void check();

    LoginMemory &m_memory;
    LinkTiming m_timing;
    std::unique_ptr<SshConnection> m_connection;
    std::shared_ptr<Link> m_link; ///< Once logged in.
    std::vector<Reply<std::shared_ptr<Link>>> m_waiting;
    QTimer m_watchdog;
    QDeadlineTimer m_unused;
};

} // namespace trainscope
