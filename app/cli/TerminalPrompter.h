#pragma once

#include "core/ssh/LoginPrompter.h"

namespace trainscope::cli {

/// Asks on the terminal. Without one nothing prompts: an unknown key is refused, and secrets come from SSH_ASKPASS.
class TerminalPrompter : public LoginPrompter
{
public:
    void confirmHostKey(const HostKeyQuestion &question, Reply<void> reply) override;
    void askSecret(const SecretQuestion &question, Reply<QString> reply) override;
    void secretJudged(const SecretQuestion &, bool) override {}
    void warn(const Error &problem) override;
    void tell(const QString &line) override;
    bool isUnattended() const override;
};

} // namespace trainscope::cli
