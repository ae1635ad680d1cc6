#pragma once

#include "core/ssh/SshHost.h"

#include <QStringList>

namespace trainscope::test {

/// Quick enough for a test to wait out, and slow enough for a busy machine not to trip.
inline constexpr LinkTiming QuickTiming{.firstRetry = std::chrono::milliseconds(50),
                                        .longestRetry = std::chrono::milliseconds(200)};

/// Gives prepared answers, and records the questions.
struct ScriptedPrompter : LoginPrompter
{
    bool trustsKeys = true;
    bool isProgram = false;
    QStringList answers;
    QList<HostKeyQuestion> keyQuestions;
    QList<SecretQuestion> secretQuestions;
    QStringList warnings;

    void confirmHostKey(const HostKeyQuestion &question, Reply<void> reply) override
    {
        keyQuestions += question;
        reply.post(trustsKeys ? Result<>() : fail("Not trusted.", {}, Error::Kind::Cancelled));
    }

    void askSecret(const SecretQuestion &question, Reply<QString> reply) override
    {
        secretQuestions += question;
        reply.post(answers.isEmpty() ? fail("No answer.", {}) : Result<QString>(answers.takeFirst()));
    }

    void secretJudged(const SecretQuestion &, bool) override {}
    void warn(const Error &problem) override { warnings += problem.text(); }
    bool isUnattended() const override { return isProgram; }
};

} // namespace trainscope::test
