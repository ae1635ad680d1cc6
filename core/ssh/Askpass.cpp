#include "core/ssh/Askpass.h"

#include "core/base/Platform.h"

#include <QCoreApplication>
#include <QLocalServer>
#include <QLocalSocket>
#include <QUuid>

namespace trainscope {

namespace {

constexpr auto SocketVariable = "TRAINSCOPE_ASKPASS";
constexpr char WantsAnswer = '?';
constexpr char OnlyTells = '!';

} // namespace

Askpass::Askpass()
    : m_server(std::make_unique<QLocalServer>())
{
    m_server->setSocketOptions(QLocalServer::UserAccessOption);
    m_server->listen("trainscope-" + QUuid::createUuid().toString(QUuid::Id128).left(16));
}

Askpass::~Askpass() = default;

QProcessEnvironment Askpass::environment() const
{
    QProcessEnvironment variables = QProcessEnvironment::systemEnvironment();
    variables.insert("SSH_ASKPASS", QCoreApplication::applicationFilePath());
    variables.insert("SSH_ASKPASS_REQUIRE", "force");
    variables.insert(QLatin1StringView(SocketVariable), m_server->fullServerName());
    return variables;
}

std::optional<Askpass::Question> Askpass::next()
{
    while (QLocalSocket *asker = m_server->nextPendingConnection())
        m_askers += asker;
    const auto ready = std::ranges::find_if(m_askers, &QLocalSocket::canReadLine);
    if (ready == m_askers.end())
        return std::nullopt;
    QLocalSocket *asker = m_askers.takeAt(ready - m_askers.begin());
    const QByteArray line = asker->readLine();
    return Question{QString::fromUtf8(QByteArray::fromBase64(line.mid(1))), line.startsWith(WantsAnswer), asker};
}

void Askpass::reply(const Question &question, const std::optional<QString> &answer)
{
    if (answer)
        question.asker->write(answer->toUtf8() + '\n');
    question.asker->flush();
    question.asker->disconnectFromServer();
}

bool Askpass::isHelper(int argumentCount)
{
    return argumentCount == 2 && qEnvironmentVariableIsSet(SocketVariable);
}

int Askpass::runHelper(int argumentCount, char **arguments)
{
    const QCoreApplication application(argumentCount, arguments);
    const bool wantsAnswer = qEnvironmentVariable("SSH_ASKPASS_PROMPT") != "none";
    QLocalSocket socket;
    socket.connectToServer(qEnvironmentVariable(SocketVariable));
    if (socket.waitForConnected()) {
        socket.write((wantsAnswer ? WantsAnswer : OnlyTells) + QByteArray(arguments[1]).toBase64() + '\n');
        while (!socket.canReadLine() && socket.waitForReadyRead(-1)) {
        }
    }
    if (!socket.canReadLine()) {
        if (wantsAnswer)
            platform::endParentProcess();
        return 1;
    }
    return std::fputs(socket.readLine().constData(), stdout) < 0 ? 1 : 0;
}

} // namespace trainscope
