#include "core/ssh/LoginPrompter.h"

#include <QRegularExpression>

namespace trainscope {

bool SecretQuestion::isPasswordPrompt(const QString &prompt)
{
    static const QRegularExpression password(QStringLiteral("password|密码"),
                                             QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression other(QStringLiteral("one.?time|otp|oath|code|token|new|2fa|mfa|动态|验证"),
                                          QRegularExpression::CaseInsensitiveOption);
    return prompt.contains(password) && !prompt.section(u'\n', -1).section("'s ", -1).contains(other);
}

} // namespace trainscope
