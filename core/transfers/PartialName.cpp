#include "core/transfers/PartialName.h"

#include "core/base/Sha256.h"

#include <QRegularExpression>

namespace trainscope {

namespace {

constexpr qsizetype Digits = 8;
/// File systems allow 255 bytes.
constexpr qsizetype MaxStemBytes = 200;
const QByteArray Ending = ".v1.part";

} // namespace

PartialName PartialName::of(const QByteArray &name, const QByteArray &source, const QByteArray &stamp)
{
    return {name.size() > MaxStemBytes ? Sha256::of(name) : name, originOf(source), Sha256::of(stamp).left(2 * Digits)};
}

std::optional<PartialName> PartialName::parse(const QByteArray &name)
{
    static const QRegularExpression form(R"(\A(.+)\.([0-9a-f]{8})-([0-9a-f]{16})\.v1\.part\z)",
                                         QRegularExpression::DotMatchesEverythingOption);
    const QRegularExpressionMatch match =
        name.endsWith(Ending) ? form.match(QString::fromLatin1(name)) : QRegularExpressionMatch();
    if (!match.hasMatch())
        return std::nullopt;
    return PartialName{match.captured(1).toLatin1(), match.captured(2).toLatin1(), match.captured(3).toLatin1()};
}

QByteArray PartialName::originOf(const QByteArray &source)
{
    return Sha256::of(source).left(Digits);
}

QByteArray PartialName::text() const
{
    return family() + '-' + version + Ending;
}

} // namespace trainscope
