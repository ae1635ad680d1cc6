#pragma once

#include "core/ssh/LoginPrompter.h"

#include <chrono>

namespace trainscope {

/// A login's way to the user, from the connection's thread. The questions block that thread.
class LoginQuestions
{
public:
    /// How long a server may keep a login waiting, as for a push to a phone. Most hang up well before.
    static constexpr std::chrono::minutes Patience{10};
    /// A server that takes this long over a password or a prompt, or after a message, is waiting for a person.
    static constexpr std::chrono::seconds PersonsPause{3};

    virtual ~LoginQuestions() = default;

    virtual Result<> confirmHostKey(const HostKeyQuestion &question) = 0;
    virtual Result<QString> askSecret(const SecretQuestion &question) = 0;
    virtual void secretJudged(const SecretQuestion &question, bool accepted) = 0;
    virtual void warn(const Error &problem) = 0;

    /// Text from the other side, which the user should see now.
    virtual void tell(const QString &text) = 0;
    /// A step and its outcome, for the record. It holds no secret.
    virtual void note(const QString &step) = 0;
    /// Somebody had to act elsewhere: on a phone, in a browser or on a token.
    virtual void notePerson() = 0;
    /// The server took a person's pause, which a slow link can cause too.
    virtual void notePause() = 0;
    /// How long the server may keep this login waiting.
    virtual std::chrono::milliseconds patience() const = 0;
};

} // namespace trainscope
