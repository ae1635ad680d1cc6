#include "core/transfers/Copy.h"
#include "tests/benchmarks/Benchmarks.h"
#include "tests/support/Relay.h"
#include "tests/support/SshServer.h"
#include "tests/support/Testing.h"

#include <QDir>
#include <QFile>

namespace trainscope::test {

using namespace std::chrono_literals;

namespace {

constexpr qsizetype Mib = 1 << 20;
constexpr qsizetype FileBytes = 300 * Mib;

void compare(const QString &what, const Cost &ours, const Cost &theirs, double aim)
{
    const double ratio = theirs.seconds / ours.seconds;
    printFigure(what + ", scp", fixed(theirs.seconds, 2) + " s");
    printFigure(what, QStringLiteral("%1 s, %2 times").arg(fixed(ours.seconds, 2), fixed(ratio, 2)),
                "at least " + fixed(aim), ratio >= aim);
}

} // namespace

void benchmarkTransfers()
{
    SshServer server({.extraConfig = "Subsystem sftp internal-sftp\n"});
    const Relay relay(server.port(), 100ms);
    const QTemporaryDir folder;
    const QString out = folder.filePath("out");
    writeFile(server.home() + "/big", randomBytes(FileBytes, 1));
    for (int i = 0; i < 200; ++i)
        writeFile(server.home() + "/small/" + QString::number(i), randomBytes(20'000, i));

    const auto clear = [&out] {
        QDir(out).removeRecursively();
        QDir().mkpath(out);
    };
    const QString far = server.configFile(relay.port());
    const QString near = server.configFile();
    const QStringList getBig = {"get", "-F", far, "box:big", out};

    const Cost scpBig = costOf("scp", {"-q", "-F", far, "box:big", out}, clear, 1);
    const Cost big = costOf(trainscopePath(), getBig, clear);
    compare("300 MiB, 100 ms", big, scpBig, 2);

    // scp cannot resume, so the comparison is with its rate: half of its time.
    const auto leaveHalf = [&] {
        clear();
        QProcess first;
        Relay halfway(server.port());
        halfway.holdAfter(FileBytes / 2 + 2 * Mib);
        first.start(trainscopePath(), {"get", "-F", server.configFile(halfway.port()), "box:big", out});
        if (!QTest::qWaitFor([&out] { return Fingerprint::ofLocal({out}).bytes >= FileBytes / 2; }, Patience))
            qFatal("The first half did not arrive");
        first.kill();
        first.waitForFinished();

        QFile::resize(out + u'/' + filesIn(out).front(), FileBytes / 2);
    };
    compare("its second half, resumed", costOf(trainscopePath(), getBig, leaveHalf), {scpBig.seconds / 2}, 2);

    // The older protocol is scp's quicker one for small files.
    compare("200 small files, 100 ms", costOf(trainscopePath(), {"get", "-F", far, "box:small", out}, clear),
            costOf("scp", {"-q", "-O", "-r", "-F", far, "box:small", out}, clear, 1), 2);

    const Cost direct = costOf(trainscopePath(), {"get", "--no-verify", "-F", near, "box:big", out}, clear);
    compare("300 MiB, no delay, unverified", direct, costOf("scp", {"-q", "-F", near, "box:big", out}, clear), 0.9);
    const double peak = std::max(big.peakMib, direct.peakMib);
    printFigure("peak memory", fixed(peak, 0) + " MiB", "under 200", peak < 200);
}

} // namespace trainscope::test
