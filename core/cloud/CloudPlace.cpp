#include "core/cloud/CloudPlace.h"

#include "core/base/Secrets.h"
#include "core/base/Tr.h"

#include <QRegularExpression>

namespace trainscope {

namespace {

const QStringList Schemes = {"s3", "obs", "modelarts"};

/// Hadoop writes "s3a".
qsizetype schemeOf(const QString &text)
{
    const QString scheme = text.contains("://") ? text.section("://", 0, 0).toLower() : QString();
    return Schemes.indexOf(scheme == "s3a" ? QStringLiteral("s3") : scheme);
}

} // namespace

QString CloudPlace::text() const
{
    return Schemes[int(kind)] + "://" + name;
}

bool CloudPlace::isOne(const QString &text)
{
    return schemeOf(text) >= 0;
}

Result<CloudPlace> CloudPlace::of(const QString &address)
{
    // Each becomes a part of a host's name.
    static const QRegularExpression bucket(R"(\A[a-z0-9][a-z0-9.-]{1,61}[a-z0-9]\z)");
    static const QRegularExpression region(R"(\A[a-z0-9][a-z0-9-]{1,40}\z)");
    const CloudPlace place{Kind(std::max<qsizetype>(schemeOf(address), 0)), address.section(u'/', 2, 2)};
    if (!isOne(address) || !place.name.contains(place.isBucket() ? bucket : region)) {
        return fail(
            Tr::tr("\"%1\" names no bucket or region.").arg(secrets::masked(address).left(200)),
            Tr::tr("Write s3://BUCKET/KEY, obs://BUCKET/KEY or modelarts://REGION/JOB, with the name in lower case."));
    }
    return place;
}

QString CloudPlace::pathIn(const QString &address)
{
    return u'/' + address.section(u'/', 3).split(u'/', Qt::SkipEmptyParts).join(u'/');
}

} // namespace trainscope
