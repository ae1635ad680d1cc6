#include "core/base/FileNames.h"

#include <QRegularExpression>

namespace trainscope {

bool isAllowedName(const QString &name, platform::NameRules rules)
{
    return !name.isEmpty() && escapedName(name, rules) == name;
}

QString escapedName(const QString &name, platform::NameRules rules)
{
    static const QRegularExpression anywhere(R"([\x00/]|\A\.(?=\.?\z))");
    static const QRegularExpression onWindows(
        QStringLiteral(
            R"([\x00-\x1f/\\:*?"<>|]|[. ]\z|\A(?=(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[\d¹²³]) *(\.|\z)).)"),
        QRegularExpression::CaseInsensitiveOption);

    QString escaped;
    qsizetype done = 0;
    for (const QRegularExpressionMatch &match : (rules.isLikeWindows ? onWindows : anywhere).globalMatch(name)) {
        escaped += name.sliced(done, match.capturedStart() - done);
        escaped += u'%' + QString::fromLatin1(match.captured().toLatin1().toHex().toUpper());
        done = match.capturedEnd();
    }
    return escaped + name.sliced(done);
}

} // namespace trainscope
