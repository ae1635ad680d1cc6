#pragma once

#include "core/base/Result.h"

#include <QProcessEnvironment>

#include <memory>
#include <optional>

class QLocalServer;
class QLocalSocket;

namespace trainscope {

/// How OpenSSH's questions reach us. It starts this very program as its SSH_ASKPASS, and that copy passes the question
/// on through a local socket which only this user can open. No secret is ever in a file, an argument or a variable.
class Askpass
{
public:
    struct Question
    {
        QString prompt;
        bool wantsAnswer = true; ///< Otherwise it is a message, such as "touch your key".
        QLocalSocket *asker = nullptr;
    };

    Askpass();
    ~Askpass();
    Q_DISABLE_COPY_MOVE(Askpass)

    /// For `ssh`.
    QProcessEnvironment environment() const;
    std::optional<Question> next();
    /// Without an answer, the `ssh` that asked is ended: it would otherwise send an empty password.
    static void reply(const Question &question, const std::optional<QString> &answer);

    /// Whether this process is such a copy. `main` then returns what runHelper() does.
    static bool isHelper(int argumentCount);
    static int runHelper(int argumentCount, char **arguments);

private:
    std::unique_ptr<QLocalServer> m_server;
    QList<QLocalSocket *> m_askers;
};

} // namespace trainscope
