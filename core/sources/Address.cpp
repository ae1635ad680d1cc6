#include "core/sources/Address.h"

#include "core/base/Tr.h"
#include "core/jobs/JobAddress.h"
#include "core/logs/LogNames.h"

#include <QDir>
#include <QFileInfo>
#include <QRegularExpression>

namespace trainscope {

namespace {

Result<Address> ofCloud(const QString &text)
{
    const Result<CloudPlace> place = CloudPlace::of(text);
    TRY(place);
    const QString path = CloudPlace::pathIn(text);
    if (place->isBucket() || path == "/")
        return Address{{}, path, *place};
    return JobAddress::parse(place->text() + path).map([&place](const JobAddress &job) {
        return Address{{}, job.text(), *place};
    });
}

} // namespace

Result<Address> Address::parse(const QString &text, const QString &sshConfigFile)
{
    const QString forms = Tr::tr(
        "Name a file, a folder, host:path, ssh://user@host:port/path, k8s://NAMESPACE/NAME, "
        "slurm://JOBID, process://PID, cmd:COMMAND, s3://BUCKET/KEY, obs://BUCKET/KEY or modelarts://REGION/JOB.");
    if (text.isEmpty())
        return fail(Tr::tr("The source is empty."), forms);
    if (CloudPlace::isOne(text))
        return ofCloud(text);
    if (JobAddress::isOne(text) && !QFileInfo::exists(text))
        return JobAddress::parse(text).map([](const JobAddress &job) { return Address{{}, job.text()}; });
    if (QFileInfo::exists(text) || !looksRemote(text))
        return Address{{}, QDir::fromNativeSeparators(text)};
    static const QRegularExpression otherScheme(R"(\A(?!ssh:|scp:|sftp:)\w+://)");
    if (const QRegularExpressionMatch scheme = otherScheme.match(text); scheme.hasMatch())
        return fail(Tr::tr("Sources that start with \"%1\" are not supported.").arg(scheme.captured()), forms);
    return parseRemotePath(text).map([&](SshAddress address) {
        address.target.configFile = sshConfigFile;
        if (address.path.startsWith("~/") && JobAddress::isOne(address.path.mid(2)))
            address.path.remove(0, 2);
        return Address{address.target, address.path.isEmpty() ? QStringLiteral("~") : address.path};
    });
}

QString Address::title() const
{
    const Result<JobAddress> job = JobAddress::parse(path);
    return job ? job->title() : isStandardInput() ? Tr::tr("standard input") : defaultRunName(path);
}

QString Address::text() const
{
    if (cloud && cloud->isBucket())
        return cloud->text() + path;
    if (!host)
        return path;
    if (host->port == 0)
        return host->label() + u':' + path;
    return "ssh://" + host->label()
           + (path.startsWith(u'/')   ? path
              : path.startsWith(u'~') ? u'/' + path
                                      : "/~/" + path);
}

} // namespace trainscope
