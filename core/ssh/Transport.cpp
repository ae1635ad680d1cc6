#include "core/ssh/Transport.h"

#include "core/base/Encoding.h"
#include "core/base/Platform.h"
#include "core/base/Text.h"
#include "core/base/Tr.h"
#include "core/base/Waiter.h"
#include "core/ssh/LoginQuestions.h"

#include <QNetworkProxy>
#include <QProcess>
#include <QTcpSocket>

namespace trainscope {

namespace {

class SocketTransport : public Transport
{
public:
    Result<> open(const SshEndpoint &endpoint, Waiter &waiter)
    {
        const QString address = SshTarget{endpoint.hostName, {}, endpoint.port}.label();
        const QString remedy = Tr::tr("Check the address and port, that the machine is running, and any VPN or "
                                      "allow-list that it needs.");
        m_socket.setProxy(QNetworkProxy::NoProxy);
        m_socket.connectToHost(endpoint.hostName, static_cast<quint16>(endpoint.port));
        Result<> settled =
            waiter.until([this] { return isConnected() || m_socket.state() == QTcpSocket::UnconnectedState; },
                         QDeadlineTimer(endpoint.connectTimeout),
                         {Tr::tr("%1 did not answer.").arg(address), remedy, Error::Kind::Unreachable});
        if (!settled || isConnected()) {
            m_socket.setSocketOption(QTcpSocket::LowDelayOption, 1);
            return settled;
        }
        if (m_socket.error() == QTcpSocket::HostNotFoundError) {
            return fail(Tr::tr("No host is named \"%1\".").arg(endpoint.hostName),
                        Tr::tr("Check the spelling and this computer's network."), Error::Kind::Unreachable);
        }
        return fail(Tr::tr("Cannot connect to %1: %2.").arg(address, m_socket.errorString()), remedy,
                    Error::Kind::Unreachable);
    }

    qint64 receive(std::span<char> buffer) override
    {
        if (m_socket.bytesAvailable() > 0)
            return m_socket.read(buffer.data(), std::ssize(buffer));
        return isConnected() ? 0 : -1;
    }

    void send(std::span<const char> bytes) override
    {
        if (isConnected()) {
            m_socket.write(bytes.data(), std::ssize(bytes));
            m_socket.flush();
        }
    }

private:
    bool isConnected() const { return m_socket.state() == QTcpSocket::ConnectedState; }

    QTcpSocket m_socket;
};

class CommandTransport : public Transport
{
public:
    CommandTransport(const QString &command, LoginQuestions &user)
        : m_user(user)
    {
        QObject::connect(&m_process, &QProcess::readyReadStandardError, &m_process, [this] { takeErrors(); });
        const QStringList arguments = platform::proxyCommandWords(command);
        m_process.start(arguments.value(0), arguments.mid(1));
    }

    ~CommandTransport() override
    {
        m_process.closeWriteChannel();
        if (!m_process.waitForFinished(100)) {
            m_process.kill();
            m_process.waitForFinished(1000);
        }
    }

    qint64 receive(std::span<char> buffer) override
    {
        if (m_process.bytesAvailable() > 0) {
            m_hasAnswered = true;
            return m_process.read(buffer.data(), std::ssize(buffer));
        }
        return m_process.state() == QProcess::NotRunning ? -1 : 0;
    }

    void send(std::span<const char> bytes) override
    {
        if (m_process.state() != QProcess::NotRunning)
            m_process.write(bytes.data(), std::ssize(bytes));
    }

    QString diagnostics() override
    {
        const QString said = printable(decodeText(viewOf(m_errors))).simplified();
        return said.isEmpty() ? said : Tr::tr("The ProxyCommand said: \"%1\".").arg(said);
    }

    bool awaitsPerson() const override { return m_namedAddress && !m_hasAnswered; }

private:
    void takeErrors()
    {
        const QByteArray bytes = m_process.readAllStandardError();
        m_errors = (m_errors + bytes).right(300);
        if (m_hasAnswered)
            return;
        m_user.tell(decodeText(viewOf(bytes)));
        m_namedAddress = m_namedAddress || bytes.contains("https://") || bytes.contains("http://");
    }

    LoginQuestions &m_user;
    bool m_hasAnswered = false;
    bool m_namedAddress = false;
    QByteArray m_errors;
    QProcess m_process;
};

} // namespace

Result<std::unique_ptr<Transport>> openTransport(const SshEndpoint &endpoint, Waiter &waiter, LoginQuestions &user)
{
    if (!endpoint.proxyCommand.isEmpty()) {
        user.note(Tr::tr("Running the ProxyCommand: %1").arg(endpoint.proxyCommand));
        return std::make_unique<CommandTransport>(endpoint.proxyCommand, user);
    }
    auto socket = std::make_unique<SocketTransport>();
    if (const Result<> opened = socket->open(endpoint, waiter); !opened)
        return fail(opened.error());
    return socket;
}

} // namespace trainscope
