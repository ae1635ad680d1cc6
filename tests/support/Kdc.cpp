#include "tests/support/Kdc.h"

#include "tests/support/SshServer.h"

#include <QDir>

#include <sys/prctl.h>
#include <sys/stat.h>

#include <csignal>

namespace trainscope::test {

namespace {

void runOrDie(const QString &program, const QStringList &arguments)
{
    if (const ProgramResult result = runProgram(unpackedPath(program), arguments); result.status != 0)
        qFatal("%s failed: %s", qPrintable(program), qPrintable(result.errors));
}

} // namespace

Kdc::Kdc()
    : m_config("KRB5_CONFIG", path("krb5.conf"))
    , m_profile("KRB5_KDC_PROFILE", path("krb5.conf"))
    , m_cache("KRB5CCNAME", "FILE:" + path("tickets"))
    , m_path("PATH", path("bin") + u':' + qEnvironmentVariable("PATH"))
{
    const QString config = QStringLiteral(R"([libdefaults]
default_realm = TEST
dns_lookup_kdc = false
dns_canonicalize_hostname = false
qualify_shortname = ""
[realms]
TEST = {
  kdc = 127.0.0.1:%2
  kdc_listen = 127.0.0.1:%2
  kdc_tcp_listen = 127.0.0.1:%2
  database_name = %1/principals
  key_stash_file = %1/stash
}
[dbmodules]
db_module_dir = %3
[logging]
kdc = FILE:%1/log
)");
    writeFile(path("krb5.conf"), config
                                     .arg(m_folder.path(), QString::number(freePort()),
                                          unpackedPath("usr/" LIBRARY_FOLDER "/krb5/plugins/kdb"))
                                     .toUtf8());
    QDir().mkpath(path("bin"));
    QFile::link(unpackedPath("usr/bin/klist"), path("bin/klist"));

    runOrDie("usr/sbin/kdb5_util", {"create", "-s", "-P", "master"});
    for (const QString &request :
         {QStringLiteral("addprinc -pw ticket tester"), QStringLiteral("addprinc -randkey host/localhost"),
          QString("ktadd -k " + path("keytab") + " host/localhost")})
        runOrDie("usr/sbin/kadmin.local", {"-p", "admin", "-q", request});
    chmod(qPrintable(m_folder.path()), 0755);
    chmod(qPrintable(path("keytab")), 0644);

    m_process.setChildProcessModifier([] { prctl(PR_SET_PDEATHSIG, SIGTERM); });
    m_process.start(unpackedPath("usr/sbin/krb5kdc"), {"-n"});
    if (!QTest::qWaitFor([this] { return readFile(path("log")).contains("commencing operation"); }, Patience))
        qFatal("The KDC did not start: %s", readFile(path("log")).constData());
}

Kdc::~Kdc()
{
    m_process.terminate();
    m_process.waitForFinished();
}

QStringList Kdc::serverEnvironment() const
{
    return {"KRB5_CONFIG=" + path("krb5.conf"), "KRB5_KTNAME=" + path("keytab"), "KRB5RCACHETYPE=none"};
}

bool Kdc::getTicket() const
{
    return runProgram(unpackedPath("usr/bin/kinit"), {"-c", path("tickets"), "tester"}, "ticket\n").status == 0;
}

} // namespace trainscope::test
