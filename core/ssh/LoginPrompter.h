#pragma once

#include "core/base/Reply.h"

namespace trainscope {

struct HostKeyQuestion
{
    QString server; ///< As known_hosts names it.
    QString keyType;
    QString fingerprint;
    bool changed = false; ///< Another key is on record.
};

struct SecretQuestion
{
    enum class Kind { Password, Passphrase, Challenge };

    Kind kind = Kind::Password;
    QString subject; ///< "user@host:port", or a key file's path.
    QString prompt;  ///< What the server asked, as plain text.
    bool echo = false;
    bool again = false;    ///< The last answer was wrong.
    bool isOfJump = false; ///< It does not come from the host itself, but from one on the way.

    /// Passwords and passphrases stay valid; the answer to a challenge is good once.
    bool isReusable() const { return kind != Kind::Challenge; }

    /// Whether a server's prompt wants the account's password, and not a code or a new password.
    static bool isPasswordPrompt(const QString &prompt);
};

/// Answers what a login needs to know. Called on the main thread. To decline, reply with an error: it becomes the
/// reason why the login failed.
class LoginPrompter
{
public:
    virtual ~LoginPrompter() = default;

    virtual void confirmHostKey(const HostKeyQuestion &question, Reply<void> reply) = 0;
    virtual void askSecret(const SecretQuestion &question, Reply<QString> reply) = 0;
    /// Says whether the last answer about this subject worked, so that it can be stored or forgotten.
    virtual void secretJudged(const SecretQuestion &question, bool accepted) = 0;
    /// The login goes on, but the user should know.
    virtual void warn(const Error &problem) = 0;
    /// What a server or a proxy says during the login, such as an address to visit. The host's status has it too.
    virtual void tell(const QString &) {}
    /// Whether a program gives the answers, so that asking again troubles nobody.
    virtual bool isUnattended() const { return false; }
};

} // namespace trainscope
